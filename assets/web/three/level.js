import { Box3, Mesh, SkinnedMesh } from "three";

/** @import { InstancedMesh, Material, MeshStandardMaterial, Object3D } from "three" */
/** @import { Surfaces } from "./surfaces.js" */

/**
 * Some of a mesh's materials, with its box in the world.
 * @typedef {{mesh: Mesh, chosen: boolean[], bounds: Box3}} Part
 */

/** Finds the ground in a game's scene: what thick snow lies on, and what plants stand on. */
export class Level {
  #scene;
  #shelter;
  #surfaces;
  #leaveOut;

  /**
   * @param {Object3D} scene
   * @param {Object3D | undefined} shelter If there is one, only what is in it is ground.
   * @param {Surfaces} surfaces
   * @param {Object3D} leaveOut
   */
  constructor(scene, shelter, surfaces, leaveOut) {
    this.#scene = scene;
    this.#shelter = shelter;
    this.#surfaces = surfaces;
    this.#leaveOut = leaveOut;
  }

  /** The ground, and what snow must keep off where that lies beneath: water, and the level's materials that were not exposed. */
  survey() {
    /** @type {{ground: Part[], bare: Part[]}} */
    const found = { ground: [], bare: [] };
    const inLevel = new Set();
    this.#shelter?.traverseVisible((object) => inLevel.add(object));
    this.#scene.traverseVisible((mesh) => {
      if (!(mesh instanceof Mesh) || mesh instanceof SkinnedMesh || mesh.parent === this.#leaveOut) return;
      const kinds = [mesh.material].flat().map((material) => this.#kindOf(material, inLevel.has(mesh)));
      for (const [kind, parts] of Object.entries(found)) {
        if (kinds.includes(kind)) parts.push({ mesh, chosen: kinds.map((each) => each === kind), bounds: boundsOf(mesh) });
      }
    });
    return found;
  }

  /** @type {(material: Material | undefined, inLevel: boolean) => string} */
  #kindOf(material, inLevel) {
    if (!material?.visible) return "";
    const { role } = material.userData;
    if (role === "water") return "bare";
    // Cut-outs are taken to be leaves or gratings.
    if (role === "foliage" || material.alphaTest > 0 || material.alphaHash) return "";
    if (!this.#surfaces.exposes(material)) return inLevel && role !== "open" ? "bare" : "";
    if (this.#shelter && !inLevel) return "";
    // A view from above shows a mesh without its displacement.
    const { transparent, displacementMap } = /** @type {MeshStandardMaterial} */ (material);
    return transparent || displacementMap ? "" : "ground";
  }
}

/** @param {Mesh} mesh */
function boundsOf(mesh) {
  // Instances and batches have a box of their own.
  const owner = "boundingBox" in mesh ? /** @type {InstancedMesh} */ (mesh) : mesh.geometry;
  if (!owner.boundingBox) owner.computeBoundingBox();
  return new Box3().copy(/** @type {Box3} */ (owner.boundingBox)).applyMatrix4(mesh.matrixWorld);
}
