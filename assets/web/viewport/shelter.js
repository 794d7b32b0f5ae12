// What shelter.glsl reads. The player and the three.js adapter share it.

import { carryingWind } from "./air.js";
import { constants, Values } from "./values.js";
import { distanceToBox, nearest } from "./vector.js";

/** @import { ShelterMap, Vec3 } from "../squall.js" */
/** @import { Air } from "./air.js" */
/** @import { Size } from "./camera.js" */
/** @import { Shot } from "./shot.js" */

const maxBoxes = constants.number("maxShelterBoxes");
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
  const width = Math.max(1, ...grids.map((grid) => grid.columns));
  const height = Math.max(1, grids.reduce((rows, grid) => rows + grid.rows, 0));
  const heights = new Float32Array(width * height);
  const entries = [];
  let firstRow = 0;
  for (const { x, z, cell, columns, rows, heights: nodes } of grids) {
    for (let i = 0; i < nodes.length; i++) {
      const row = firstRow + Math.floor(i / columns);
      heights[row * width + (i % columns)] = Math.max(nodes[i], floorHeight);
    }
    entries.push({ corner: [x, z], cell, firstRow, cells: [columns - 1, rows - 1], texelSize: [1 / width, 1 / height] });
    firstRow += rows;
  }
  const [near = noGrid, far = noGrid] = entries;
  /** @type {Size} */
  const size = [width, height];
  return { size, heights, near, far };
}

/**
 * The boxes that are nearest to the eye, still in their order.
 * @param {Air} air
 */
export function nearBoxes({ eye, weather: { place: { shelter } } }) {
  const kept = shelter.enabled ? nearest(shelter.boxes, maxBoxes, (box) => distanceToBox(eye, box)) : [];
  return shelter.boxes.filter((box) => kept.includes(box));
}

/**
 * All that the boxes and the footprints do to lying snow, for the key of a cached pass.
 * @param {Air & Pick<Shot, "footprints">} shot
 */
export function coverNumbers(shot) {
  const boxes = nearBoxes(shot).flatMap((box) => [...box.position, ...box.bounds, Number(box.open)]);
  const footprints = shot.footprints.flatMap(({ area, ground, top }) => [...area, ground[2], top]);
  return [Number(shot.weather.place.shelter.enabled), ...boxes, ...footprints];
}

/** @param {Air} air */
export const boxesDefine = (air) => `BOXES ${new Values({ boxCount: nearBoxes(air).length }).number("boxSlots")}`;

/** @type {(air: Air, grids: {near: object, far: object}) => object} */
export function shelterBlock(air, { near, far }) {
  const wind = carryingWind(air);
  const speed = Math.max(constants.number("rainSpeed"), Math.hypot(...wind));
  const boxes = nearBoxes(air).map((box) => ({ ...noBox, centre: box.position, open: Number(box.open), halfSize: box.bounds }));
  while (boxes.length < maxBoxes) boxes.push(noBox);
  return { ...noShelter, near, far, boxes, slant: wind.map((along) => along / speed), roofs: Number(air.weather.place.shelter.enabled) };
}
