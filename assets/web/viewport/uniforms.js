import { degree } from "../weather/maths.js";
import { intensityAt } from "../weather/volume.js";
import { motionOf, volumeClock } from "./air.js";
import { emitterLights } from "./particles.js";
import { nearPlane, occlusionArea, slabRim, toUnitCube, viewProjection } from "./transforms.js";
import { centreOf, distance, fraction, nearest, normalised, rounded, scaled, sizeOf } from "./vector.js";

/** @import { DrivenLook, Sampler, Sky, Vec3 } from "../squall.js" */
/** @import { Air } from "./air.js" */
/** @import { Shot } from "./shot.js" */

export const maxFootprints = 8;

/**
 * The Frame block of frame.glsl. Where it has a key of the look or the sky under the same name, it takes that.
 * @param {Shot} shot
 */
export function frameBlock(shot) {
  const { camera, look, sky, scene, ground, drawn, shadow, lightning } = shot, area = occlusionArea(scene), centre = centreOf(area);
  return {
    ...look, ...sky,
    viewProjection: viewProjection(camera, shot.size), eye: camera.eye, right: camera.right, up: camera.up, forward: camera.forward,
    near: nearPlane(camera), resolution: drawn, pixelSize: (2 * camera.halfHeight) / drawn[1],
    motion: motionOf(shot), wind: shot.weather.wind(shot.time),
    key: shot.key, latitude: shot.place.daylight.latitude * degree,
    flash: lightning?.flash ?? 0, flashDirection: lightning?.flash ? lightning.direction : [0, 1, 0],
    fogBase: scene.framing.min[1], cloudOffset: shot.clouds.offset, exposure: 2 ** look.exposure,
    ground: [ground.wetness, ground.puddles, ground.snow], gloom: gloomOf(look),
    area: [centre[0], centre[2], 1 / sizeOf(area)[0], area.min[1]], rim: slabRim(scene),
    shadowMatrix: toUnitCube(shadow.transform), shadowTexel: (2 * shadow.radius) / shot.detail.shadowSide,
    shadowBlur: look.shadowSoftness * Math.min(0.03, shadow.radius / 500),
  };
}

/** @param {DrivenLook} look */
const gloomOf = (look) => Math.min(1, look.rain + 0.3 * look.snow) * look.cloudCover * look.cloudCover;

/**
 * Points at the sun until its light has gone, and then at the moon.
 * @type {(sky: Sky) => Vec3}
 */
export function keyDirection({ sun, moon }) {
  const [x, y, z] = sun[1] < -0.03 ? moon : sun, step = 1 / 2048;
  return normalised([rounded(x, step), rounded(Math.max(y, 0.07), step), rounded(z, step)]);
}

/**
 * How brightly lamps and windows shine.
 * @type {(look: DrivenLook, sky: Sky) => number}
 */
export const nightGlowOf = (look, sky) => Math.max(sky.night, rounded(0.8 * Math.min(1, 5 * gloomOf(look)), 1 / 128));

/**
 * Places two layers of cloud noise, in tiles.
 * @param {Sampler} weather
 * @param {number} t
 */
export function cloudsAt(weather, t) {
  const span = 600, tilesPerMetre = 6 / 12e3, stride = [0.7548776662, 0.569840291];
  const generation = Math.floor(t / span), born = generation * span;
  const before = weather.windTravel(born - span, born), since = weather.windTravel(born, t);
  return {
    blend: rounded((t - born) / span, 1 / 256),
    offset: stride.map((step, i) => fraction(fraction(generation * step) - (before[i] + since[i]) * tilesPerMetre)),
    shift: stride.map((step, i) => fraction(step + before[i] * tilesPerMetre)),
  };
}

/**
 * The lit lamps that are nearest to the eye, as lamps.glsl has them.
 * @param {Shot} shot
 */
export function chooseLamps(shot) {
  const glow = shot.level >= 2 ? Math.max(shot.sky.night, 0.55 * shot.nightGlow) : shot.sky.night;
  const lamps = [...emitterLights(shot), ...shot.scene.lights].flatMap(({ position, color, intensity, range, nightOnly, spot }) => {
    const strength = nightOnly ? intensity * glow : intensity;
    if (strength <= 0) return [];
    const scale = spot ? 1 / Math.max(Math.cos(spot.inner) - Math.cos(spot.outer), 0.01) : 0;
    return {
      position, falloff: 1 / (range * range), color: scaled(color, strength / Math.PI),
      cone: spot && scaled(spot.direction, scale), coneBias: spot ? -Math.cos(spot.outer) * scale : 1,
    };
  });
  return nearest(lamps, shot.detail.lamps, (lamp) => distance(lamp.position, shot.eye));
}

/**
 * The nearest patches of ground that volumes have marked, as ground.glsl has them.
 * @param {Air} air
 */
export function chooseFootprints(air) {
  const { eye, weather } = air;
  const footprints = weather.place.volumes.flatMap((volume, i) => {
    const { position, bounds } = volume, t = volumeClock(air, volume), { wetness, puddles, snow } = weather.footprint(i, t);
    if (wetness + puddles + snow === 0) return [];
    return {
      area: [position[0], position[2], bounds[0], bounds[2]], top: position[1] + bounds[1],
      ground: [wetness, puddles, snow, volume.kind === "rain" ? intensityAt(volume, t) : 0],
    };
  });
  return nearest(footprints, maxFootprints, ({ area }) => Math.max(Math.abs(eye[0] - area[0]) - area[2], Math.abs(eye[2] - area[1]) - area[3]));
}
