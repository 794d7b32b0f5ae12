import { lerp } from "./maths.js";
import { performances } from "./performance.js";
import { length } from "./plane.js";

/** @import { Place, Storm, Vec2 } from "../squall.js" */

/**
 * Returns a place's own storms, and then those of its plays, in the world's time.
 * @type {(place: Place) => Storm[]}
 */
export function allStorms(place) {
  const storms = [...place.storms];
  for (const { clip, start, end } of performances(place)) {
    for (const storm of clip.storms) {
      const left = end - start - storm.epochSeconds;
      if (left > 0) storms.push(fadingAfter({ ...storm, epochSeconds: storm.epochSeconds + start }, left));
    }
  }
  return storms;
}

/** @type {(from: Vec2, to: Vec2) => number} */
const distance = (from, to) => length(to[0] - from[0], to[1] - from[1]);

/**
 * Returns the same storm, but dying away after some seconds if it has not begun to by then.
 * @type {(storm: Storm, seconds: number) => Storm}
 */
function fadingAfter(storm, seconds) {
  const fadeSeconds = Math.min(storm.fadeSeconds, storm.duration / 2);
  const duration = Math.max(seconds, fadeSeconds) + fadeSeconds;
  if (duration >= storm.duration) return storm;
  const metres = storm.path.slice(1).reduce((sum, to, i) => sum + distance(storm.path[i], to), 0);
  return { ...storm, duration, fadeSeconds, path: pathUpTo(storm.path, (metres * duration) / storm.duration) };
}

/**
 * Returns the first metres of a path.
 * @type {(path: Vec2[], metres: number) => Vec2[]}
 */
function pathUpTo(path, metres) {
  for (let i = 1; i < path.length; i++) {
    const [from, to] = [path[i - 1], path[i]];
    const stretch = distance(from, to);
    if (stretch > metres) return [...path.slice(0, i), [lerp(from[0], to[0], metres / stretch), lerp(from[1], to[1], metres / stretch)]];
    metres -= stretch;
  }
  return path;
}
