import { rest } from "./maths.js";
import { authoredSky, nightUnder, realSky } from "./sun.js";

/** @import { Daylight, Sky, Vec3 } from "../squall.js" */
/** @import { ClimateModel } from "./climate/model.js" */

const tilt = 23.44;
const marchEquinox = 2.63;
const lunarDays = 29.53;

/** @type {(daylight: Daylight, climate: ClimateModel, t: number, out: Sky) => Sky} */
export function skyAt(d, { settings, calendar }, t, out) {
  if (d.mode === "real") return realSky(out, d.latitude, d.longitude, t);
  if (d.mode !== "calendar") {
    const elapsed = d.mode === "loop" ? (24 * rest(t - d.epochSeconds, d.daySeconds)) / d.daySeconds : 0;
    return authoredSky(out, d.latitude, d.hour + elapsed, d.declination, d.moonPhase);
  }
  if (!calendar.seasonDays) return realSky(out, settings.latitude, settings.longitude, t);
  const declination = tilt * Math.sin((2 * Math.PI * (calendar.month(t) - marchEquinox)) / 12);
  return authoredSky(out, settings.latitude, calendar.hour(t), declination, rest(calendar.days(t), lunarDays) / lunarDays);
}

/**
 * Turns the heavens about the pole until it is the given hour.
 * @type {(sky: Sky, hour: number) => void}
 */
export function turnTo(sky, hour) {
  const angle = (hour - sky.hour) * (Math.PI / 12);
  turnWest(sky.sun, sky.pole, angle);
  turnWest(sky.moon, sky.pole, angle);
  sky.starTurn = rest(sky.starTurn + angle, 2 * Math.PI);
  sky.hour = rest(hour, 24);
  sky.night = nightUnder(sky.sun);
}

const unturned = new Float64Array(3);

/**
 * Turns a direction about the pole, in place, by Rodrigues' formula.
 * @type {(direction: Vec3, pole: Vec3, angle: number) => void}
 */
function turnWest(direction, pole, angle) {
  const v = unturned;
  v.set(direction);
  const along = v[0] * pole[0] + v[1] * pole[1] + v[2] * pole[2];
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    direction[i] = v[i] * Math.cos(angle) + (v[j] * pole[k] - v[k] * pole[j]) * Math.sin(angle) + pole[i] * along * (1 - Math.cos(angle));
  }
}
