import { Copies, copySize, shapeOf } from "./cull/copies.js";
import { locations } from "./scenemesh.js";
import { StandIns } from "./standins.js";
import { culling } from "./tables.js";

/** @import { View } from "./cull/view.js" */
/** @import { DrawCall } from "./drawcall.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Instances } from "./scene/scene.js" */
/** @import { SceneMesh } from "./scenemesh.js" */

/** @type {(a: Float32Array, b: Float32Array) => boolean} */
const same = (a, b) => a.length === b.length && a.every((number, i) => number === b[i]);

/** @type {(a: Instances, b: Instances) => boolean} */
const sameInstances = (a, b) => same(a.positions, b.positions) && same(a.rotations, b.rotations) && same(a.scales, b.scales);

/** @param {SceneMesh} mesh */
const isWater = (mesh) => mesh.shape === "waterMeshes";

/**
 * Gathers the meshes that have instances into models, heaviest first.
 * @type {(device: Device, meshes: SceneMesh[]) => Model[]}
 */
export function modelsOf(device, meshes) {
  /** @type {{instances: Instances, parts: SceneMesh[]}[]} */
  const gathered = [];
  for (const mesh of meshes) {
    const { instances } = mesh.surface;
    if (!instances) continue;
    // Water keeps apart, since no stand-in can show it.
    const known = gathered.find((model) => isWater(model.parts[0]) === isWater(mesh) && sameInstances(model.instances, instances));
    if (known) known.parts.push(mesh);
    else gathered.push({ instances, parts: [mesh] });
  }
  const models = gathered.map(({ parts, instances }) => new Model(parts, instances));
  models.sort((a, b) => b.placedTriangles - a.placedTriangles);
  const crowds = models.filter((model) => model.isCrowd).slice(0, culling.mostCrowds);
  for (const model of crowds) model.standIns = new StandIns(device, model);
  return models;
}

/** The meshes that have the same instances, such as a tree's trunk and its leaves. */
export class Model {
  /** @type {StandIns | undefined} */
  standIns;
  /** @type {number[]} */
  #far = [];

  /**
   * @param {SceneMesh[]} parts
   * @param {Instances} instances
   */
  constructor(parts, instances) {
    const count = instances.positions.length / 3;
    const shape = shapeOf(parts.map((part) => part.surface));
    this.parts = parts;
    this.copies = new Copies(shape, instances);
    /** Those of one copy. */
    this.triangles = parts.reduce((sum, { surface }) => sum + surface.indices.length / 3, 0);
    this.placedTriangles = count * this.triangles;
    const heavy = count >= culling.crowdCopies && this.placedTriangles >= culling.crowdTriangles;
    this.isCrowd = !isWater(parts[0]) && (heavy || count >= culling.manyCopies);
    /** Those of copy.glsl that hold in every view. */
    this.uniforms = {
      modelCentre: shape.centre,
      modelSize: [shape.girth, shape.halfHeight, shape.radius],
      views: [culling.bearings, culling.elevations],
    };
  }

  /**
   * Chooses the copies that a call needs, and draws those that are shown as meshes.
   * @type {(call: DrawCall, view: View, nightGlow: number) => void}
   */
  drawNear(call, view, nightGlow) {
    const parts = this.parts.filter((part) => part.shape === call.draw.shape);
    if (parts.length === 0 && !this.#standInsFor(call)) return;
    const { near, far } = this.copies.choose(view, this.standIns?.pixels ?? 0);
    this.#far = far;
    if (near.length === 0) return;
    if (call.draw.state.blend) near.reverse();
    const records = this.copies.records(near);
    for (const part of parts) {
      part.use(call, nightGlow, this.#uniformsIn(view));
      part.buffers.setVertices(locations.copy, records, [4, 4, 3], { perInstance: true, stride: copySize });
      part.buffers.drawInstances(part.surface.indices.length, near.length);
    }
  }

  /**
   * Draws the rest of the copies that drawNear chose.
   * @type {(call: DrawCall, view: View, nightGlow: number) => void}
   */
  drawFar(call, view, nightGlow) {
    if (this.#far.length > 0) this.#standInsFor(call)?.draw(call, this.#far, nightGlow, this.#uniformsIn(view));
  }

  /**
   * Stand-ins are solid, whatever they stand for.
   * @param {DrawCall} call
   */
  #standInsFor(call) {
    return call.draw.shape === "solidMeshes" ? this.standIns : undefined;
  }

  /** @param {View} view */
  #uniformsIn(view) {
    return { ...this.uniforms, smallestRadius: culling.smallestCopy / 2 / view.pixelsPerMetre };
  }

  free() {
    for (const { buffers } of this.parts) buffers.free();
    this.standIns?.free();
  }
}
