import { slot } from "./conditions.js";
import { holding, Leg } from "./leg.js";
import { Loop } from "./loop.js";
import { average } from "./peaks.js";
import { Script } from "./script.js";
import { Moment, Shifted } from "./source.js";
import { periodOf } from "./volume.js";

/** @import { Ground, Look, Volume } from "../squall.js" */
/** @import { Source } from "./source.js" */
/** @import { Lag } from "./peaks.js" */

/** @type {() => Ground} */
export const newGround = () => ({ wetness: 0, puddles: 0, snow: 0, snowDepth: 0 });

/** @type {(source: Source, channel: number, lag: Lag, t: number) => number} */
export const lagged = (source, channel, lag, t) => Math.min(1, Math.max(average(source, channel, lag, t), source.remembered(channel, t - lag.fall, t)));

/** @type {(source: Source, lags: Lag[], t: number, out: Ground) => Ground} */
export function groundOf(source, lags, t, out) {
  out.wetness = lagged(source, 0, lags[0], t);
  out.puddles = lagged(source, 1, lags[1], t);
  out.snow = lagged(source, 2, lags[2], t);
  out.snowDepth = 0;
  return out;
}

/**
 * Raises the ground to what the look always has.
 * @type {(ground: Ground, look: Look) => Ground}
 */
export function withLook(ground, look) {
  ground.wetness = Math.max(ground.wetness, look.wetness);
  ground.puddles = Math.max(ground.puddles, look.puddles);
  ground.snow = Math.max(ground.snow, look.snowCover);
  return ground;
}

/**
 * Gives a volume's effect on the ground as weather of its own.
 * @type {(volume: Volume, lags: Lag[]) => Source}
 */
export function footprintSource({ enabled, kind, intensity, cycle, epochSeconds }, lags) {
  const dry = new Moment();
  const wet = new Moment();
  if (enabled && kind === "snow") {
    wet.numbers[slot.snowCover] = Math.min(1, 1.5 * intensity);
  } else if (enabled) {
    wet.numbers[slot.wetness] = Math.min(1, 2 * intensity);
    wet.numbers[slot.puddles] = intensity;
  }
  if (!cycle) return new Script([holding(wet)]).withGround(lags);
  const fade = cycle.transitionSeconds;
  const legs = [new Leg(0, fade, dry, wet), new Leg(fade + cycle.wetSeconds, fade, wet, dry)];
  return new Shifted(epochSeconds + cycle.clearSeconds, new Loop(legs, periodOf(cycle), lags));
}

/** @type {(from: Readonly<Ground>, into: Ground) => Ground} */
export function copyGround(from, into) {
  into.wetness = from.wetness;
  into.puddles = from.puddles;
  into.snow = from.snow;
  into.snowDepth = from.snowDepth;
  return into;
}
