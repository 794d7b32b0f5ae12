// Runs the viewport's passes in three.js. Their order, targets, variants and uniforms come from the same tables.

import { Camera, GLSL3, HalfFloatType, Mesh, NoBlending, RawShaderMaterial, RepeatWrapping, WebGLRenderTarget } from "three";
import { Key } from "../viewport/cache.js";
import { shaderSource } from "../viewport/gpu/source.js";
import { passes, shaders, targets } from "../viewport/tables.js";
import { targetSize } from "../viewport/targets.js";
import { renderAside } from "./pictures.js";

/** @import { BufferGeometry, Material, RenderTargetOptions, WebGLRenderer } from "three" */
/** @import { Pass } from "../viewport/tables.js" */
/** @import { Values } from "../viewport/values.js" */
/** @import { Uniforms } from "./glsl.js" */

/**
 * The viewport's shaders, with files of shaders/three standing in for those that bind its blocks.
 * @type {(standIns: Record<string, string>) => Record<string, string>}
 */
export function withStandIns(standIns) {
  const includes = Object.entries(standIns).map(([name, standIn]) => [name, `#include "three/${standIn}"\n`]);
  return { ...shaders, ...Object.fromEntries(includes) };
}

const precision = "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
const anyCamera = new Camera();

/** The draw that fills one of the picture's targets, and that target. */
export class TablePass {
  #mesh = Object.assign(/** @type {Mesh<BufferGeometry, Material>} */ (new Mesh()), { frustumCulled: false });
  #variant = new Key();
  #inputs = new Key();
  /** @type {Uniforms} */
  #own = {};
  #uniforms;
  #files;
  /** @type {Pass} */
  #pass;
  #draw;
  #target;

  /**
   * @param {string} name The pass's name in the tables.
   * @param {Uniforms} uniforms They gain its target, under that one's name.
   * @param {Record<string, string>} files The shaders.
   * @param {{into?: string, storage?: RenderTargetOptions}} [options] `into` chooses among the pass's draws, and is the last one's target by default.
   */
  constructor(name, uniforms, files, { into, storage } = {}) {
    [this.#pass] = passes.filter((pass) => pass.name === name);
    // A game's camera may roll, so the sky's draw for what is above the horizon does the whole view.
    [this.#draw] = this.#pass.draws.filter((draw) => draw.into === (into ?? draw.into)).slice(-1);
    const [{ format, tiled }] = targets.filter((target) => target.name === this.#draw.into);
    this.#target = new WebGLRenderTarget(1, 1, {
      depthBuffer: false,
      ...(format !== "RGBA8" && { type: HalfFloatType }),
      ...(tiled && { wrapS: RepeatWrapping, wrapT: RepeatWrapping }),
      ...storage,
    });
    this.#uniforms = uniforms;
    this.#files = files;
    if (this.#draw.source) this.#own.source = uniforms[this.#draw.source];
    uniforms[this.#draw.into] = { value: this.#target.texture };
    this.#mesh.geometry.setDrawRange(0, 3);
  }

  /**
   * Draws the pass if the frame needs it, unless its last result still holds. Reports whether it drew.
   * @param {WebGLRenderer} renderer
   * @param {Values} values
   * @param {unknown[]} [reads] What else the result depends on, beside its uniforms. Without them it is always drawn.
   */
  run(renderer, values, reads) {
    if (!values.holds(this.#pass.when)) return false;
    const [width, height] = targetSize(this.#draw.into, values);
    const own = values.evalEach(this.#draw.uniforms ?? {});
    if (reads && !this.#inputs.changed(width, height, ...reads, ...Object.values(own).flat())) return false;
    for (const [name, numbers] of Object.entries(own)) {
      this.#own[name] ??= { value: null };
      this.#own[name].value = uniformValue(numbers);
    }
    const defines = (this.#draw.defines ?? []).filter(({ when }) => values.holds(when));
    this.#chooseVariant(defines.map(({ name, value }) => (value === undefined ? name : `${name} ${values.number(value)}`)));
    this.#target.setSize(width, height);
    renderAside(renderer, this.#target, this.#mesh, anyCamera);
    return true;
  }

  /** @param {string[]} defines */
  #chooseVariant(defines) {
    if (!this.#variant.changed(...defines)) return;
    const [vertexShader, fragmentShader] = ["screen.vert", this.#draw.fragment].map((name) => precision + shaderSource(this.#files, name, defines));
    const uniforms = { ...this.#uniforms, ...this.#own };
    this.#mesh.material.dispose();
    this.#mesh.material = new RawShaderMaterial({ vertexShader, fragmentShader, uniforms, glslVersion: GLSL3, blending: NoBlending, depthTest: false });
  }

  forget() {
    this.#inputs = new Key();
  }

  dispose() {
    this.#target.dispose();
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}

/** @type {(numbers: number[]) => number | number[]} */
export const uniformValue = (numbers) => (numbers.length === 1 ? numbers[0] : numbers);
