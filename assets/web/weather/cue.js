import { Leg } from "./leg.js";
import { freeze } from "./moment.js";
import { Script } from "./script.js";

/** @import { Source } from "./moment.js" */
/** @import { Stage } from "./stage.js" */

/**
 * Lays the place's cues over a source.
 * @type {(stage: Stage, base: Source) => Source}
 */
export function withCues(stage, base) {
  if (!stage.place.cues.length) return base;
  const script = new Script([]).add(-Infinity, base);
  for (const { at, target, duration } of [...stage.place.cues].sort((a, b) => a.at - b.at)) {
    if (!target && script.parts[script.find(at)] === base) continue;
    // A hand-back aims at where the source will be, which keeps the turn's integral in closed form.
    script.add(at, new Leg(at, duration, freeze(script, at), target ? stage.blend(target) : freeze(base, at + duration)));
    if (!target) script.add(at + duration, base);
  }
  return script.withGround(stage.lags);
}
