import { driftOf, lightningOf } from "./air.js";
import { boxesDefine } from "./shelter.js";
import { details } from "./tables.js";
import { fromLight, shadowSphere } from "./transforms.js";
import { chooseFootprints, chooseLamps, cloudsAt, frameBlock, keyDirection, nightGlowOf } from "./uniforms.js";

/** @import { Quality, Sample, Sampler } from "../squall.js" */
/** @import { Camera, Size } from "./camera.js" */
/** @import { Atlas } from "./particles.js" */
/** @import { Scene } from "./scene/scene.js" */

/**
 * Everything that a picture depends on.
 * @typedef {object} Frame
 * @property {Scene} scene
 * @property {Sampler} weather
 * @property {Sample} sample The weather at the time.
 * @property {{weather: Sampler, presence: number}} [leaving] What a room is changing over from.
 * @property {Atlas} [atlas]
 * @property {number} time
 * @property {number} speed Seconds of time in a real one. It is 0 while the weather stands still or jumps.
 * @property {Camera} camera
 * @property {Size} size
 * @property {Quality} quality
 * @property {boolean} reducedMotion
 * @property {boolean} flashes
 */

/** @type {Quality[]} */
export const qualities = ["performance", "balanced", "high", "ultra"];

/**
 * Divides a size, rounding up.
 * @type {(size: Size, by: number) => Size}
 */
export const shrunk = ([width, height], by) => [Math.ceil(width / by), Math.ceil(height / by)];

/** A frame with everything worked out that the passes need. */
export class Shot {
  /** @param {Frame} frame */
  constructor({ scene, weather, sample, leaving, atlas, time, speed, camera, size, quality, reducedMotion, flashes }) {
    this.scene = scene;
    this.weather = weather;
    this.place = weather.place;
    this.presence = 1 - (leaving?.presence ?? 0);
    this.atlas = atlas;
    this.time = time;
    this.speed = speed;
    this.camera = camera;
    this.eye = camera.eye;
    this.size = size;
    this.quality = quality;
    this.level = qualities.indexOf(quality);
    this.reducedMotion = reducedMotion;
    this.flashes = flashes;

    this.detail = details[quality];
    const mostSupersampled = 2560 * 1440, percent = Math.min(this.detail.percent, size[0] * size[1] > mostSupersampled ? 100 : Infinity);
    /** The size of the scene's buffers, and how many of their pixels make one of the picture's, each way. */
    this.drawn = shrunk([size[0] * percent, size[1] * percent], 100);
    this.samples = Math.max(1, Math.floor(percent / 100));

    const { look, ground } = sample;
    this.look = look;
    this.ground = ground;
    this.sky = weather.sky(time);
    this.clouds = cloudsAt(weather, reducedMotion ? 0 : time);
    this.key = keyDirection(this.sky);
    this.nightGlow = nightGlowOf(look, this.sky);
    const { centre, radius } = shadowSphere(scene, camera);
    this.shadow = { radius, transform: fromLight(this.key, centre, radius) };
    this.lightning = lightningOf(this);
    this.lamps = chooseLamps(this);
    this.footprints = chooseFootprints(this);
    this.uniforms = frameBlock(this);

    // What follows chooses the shaders' variants, so that a frame pays only for what shows in it.
    const grounds = [this.uniforms.ground, ...this.footprints.map((footprint) => footprint.ground)];
    this.wet = grounds.some(([wetness, puddles]) => wetness + puddles > 0);
    this.snowy = grounds.some((levels) => levels[2] > 0);
    this.overcast = look.cloudCover >= 0.95;
    const shadowDepth = look.sunIntensity * look.shadowStrength, faint = shadowDepth <= 0.25 * look.ambientIntensity;
    this.shadows = shadowDepth > 0.04 * look.ambientIntensity;
    this.beams = this.shadows && look.fogVolumetric * look.fogDensity * look.sunIntensity > 1e-4;
    this.drift = driftOf(look);
    this.glows = this.level >= 2 || this.beams || this.lamps.length > 0 || this.drift > 0;
    this.defines = {
      quality: `QUALITY ${this.level}`, boxes: boxesDefine(this),
      lamps: [`LAMPS ${2 * Math.ceil(this.lamps.length / 2)}`, this.lamps.some((lamp) => lamp.cone) && "SPOTS"],
    };
    const { defines } = this, footprints = 2 * Math.ceil(this.footprints.length / 2);
    this.surfaceDefines = [
      defines.quality, ...defines.lamps, defines.boxes, this.shadows && "SHADOW", faint && "FAINT_SHADOW", this.overcast && "OVERCAST",
      this.wet && "WET", this.snowy && "SNOW", footprints > 0 && `FOOTPRINTS ${footprints}`,
    ];
    /** @type {Shot[]} Those whose volumes and emitters are drawn. */
    this.layers = leaving ? [{ ...this, ...leaving, place: leaving.weather.place }, this] : [this];
  }
}
