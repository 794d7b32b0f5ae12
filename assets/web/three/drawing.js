import { Mesh } from "three";
import { Key } from "../viewport/cache.js";
import { airMaterial } from "./glsl.js";

/** @import { BufferGeometry, Material, Object3D } from "three" */
/** @import { Defines } from "../viewport/gpu/source.js" */
/** @import { Uniforms } from "./glsl.js" */

/**
 * What draws share: their parent, the uniforms, and the define that counts the shelter's boxes.
 * @typedef {{object: Object3D, uniforms: Uniforms, boxes: string}} Shared
 */

/** The order of the draws, roughly from far to near. All but the sky follow the scene's own see-through things. */
export const order = { sky: -1e9, bolt: 1001, veil: 1002, billows: 1003, particles: 1004, volume: 1005, field: 1006, lens: 1e6 };

/** One draw, whose vertices are placed by its shader. */
export class Drawing {
  /** @type {Mesh<BufferGeometry, Material>} */
  mesh = new Mesh();
  /** @type {Uniforms} */
  #own = {};
  #variant = new Key();
  #shared;
  #files;

  /**
   * @param {Shared} shared
   * @param {[vertex: string, fragment: string]} files
   * @param {number} renderOrder
   */
  constructor(shared, files, renderOrder) {
    this.#shared = shared;
    this.#files = files;
    Object.assign(this.mesh, { name: files[0], frustumCulled: false, visible: false, renderOrder, raycast() {} });
    shared.object.add(this.mesh);
  }

  /** @param {BufferGeometry} geometry */
  setGeometry(geometry) {
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }

  /**
   * Draws so many vertices from now on.
   * @type {(vertices: number, defines?: Defines, uniforms?: Record<string, unknown>) => void}
   */
  show(vertices, defines = [], uniforms = {}) {
    const { mesh } = this;
    const { boxes } = this.#shared;
    mesh.visible = vertices > 0;
    if (!mesh.visible) return;
    mesh.geometry.setDrawRange(0, vertices);
    for (const [name, value] of Object.entries(uniforms)) {
      this.#own[name] ??= { value };
      this.#own[name].value = value;
    }
    if (!this.#variant.changed(boxes, ...defines)) return;
    mesh.material.dispose();
    mesh.material = airMaterial(...this.#files, [boxes, ...defines], { ...this.#shared.uniforms, ...this.#own });
  }
}
