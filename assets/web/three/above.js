import { Box3, Color, DepthTexture, DoubleSide, FloatType, MeshBasicMaterial, OrthographicCamera, RedFormat, Scene, WebGLRenderTarget } from "three";
import { renderAside } from "./pictures.js";

/** @import { InstancedMesh, Mesh, WebGLRenderer } from "three" */
/** @import { Part } from "./level.js" */

/** The metres above and below the game's camera that a view from above sees. */
export const headroom = 1000;
/** The metres that a map round the camera moves at a time, so that it is seldom drawn again. */
export const mapStep = 16;

/** A camera that looks straight down. It is mirrored, so that columns run east and rows south. */
export class CameraAbove extends OrthographicCamera {
  constructor() {
    super(1, -1, 1, -1, 0, 2 * headroom);
    this.rotation.set(-Math.PI / 2, 0, Math.PI);
    this.layers.enableAll();
  }

  /**
   * Makes it see a square with so many metres to a side.
   * @type {(centre: number[], side: number) => void}
   */
  frame([x, y, z], side) {
    this.position.set(x, y + headroom, z);
    this.zoom = 2 / side;
    this.updateProjectionMatrix();
  }
}

const seen = new Box3();

/** The depths of some parts of a game's level from above: 0 at the top of the headroom, and 1 where there is nothing. */
export class DepthsFromAbove {
  texture = new DepthTexture(1, 1, FloatType);
  /** Counts the times that it has been drawn. */
  version = 0;
  #target = new WebGLRenderTarget(1, 1, { format: RedFormat, depthTexture: this.texture });
  #material = new MeshBasicMaterial({ side: DoubleSide, colorWrite: false });
  #scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false, background: new Color() });
  #camera = new CameraAbove();
  /** @type {number[]} What it was drawn from. A large level has too many for a Key. */
  #inputs = [];

  /**
   * Draws a square of the level, unless the last picture still holds.
   * @type {(renderer: WebGLRenderer, parts: Part[], square: {centre: number[], side: number, nodes: number}) => void}
   */
  draw(renderer, parts, { centre, side, nodes }) {
    const [x, y, z] = centre;
    seen.min.set(x - side / 2, y - headroom, z - side / 2);
    seen.max.set(x + side / 2, y + headroom, z + side / 2);
    const within = parts.filter(({ mesh, bounds }) => !mesh.frustumCulled || bounds.intersectsBox(seen));
    const inputs = [x, y, z, side, nodes].concat(within.flatMap(stateOf));
    if (inputs.length === this.#inputs.length && inputs.every((number, i) => number === this.#inputs[i])) return;
    this.#inputs = inputs;
    this.version++;
    this.#camera.frame(centre, side);
    this.#target.setSize(nodes, nodes);
    this.#scene.children = within.map((part) => this.#standIn(part));
    renderAside(renderer, this.#target, this.#scene, this.#camera);
    this.#scene.children = [];
  }

  /**
   * A mesh as it is drawn here. It inherits from the game's, which is left as it was, and has none of that one's children or hooks.
   * @type {(part: Part) => Mesh}
   */
  #standIn({ mesh, chosen }) {
    const material = Array.isArray(mesh.material) ? chosen.map((drawn) => (drawn ? this.#material : undefined)) : this.#material;
    // A batch makes its list of draws in its hook.
    const onBeforeRender = "isBatchedMesh" in mesh ? Object.getPrototypeOf(mesh).onBeforeRender : () => {};
    return Object.assign(Object.create(mesh), { material, children: [], frustumCulled: false, onBeforeRender, onAfterRender() {} });
  }

  forget() {
    this.#inputs = [];
  }

  dispose() {
    this.#target.dispose();
    this.#material.dispose();
  }
}

/**
 * What changes when a part moves, or any of its copies does.
 * @param {Part} part
 */
function stateOf({ mesh, chosen }) {
  const { instanceMatrix, count } = /** @type {Partial<InstancedMesh>} */ (mesh);
  return [mesh.id, mesh.geometry.id, ...chosen.map(Number), ...mesh.matrixWorld.elements, count ?? 1, instanceMatrix?.version ?? 0];
}
