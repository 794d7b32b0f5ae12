import { lerp } from "./maths.js";
import { noSurface } from "./tables.js";

/** @import { Scene, ShelterBox, ShelterGrid, Vec2, Vec3 } from "../squall.js" */

/** How far below a surface a point still counts as on it. */
const skin = 0.01;
const leeSteps = 4;
const leeRise = 0.75;
const fallSpeed = 7;
const heightStep = 1 / 256;
const damaged = "the shelter map is cut short or damaged: publish the world again";

/** @type {(scene: Scene) => string} */
export function sceneFile({ file }) {
  if (!file) return "sample-village.glb";
  return /\.glb$/i.test(file) ? file : `${file}.glb`;
}

/** @type {(scene: Scene) => string} */
export const shelterFile = (scene) => `${sceneFile(scene)}@${scene.scale}.shelter`;

export class ShelterMap {
  /** @type {ShelterGrid[]} */
  grids;

  /**
   * Decodes a .shelter file, and throws if it is not a whole one.
   * @param {Uint8Array} bytes
   */
  constructor(bytes) {
    this.grids = readGrids(bytes, readHeights);
  }

  /** @type {(x: number, z: number) => number} */
  height(x, z) {
    for (let i = 0; i < this.grids.length; i++) {
      const g = this.grids[i];
      const u = (x - g.x) / g.cell;
      const v = (z - g.z) / g.cell;
      if (u >= 0 && v >= 0 && u < g.columns - 1 && v < g.rows - 1) {
        const north = (v | 0) * g.columns + (u | 0);
        const south = north + g.columns;
        return lerp(lerp(g.heights[north], g.heights[north + 1], u % 1), lerp(g.heights[south], g.heights[south + 1], u % 1), v % 1);
      }
    }
    return noSurface;
  }
}

/**
 * Throws if a .shelter file is not a whole one, at a cost that goes by its size and not by its map's.
 * @param {Uint8Array} bytes
 */
export function checkShelter(bytes) {
  readGrids(bytes, skipHeights);
}

/** @typedef {(columns: number, rows: number, next: () => number) => Float32Array<ArrayBuffer>} HeightReader */

/** @type {(bytes: Uint8Array, heights: HeightReader) => ShelterGrid[]} */
function readGrids(bytes, heights) {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  /** @param {number} size */
  const take = (size) => {
    at += size;
    if (at > bytes.length) throw new Error(damaged);
    return at - size;
  };
  const uint32 = () => file.getUint32(take(4), true);
  const float64 = () => file.getFloat64(take(8), true);
  const leb128 = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = bytes[take(1)];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  };
  const [magic, version, count] = [uint32(), uint32(), uint32()];
  if (magic !== 0x48535153 || version !== 1 || count > 4) throw new Error("not a shelter map of version 1");
  return Array.from({ length: count }, () => {
    const [x, z, cell, columns, rows] = [float64(), float64(), float64(), uint32(), uint32()];
    if (Math.min(columns, rows) < 2 || Math.max(columns, rows) > 2048) throw new Error("a grid has an impossible size");
    return { x, z, cell, columns, rows, heights: heights(columns, rows, leb128) };
  });
}

/** @type {HeightReader} */
function skipHeights(columns, rows, next) {
  for (let left = columns * rows; left > 0; ) {
    const code = next();
    left -= code % 2 === 0 ? code / 2 : 1;
  }
  return new Float32Array(0);
}

/** @type {(value: number) => number} */
const unzigzag = (value) => (value % 2 ? -(value + 1) / 2 : value / 2);

/**
 * Each height is stored as its difference from west + north − north-west.
 * @type {HeightReader}
 */
function readHeights(columns, rows, next) {
  const heights = new Float32Array(columns * rows);
  for (let node = 0; node < heights.length; ) {
    const code = next();
    const value = Math.floor(code / 2);
    // An even code is a run of heights that are just as predicted. An odd one is one zigzag-coded difference.
    const isRun = code % 2 === 0;
    const difference = isRun ? 0 : unzigzag(value);
    const end = Math.min(heights.length, node + (isRun ? value : 1));
    for (; node < end; node++) {
      const west = node % columns > 0;
      const north = node >= columns;
      const predicted = (west ? heights[node - 1] : 0) + (north ? heights[node - columns] : 0) - (west && north ? heights[node - columns - 1] : 0);
      heights[node] = predicted + difference * heightStep;
    }
  }
  return heights;
}

/** @type {(box: ShelterBox, p: Readonly<Vec3>) => boolean} */
const holds = ({ position, bounds }, p) =>
  Math.abs(p[0] - position[0]) <= bounds[0] && Math.abs(p[1] - position[1]) <= bounds[1] && Math.abs(p[2] - position[2]) <= bounds[2];

/**
 * The share of the weather that reaches a point. Slanting rain thins out in the lee of what it strikes.
 * @type {(map: ShelterMap | undefined, boxes: ShelterBox[], point: Readonly<Vec3>, wind: Vec2) => number}
 */
export function opennessAt(map, boxes, point, wind) {
  for (let i = boxes.length - 1; i >= 0; i--) if (holds(boxes[i], point)) return boxes[i].open ? 1 : 0;
  if (!map) return 1;
  const y = point[1] + skin;
  if (y < map.height(point[0], point[2])) return 0;
  const speed = Math.max(fallSpeed, Math.sqrt(wind[0] * wind[0] + wind[1] * wind[1]));
  let open = 0;
  for (let step = 1; step <= leeSteps; step++) {
    const rise = step * leeRise;
    if (y + rise >= map.height(point[0] - (wind[0] / speed) * rise, point[2] - (wind[1] / speed) * rise)) open++;
  }
  return open / leeSteps;
}
