import { Color, DataTexture, DoubleSide, FloatType, NearestFilter, NoBlending, RedFormat, Scene, ShaderMaterial, WebGLRenderTarget } from "three";
import { Key } from "../viewport/cache.js";
import { shelterBlock, stackGrids } from "../viewport/shelter.js";
import { rounded } from "../viewport/vector.js";
import { noSurface } from "../weather/tables.js";
import { CameraAbove, mapStep } from "./above.js";
import { Basins } from "./basins.js";
import { renderAside } from "./pictures.js";

/** @import { BufferGeometry, Material, Mesh, Object3D, WebGLRenderer } from "three" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Uniforms } from "./glsl.js" */

/** The shelter in a package, or none. */
export class BakedCover {
  /** Counts the changes of its heights. */
  version = 0;
  #key = new Key();
  #grids = stackGrids();
  #uniforms;
  #wanted;
  #basins;

  /**
   * @param {Uniforms} uniforms
   * @param {boolean} wanted
   */
  constructor(uniforms, wanted) {
    this.#uniforms = uniforms;
    this.#wanted = wanted;
    this.#basins = new Basins(uniforms);
  }

  /** @param {Air} air */
  update(air) {
    const { squallShelter, squallShelterHeights } = this.#uniforms;
    const map = this.#wanted ? air.weather.shelter : undefined;
    if (this.#key.changed(map)) {
      this.version++;
      squallShelterHeights.value?.dispose();
      this.#basins.refresh();
      this.#grids = stackGrids(map);
      squallShelterHeights.value = new DataTexture(this.#grids.heights, ...this.#grids.size, RedFormat, FloatType);
      squallShelterHeights.value.needsUpdate = true;
    }
    squallShelter.value = shelterBlock(air, this.#grids);
  }

  refresh() {
    this.#basins.refresh();
  }

  /** @param {WebGLRenderer} renderer */
  draw(renderer) {
    this.#basins.draw(renderer, this.#grids.size);
  }

  dispose() {
    this.#uniforms.squallShelterHeights.value?.dispose();
    this.#basins.dispose();
  }
}

const nodes = 1024; // along each side of the map
const cell = 0.125; // metres between nodes

/** The shelter of a game's own level: the heights of what is seen from above, round the camera. */
export class SeenCover {
  /** Counts the changes of its heights. */
  version = 0;
  #key = new Key();
  #stale = true;
  #target = new WebGLRenderTarget(nodes, nodes, { format: RedFormat, type: FloatType, minFilter: NearestFilter, magFilter: NearestFilter });
  #scene = new Scene();
  #camera = new CameraAbove();
  #basins;
  #uniforms;
  #material = new ShaderMaterial({
    side: DoubleSide, blending: NoBlending,
    vertexShader: `
      #include <batching_pars_vertex>
      out float height;
      void main() {
        #include <batching_vertex>
        #include <begin_vertex>
        #include <project_vertex>
        height = cameraPosition.y + mvPosition.z;
        gl_PointSize = 1.0;
      }`,
    fragmentShader: "in float height; void main() { gl_FragColor = vec4(height); }",
  });

  /**
   * @param {Uniforms} uniforms
   * @param {Object3D} level
   */
  constructor(uniforms, level) {
    this.#uniforms = uniforms;
    this.#basins = new Basins(uniforms);
    uniforms.squallShelterHeights.value = this.#target.texture;
    // The level is borrowed without being given a new parent.
    Object.assign(this.#scene, { children: [level], matrixWorldAutoUpdate: false, overrideMaterial: this.#material, background: new Color(noSurface, 0, 0) });
  }

  /** @param {Air} air */
  update(air) {
    const [x, y, z] = air.eye.map((along) => rounded(along, mapStep));
    const reach = ((nodes - 1) * cell) / 2;
    if (this.#key.changed(x, y, z)) this.#stale = true;
    this.#camera.frame([x, y, z], nodes * cell);
    const near = { corner: [x - reach, z - reach], cell, firstRow: 0, cells: [nodes - 1, nodes - 1], texelSize: [1 / nodes, 1 / nodes] };
    this.#uniforms.squallShelter.value = shelterBlock(air, { near, far: near });
  }

  refresh() {
    this.#stale = true;
  }

  /** @type {(renderer: WebGLRenderer, leaveOut: Object3D) => void} */
  draw(renderer, leaveOut) {
    if (this.#stale) this.#drawHeights(renderer, leaveOut);
    this.#basins.draw(renderer, [nodes, nodes]);
  }

  /** @type {(renderer: WebGLRenderer, leaveOut: Object3D) => void} */
  #drawHeights(renderer, leaveOut) {
    this.#stale = false;
    this.version++;
    this.#basins.refresh();
    const hidden = [leaveOut];
    this.#scene.traverseVisible((object) => {
      const { material } = /** @type {Mesh<BufferGeometry, Material>} */ (object);
      if (material?.userData?.role === "open") hidden.push(object);
    });
    for (const object of hidden) object.visible = false;
    renderAside(renderer, this.#target, this.#scene, this.#camera);
    for (const object of hidden) object.visible = true;
  }

  dispose() {
    this.#target.dispose();
    this.#material.dispose();
    this.#basins.dispose();
  }
}
