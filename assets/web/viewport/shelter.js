// What shelter.glsl reads. The player and the three.js adapter share it.

import { carryingWind } from "./air.js";
import { distanceToBox, nearest } from "./vector.js";

/** @import { ShelterMap, Vec3 } from "../squall.js" */
/** @import { Air } from "./air.js" */
/** @import { Size } from "./camera.js" */

const maxBoxes = 16;
const noGrid = { corner: [0, 0], cell: 1, firstRow: 0, cells: [0, 0], texelSize: [0, 0] };
/** @type {{centre: Vec3, open: number, halfSize: Vec3, unused: number}} */
const noBox = { centre: [0, 0, 0], open: 0, halfSize: [-1, 0, 0], unused: 0 };
export const noShelter = { near: noGrid, far: noGrid, boxes: Array(maxBoxes).fill(noBox), slant: [0, 0], roofs: 0, unused: 0 };

/**
 * Stacks a map's near and far grids in one picture. A baked map leaves the floor out, so it is put in here.
 * @param {ShelterMap} [map]
 */
export function stackGrids(map, floorHeight = -Infinity) {
  const grids = map?.grids.slice(0, 2) ?? [];
  /** @type {Size} */
  const size = [Math.max(1, ...grids.map((grid) => grid.columns)), grids.reduce((rows, grid) => rows + grid.rows, 0) || 1];
  const heights = new Float32Array(size[0] * size[1]);
  let row = 0;
  const [near = noGrid, far = noGrid] = grids.map(({ x, z, cell, columns, rows, heights: nodes }) => {
    for (let i = 0; i < nodes.length; i++) heights[(row + Math.floor(i / columns)) * size[0] + (i % columns)] = Math.max(nodes[i], floorHeight);
    row += rows;
    return { corner: [x, z], cell, firstRow: row - rows, cells: [columns - 1, rows - 1], texelSize: [1 / size[0], 1 / size[1]] };
  });
  return { size, heights, near, far };
}

/**
 * The boxes that are nearest to the eye, still in their order.
 * @param {Air} air
 */
function nearBoxes({ eye, weather: { place: { shelter } } }) {
  const kept = shelter.enabled ? nearest(shelter.boxes, maxBoxes, (box) => distanceToBox(eye, box)) : [];
  return shelter.boxes.filter((box) => kept.includes(box));
}

/** @param {Air} air */
export const boxesDefine = (air) => `BOXES ${4 * Math.ceil(nearBoxes(air).length / 4)}`;

/** @type {(air: Air, grids: {near: object, far: object}) => object} */
export function shelterBlock(air, { near, far }) {
  const wind = carryingWind(air), rainSpeed = 7, speed = Math.max(rainSpeed, Math.hypot(...wind));
  const boxes = nearBoxes(air).map((box) => ({ ...noBox, centre: box.position, open: Number(box.open), halfSize: box.bounds }));
  while (boxes.length < maxBoxes) boxes.push(noBox);
  return { ...noShelter, near, far, boxes, slant: wind.map((along) => along / speed), roofs: Number(air.weather.place.shelter.enabled) };
}
