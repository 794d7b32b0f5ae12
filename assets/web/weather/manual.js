import { holding, legIn } from "./leg.js";
import { Loop } from "./loop.js";
import { Script } from "./script.js";
import { Shifted } from "./source.js";

/** @import { Source } from "./source.js" */
/** @import { PlaceContext } from "./context.js" */

/**
 * Lays out the pending turn, a turn that joins the sequence, and the sequence.
 * Times are counted from the epoch, so that none of their precision is lost.
 * @param {PlaceContext} context
 * @returns {Source}
 */
export function manualSource(context) {
  const w = context.place.weather;
  let current = context.blend(w.preset);
  let settled = 0;
  const legs = [holding(current)];
  /** @type {(start: number, name: string) => void} */
  const turnTo = (start, name) => {
    legs.push(legIn(context, start, w.duration, current, context.blend(name)));
    current = context.blend(name);
    settled = start + w.duration;
  };
  if (w.target && w.target !== w.preset) turnTo(-(w.progress * w.duration), w.target);
  if (!w.cycling || w.sequence.length < 2) return new Shifted(w.epochSeconds, new Script(legs).withGround(context.lags));

  if (!w.sequence.includes(current.state)) turnTo(settled + w.hold, w.sequence[0]);
  const entry = w.sequence.indexOf(current.state);
  const step = w.hold + w.duration;
  const blendAt = (/** @type {number} */ i) => context.blend(w.sequence[(entry + i) % w.sequence.length]);
  const lap = w.sequence.map((_, i) => legIn(context, i * step, w.duration, blendAt(i), blendAt(i + 1)));
  const cycle = new Shifted(settled + w.hold, new Loop(lap, lap.length * step, context.lags));
  return new Shifted(w.epochSeconds, legs.length === 1 ? cycle : new Script(legs).add(settled, cycle).withGround(context.lags));
}
