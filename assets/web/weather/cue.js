import { freeze } from "./blend.js";
import { legIn } from "./leg.js";
import { directedCues } from "./performance.js";
import { Script } from "./script.js";

/** @import { Source } from "./source.js" */
/** @import { PlaceContext } from "./context.js" */

/**
 * Lays the cues of the place and its plays over a source.
 * @type {(context: PlaceContext, base: Source) => Source}
 */
export function withCues(context, base) {
  const cues = directedCues(context.place);
  if (!cues.length) return base;
  const script = new Script([]).add(-Infinity, base);
  for (const { at, target, duration } of cues) {
    if (!target && script.parts[script.find(at)] === base) continue;
    // A hand-back aims at where the source will be, which keeps the turn's integral in closed form.
    const leg = legIn(context, at, duration, freeze(script, at), target ? context.blend(target) : freeze(base, at + duration));
    leg.handsBack = !target;
    script.add(at, leg);
    if (!target) script.add(at + duration, base);
  }
  return script.withGround(context.lags);
}
