import { copySize } from "./cull/copies.js";
import { DrawCall } from "./drawcall.js";
import { Mesh } from "./gpu/mesh.js";
import { apply, Target, Texture } from "./gpu/texture.js";
import { culling, standInViews } from "./tables.js";
import { constants } from "./values.js";

/** @import { Size } from "./camera.js" */
/** @import { Device } from "./gpu/device.js" */
/** @import { Uniforms } from "./gpu/program.js" */
/** @import { Model } from "./models.js" */

const cardCorners = [0, 1, 2, 2, 1, 3];

/**
 * Draws a model's far copies as impostors: cards that show it from the nearest of many
 * directions. The views hold surfaces and not colours, so a card is lit and weathered as the mesh is.
 */
export class StandIns {
  #nightOnly;
  #atlas;
  #copies;
  /** It has only indices. */
  #cards;

  /**
   * @param {Device} device
   * @param {Model} model
   */
  constructor(device, model) {
    /** The width on screen below which a copy is drawn this way. */
    this.pixels = Math.min(Math.sqrt(culling.pixelsPerTriangle * model.triangles), culling.viewSide);
    this.#nightOnly = model.parts.some(({ surface }) => Number(surface.material.inputs.nightOnly) > 0);
    this.#atlas = drawViews(device, model);
    this.#copies = copyTexture(device.gl, model.copies.list);
    this.#cards = new Mesh(device.gl);
  }

  /** @type {(call: DrawCall, far: number[], nightGlow: number, uniforms: Uniforms) => void} */
  draw(call, far, nightGlow, uniforms) {
    const { device } = call;
    apply(device.gl, { ...call.draw.state, cull: false });
    device.share("atlas", this.#atlas.texture);
    device.share("copies", this.#copies);
    call.use(["STAND_IN"], { ...uniforms, glow: this.#nightOnly ? nightGlow : 1 }, "standin.vert");
    const indices = new Uint32Array(cardCorners.length * far.length);
    let count = 0;
    for (const number of far) {
      for (const corner of cardCorners) indices[count++] = 4 * number + corner;
    }
    this.#cards.setIndices(indices);
    this.#cards.drawTriangles(0, count);
  }

  free() {
    this.#atlas.free();
    this.#copies.free();
    this.#cards.free();
  }
}

/**
 * Returns a model's atlas, with its lamps lit.
 * @type {(device: Device, model: Model) => Target}
 */
function drawViews(device, model) {
  const { bearings, elevations, viewSide } = culling;
  /** @type {Size} */
  const size = [bearings * viewSide, elevations * viewSide];
  const depth = new Texture(device.gl, size, "DEPTH_COMPONENT32F");
  const atlas = new Target(device.gl, size, "RGBA32UI", {}, depth);
  const call = new DrawCall(device, standInViews, constants);
  atlas.begin(standInViews.state);
  atlas.clear();
  for (const part of model.parts) {
    part.use(call, 1, model.uniforms);
    part.buffers.drawInstances(part.surface.indices.length, bearings * elevations);
  }
  depth.free();
  return atlas;
}

/** @type {(gl: WebGL2RenderingContext, list: Float32Array) => Texture} */
function copyTexture(gl, list) {
  const rowLength = copySize * culling.copiesPerRow;
  const rows = Math.ceil(list.length / rowLength);
  const padded = new Float32Array(rows * rowLength);
  padded.set(list);
  return new Texture(gl, [rowLength / 4, rows], "RGBA32F", {}, padded);
}
