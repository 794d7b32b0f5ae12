import { Mesh } from "./gpu/mesh.js";
import { apply, Texture } from "./gpu/texture.js";
import { materialMaps, materialUniforms } from "./tables.js";
import { Values } from "./values.js";
import { distance, vec3 } from "./vector.js";

/** @import { Vec3 } from "../squall.js" */
/** @import { DrawCall } from "./drawcall.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Picture, Scene, Surface } from "./scene/scene.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Format } from "./tables.js" */

/** @typedef {Surface & {buffers: Mesh, inputs: Values, maps: Map<string, Texture>, defines: string[]}} Uploaded */

/** The attribute locations of mesh.vert. */
const locations = { position: 0, normal: 1, color: 2, uv: 3 };

/** A scene on the GPU. */
export class Meshes {
  /** @type {Uploaded[]} */
  solid = [];
  /** @type {Uploaded[]} */
  #blended = [];
  /** @type {{picture: Picture, texture: Texture}[]} */
  #textures = [];
  /** @type {Scene | undefined} */
  #scene;
  #device;

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
  }

  /**
   * Uploads a scene, unless it is the one already there.
   * @param {Scene} scene
   */
  load(scene) {
    if (scene === this.#scene) return;
    for (const { buffers } of [...this.solid, ...this.#blended]) buffers.free();
    for (const { texture } of this.#textures) texture.free();
    this.#textures = [];
    const all = scene.surfaces.map((surface) => this.#upload(surface));
    this.solid = all.filter(({ material }) => material.alphaMode !== "BLEND");
    this.#blended = all.filter(({ material }) => material.alphaMode === "BLEND");
    this.#scene = scene;
  }

  /** @type {(surface: Surface) => Uploaded} */
  #upload(surface) {
    const { material } = surface;
    const buffers = new Mesh(this.#device.gl);
    buffers.setIndices(surface.indices);
    buffers.setVertices(locations.position, surface.positions, [3]);
    buffers.setVertices(locations.normal, surface.normals, [3]);
    if (surface.colors) buffers.setVertices(locations.color, surface.colors, [4]);
    if (surface.uvs) buffers.setVertices(locations.uv, surface.uvs, [2]);
    const maps = new Map();
    const defines = [];
    for (const { sampler, define, format } of materialMaps) {
      const picture = material.maps[sampler];
      if (!picture) continue;
      maps.set(sampler, this.#uploadTexture(picture, format));
      defines.push(define);
    }
    if (material.alphaMode === "MASK") defines.push("MASK");
    return { ...surface, buffers, inputs: new Values(material.inputs), maps, defines };
  }

  /**
   * Uploads a picture once for each format, however many materials have it.
   * @type {(picture: Picture, format: Format) => Texture}
   */
  #uploadTexture(picture, format) {
    const known = this.#textures.find((entry) => entry.picture === picture && entry.texture.format === format);
    if (known) return known.texture;
    const { image, sampling } = picture;
    const texture = new Texture(this.#device.gl, [image.width, image.height], format, sampling, image);
    this.#textures.push({ picture, texture });
    return texture;
  }

  /** @type {(call: DrawCall, list: Uploaded[], shot: Shot) => void} */
  draw(call, list, shot) {
    const { gl } = this.#device;
    const { state } = call.draw;
    const nightGlow = shot.values.number("nightGlow");
    gl.vertexAttrib4f(locations.color, 1, 1, 1, 1); // for meshes without colours
    for (const { material, buffers, indices, inputs, maps, defines } of list) {
      apply(gl, { ...state, cull: state.cull && !material.doubleSided });
      for (const { sampler } of materialMaps) this.#device.share(sampler, maps.get(sampler));
      inputs.set({ nightGlow });
      call.use(defines, inputs.evalEach(materialUniforms));
      buffers.bind();
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
    }
  }

  /**
   * Orders the blended meshes by their first corners.
   * @param {Vec3} eye
   */
  blendedFarToNear(eye) {
    /** @param {Surface} surface */
    const away = ({ positions }) => distance(vec3((i) => positions[i]), eye);
    return [...this.#blended].sort((a, b) => away(b) - away(a));
  }
}
