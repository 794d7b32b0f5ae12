// The sun, the moon and the stars. Angles are in degrees, with no refraction.

import { clamp, degree, ease } from "./maths.js";

/** @import { Sky, Vec3 } from "../squall.js" */

/** @type {(degrees: number) => number} */
const wrap = (degrees) => degrees - 360 * Math.floor(degrees / 360);
/** @type {(degrees: number) => number} */
const sin = (degrees) => Math.sin(wrap(degrees) * degree);
/** @type {(degrees: number) => number} */
const cos = (degrees) => Math.cos(wrap(degrees) * degree);

/** @type {() => Sky} */
export const newSky = () => ({ sun: [0, 0, 0], moon: [0, 0, 0], moonPhase: 0, pole: [0, 0, 0], starTurn: 0, hour: 0, night: 0 });

/** @type {(out: Vec3, latitude: number, hourAngle: number, declination: number) => void} */
function aim(out, latitude, hourAngle, declination) {
  const meridian = cos(declination) * cos(hourAngle);
  out[0] = -cos(declination) * sin(hourAngle);
  out[1] = sin(latitude) * sin(declination) + cos(latitude) * meridian;
  out[2] = sin(latitude) * meridian - cos(latitude) * sin(declination);
}

/**
 * Aims at a point given by its ecliptic coordinates, and returns its hour angle.
 * @type {(out: Vec3, latitude: number, along: number, above: number, tilt: number, sidereal: number) => number}
 */
function aimEcliptic(out, latitude, along, above, tilt, sidereal) {
  const x = cos(above) * cos(along);
  const y = cos(above) * sin(along) * cos(tilt) - sin(above) * sin(tilt);
  const z = cos(above) * sin(along) * sin(tilt) + sin(above) * cos(tilt);
  const hourAngle = wrap(sidereal - Math.atan2(y, x) / degree);
  aim(out, latitude, hourAngle, Math.atan2(z, Math.sqrt(x * x + y * y)) / degree);
  return hourAngle;
}

// Night falls between these sines of the sun's elevation.
const duskStarts = 0.1;
const duskEnds = -0.07;

/** @param {Vec3} toSun */
export const nightUnder = (toSun) => ease(clamp((toSun[1] - duskStarts) / (duskEnds - duskStarts), 0, 1));

/** @type {(sky: Sky, latitude: number, hourAngle: number, sidereal: number, moonPhase: number) => Sky} */
function finish(sky, latitude, hourAngle, sidereal, moonPhase) {
  aim(sky.pole, latitude, 0, 90);
  sky.moonPhase = moonPhase;
  sky.starTurn = sidereal * degree;
  sky.hour = (hourAngle / 15 + 12) % 24;
  sky.night = nightUnder(sky.sun);
  return sky;
}

/** @type {(sky: Sky, latitude: number, longitude: number, t: number) => Sky} */
export function realSky(sky, latitude, longitude, t) {
  const days = (t - 946728000) / 86400;
  const sidereal = wrap(280.46061837 + 360.98564736629 * days + longitude);
  const tilt = 23.439 - 4e-7 * days;
  const anomaly = 357.528 + 0.9856003 * days;
  const sun = 280.46 + 0.9856474 * days + 1.915 * sin(anomaly) + 0.02 * sin(2 * anomaly);
  const moon = 218.316 + 13.176396 * days + 6.289 * sin(134.963 + 13.064993 * days);
  aimEcliptic(sky.moon, latitude, moon, 5.128 * sin(93.272 + 13.22935 * days), tilt, sidereal);
  return finish(sky, latitude, aimEcliptic(sky.sun, latitude, sun, 0, tilt, sidereal), sidereal, wrap(moon - sun) / 360);
}

/** @type {(sky: Sky, latitude: number, hour: number, declination: number, moonPhase: number) => Sky} */
export function authoredSky(sky, latitude, hour, declination, moonPhase) {
  const angle = wrap((hour - 12) * 15);
  aim(sky.sun, latitude, angle, declination);
  aim(sky.moon, latitude, angle - moonPhase * 360, declination * cos(moonPhase * 360));
  return finish(sky, latitude, angle, angle, moonPhase);
}
