import { Mesh } from "./gpu/mesh.js";
import { apply, Texture } from "./gpu/texture.js";
import { distance, scaled, vec3 } from "./vector.js";

/** @import { Vec3 } from "../squall.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Defines } from "./gpu/source.js" */
/** @import { State, Target } from "./gpu/texture.js" */
/** @import { Picture, Scene, Surface } from "./scene/scene.js" */

/** @typedef {Surface & {buffers: Mesh}} Uploaded */
/** @typedef {{fragment: string, defines?: Defines, transform: number[], state: State, nightGlow?: number}} Style */

const colorLocation = 2;

/** A scene on the GPU. */
export class Meshes {
  /** @type {Map<Picture | undefined, Texture>} */
  #textures = new Map();
  #device;
  #blended;

  /**
   * @param {Device} device
   * @param {Scene} scene
   */
  constructor(device, scene) {
    this.#device = device;
    this.scene = scene;
    const all = scene.surfaces.map((surface) => this.#upload(surface));
    this.solid = all.filter(({ material }) => material.alphaMode !== "BLEND");
    this.#blended = all.filter(({ material }) => material.alphaMode === "BLEND");
  }

  /** @type {(surface: Surface) => Uploaded} */
  #upload(surface) {
    const { gl } = this.#device, buffers = new Mesh(gl);
    buffers.setIndices(surface.indices);
    [surface.positions, surface.normals, surface.colors, surface.uvs].forEach((values, location) => {
      if (values) buffers.setVertices(location, values, [[3, 3, 4, 2][location]]);
    });
    for (const picture of [surface.material.texture, surface.material.emissiveTexture]) {
      if (!picture || this.#textures.has(picture)) continue;
      this.#textures.set(picture, new Texture(gl, [picture.image.width, picture.image.height], "SRGB8_ALPHA8", picture.sampling, picture.image));
    }
    return { ...surface, buffers };
  }

  /** @type {(list: Uploaded[], style: Style) => void} */
  draw(list, { fragment, defines = [], transform, state, nightGlow = 0 }) {
    const { gl, shared } = this.#device;
    gl.vertexAttrib4f(colorLocation, 1, 1, 1, 1); // for meshes without colours
    for (const { material, buffers, indices } of list) {
      apply(gl, { ...state, cull: state.cull && !material.doubleSided });
      shared.baseMap = this.#textures.get(material.texture);
      shared.emissiveMap = this.#textures.get(material.emissiveTexture);
      const own = [material.texture && "BASE_MAP", material.emissiveTexture && "EMISSIVE_MAP", material.alphaMode === "MASK" && "MASK"];
      this.#device.use("mesh.vert", fragment, [...own, ...defines], {
        transform, baseColor: material.baseColor, materialFinish: material.finish,
        materialEmissive: scaled(material.emissive, material.nightOnly ? nightGlow : 1),
      });
      buffers.bind();
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
    }
  }

  /**
   * Fills a depth-only target with the solid meshes, both sides of them.
   * @type {(target: Target, transform: number[]) => void}
   */
  drawDepth(target, transform) {
    target.clearDepth();
    this.draw(this.solid, { fragment: "caster.frag", transform, state: { depth: "LESS", depthWrite: true } });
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

  free() {
    for (const { buffers } of [...this.solid, ...this.#blended]) buffers.free();
    for (const texture of this.#textures.values()) texture.free();
  }
}
