import { edgesCross } from "./plane.js";

/** @import { Place, Vec2 } from "../squall.js" */

/**
 * Describes a zone or a storm for a message: by its id, or by its number if it has none.
 * @type {(kind: string, id: string, index: number) => string}
 */
const named = (kind, id, index) => (id ? `the ${kind} "${id}"` : `${kind} ${index + 1}`);

/**
 * Says what keeps the corners from being a polygon, or is empty.
 * @type {(outline: Vec2[]) => string}
 */
function outlineFault(outline) {
  const count = outline.length;
  if (count < 3) return `needs at least 3 corners and has ${count}; add more`;
  for (let i = 0; i < count; i++) {
    for (let j = i + 2; j < count; j++) {
      if (edgesCross(outline[i], outline[i + 1], outline[j], outline[(j + 1) % count])) return "crosses itself; list its corners in order round it";
    }
  }
  return "";
}

/**
 * Covers the zones, the storms and the snowpack of a place.
 * @type {(place: Place, fail: (key: string, message: string) => void) => void}
 */
export function checkRegions(place, fail) {
  place.zones.forEach(({ id, outline, above, below }, i) => {
    const fault = outlineFault(outline);
    if (fault) fail(`zones[${i}].outline`, `${named("zone", id, i)} ${fault}`);
    if (above > below) fail(`zones[${i}].above`, `${named("zone", id, i)} begins above ${above} m and ends below ${below} m; swap the two`);
  });
  place.storms.forEach(({ id, path, duration, repeatSeconds }, i) => {
    if (!path.length) fail(`storms[${i}].path`, `${named("storm", id, i)} has an empty path; give it at least one point`);
    if (repeatSeconds > 0 && repeatSeconds < duration) {
      fail(`storms[${i}].repeatSeconds`, `${named("storm", id, i)} would come again before its ${duration} s are over; repeat it less often`);
    }
  });
  if (place.ground.snowpack && place.weather.source === "manual") {
    fail("ground.snowpack", `the snowpack of "${place.id}" needs a temperature, and weather set by hand has none; use a climate or a recording`);
  }
}
