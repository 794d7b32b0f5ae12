import { Block } from "./block.js";
import { Program } from "./program.js";
import { Target } from "./texture.js";

/** @import { Size } from "../camera.js" */
/** @import { Uniforms } from "./program.js" */
/** @import { Defines } from "./source.js" */
/** @import { Texture } from "./texture.js" */

/** Owns the programs and uniform blocks of one context. */
export class Device {
  /** @type {Record<string, Texture | undefined>} Every program that has a sampler of one of these names is given the texture. */
  shared = {};
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {Map<string, Block>} */
  #blocks = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    if (!gl.getExtension("EXT_color_buffer_float")) throw new Error("this device's WebGL2 cannot draw in floating point (EXT_color_buffer_float)");
    this.gl = gl;
    gl.frontFace(gl.CW); // pictures are drawn top row first, which mirrors them
    gl.blendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  }

  /**
   * Makes a program current. It is compiled at first use, once for each list of defines.
   * @type {(vertex: string, fragment: string, defines?: Defines, uniforms?: Uniforms) => void}
   */
  use(vertex, fragment, defines = [], uniforms = {}) {
    const { gl } = this, key = [vertex, fragment, ...defines.filter(Boolean)].join();
    let program = this.#programs.get(key);
    if (!program) this.#programs.set(key, (program = new Program(gl, [vertex, fragment], defines, (name) => this.#block(name))));
    gl.useProgram(program.id);
    for (const block of program.blocks) block.flush();
    program.samplers.forEach((name, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, this.shared[name]?.id ?? null);
    });
    program.set(uniforms);
  }

  /**
   * Draws triangles, for shaders that need only gl_VertexID.
   * @param {number} count
   */
  drawVertices(count) {
    this.gl.bindVertexArray(null);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, count);
  }

  /**
   * Runs a fragment shader over the bound target.
   * @type {(fragment: string, defines?: Defines, uniforms?: Uniforms) => void}
   */
  fill(fragment, defines, uniforms) {
    this.use("screen.vert", fragment, defines, uniforms);
    this.drawVertices(3);
  }

  /**
   * Runs name.frag into a texture with mipmaps, which shaders then know by that name. Later calls do nothing.
   * @type {(name: string, size: Size) => void}
   */
  drawAtlas(name, size) {
    if (this.shared[name]) return;
    const atlas = new Target(this.gl, size, "RGBA8", { linear: true, mipmaps: true });
    atlas.begin();
    this.fill(`${name}.frag`);
    atlas.texture.remip();
    this.shared[name] = atlas.texture;
  }

  /** @type {(name: string, members: object) => void} */
  setBlock(name, members) {
    this.#block(name).pending = members;
  }

  /**
   * Makes the texels of the bound RGBA32F target, which is one row, the contents of a block.
   * @type {(name: string, texels: number) => void}
   */
  copyToBlock(name, texels) {
    const { gl } = this, { buffer, binding } = this.#block(name);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 16 * texels, gl.DYNAMIC_COPY);
    gl.readPixels(0, 0, texels, 1, gl.RGBA, gl.FLOAT, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
  }

  /** @param {string} name */
  #block(name) {
    let block = this.#blocks.get(name);
    if (!block) this.#blocks.set(name, (block = new Block(this.gl, name, this.#blocks.size)));
    return block;
  }
}
