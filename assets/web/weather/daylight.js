import { rest } from "./maths.js";
import { realSky, authoredSky } from "./sun.js";

/** @import { Daylight, Sky } from "../squall.js" */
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
