import { AmbientLight, Color, DirectionalLight, FogExp2, HemisphereLight, LightProbe, PointLight, Vector3 } from "three";
import { driveLook } from "../squall.js";
import { add, distance, dot, nearest, normalised, scaled, sub, vec3 } from "../viewport/vector.js";
import { maxLamps } from "./glsl.js";
import { Overrides } from "./overrides.js";

/** @import { Light, Object3D, Scene, WebGLRenderer } from "three" */
/** @import { Conditions, Place, Vec3 } from "../squall.js" */

const channels = /** @type {const} */ (["r", "g", "b"]);
const noLamp = { position: [0, 0, 0], falloff: 0, color: [0, 0, 0], coneBias: 1, cone: [0, 0, 0], unused: 0 };
/** The brightness of daytime fog, for which a preset's tint is given. */
const daylight = 0.72;

/** @type {(color: Vec3) => number} */
const luminance = (color) => dot(color, [0.2126, 0.7152, 0.0722]);

/**
 * The colour that a light gives to a white surface.
 * @type {(light: Light, color?: Color) => Vec3}
 */
const shine = (light, { r, g, b } = light.color) => scaled([r, g, b], light.intensity / Math.PI);

/** @type {(object: Object3D) => Vec3} */
const positionOf = (object) => object.getWorldPosition(new Vector3()).toArray();

/** Scales a scene's own lights and fog. */
export class Lighting {
  #overrides = new Overrides();
  /** @type {Light[]} */
  #lights = [];
  #scene;
  #renderer;

  /**
   * @param {Scene} scene
   * @param {WebGLRenderer} [renderer]
   */
  constructor(scene, renderer) {
    this.#scene = scene;
    this.#renderer = renderer;
  }

  /** @type {(place: Place, conditions: Conditions, flash: number) => void} */
  drive(place, conditions, flash) {
    const scene = this.#scene, overrides = this.#overrides, { fog, background } = scene;
    // Driving a look of ones gives the factors.
    const ones = { sunIntensity: 1, ambientIntensity: 1, shadowStrength: 1, shadowSoftness: 0, fogDensity: 1, exposure: 0 };
    const by = driveLook({ ...place.look, ...ones, sunColor: [1, 1, 1] }, conditions, place.weather.drive), ambient = by.ambientIntensity + 2 * flash;
    this.#lights.length = 0;
    scene.traverseVisible((object) => "isLight" in object && this.#lights.push(/** @type {Light} */ (object)));
    for (const light of this.#lights) {
      if (light instanceof DirectionalLight) {
        overrides.set(light, "intensity", (n) => n * by.sunIntensity);
        channels.forEach((channel, i) => overrides.set(light.color, channel, (n) => n * by.sunColor[i]));
        overrides.set(light.shadow, "intensity", (n) => Math.min(1, n * by.shadowStrength));
        overrides.set(light.shadow, "radius", (n) => n + by.shadowSoftness);
      } else if (light instanceof AmbientLight || light instanceof HemisphereLight || light instanceof LightProbe) {
        overrides.set(light, "intensity", (n) => n * ambient);
      }
    }
    overrides.set(scene, "environmentIntensity", (n) => n * ambient);
    overrides.set(scene, "backgroundIntensity", (n) => n * ambient);
    if (this.#renderer) overrides.set(this.#renderer, "toneMappingExposure", (n) => n * 2 ** by.exposure);
    if (fog instanceof FogExp2) overrides.set(fog, "density", (n) => n * by.fogDensity);
    else if (fog) for (const end of /** @type {const} */ (["near", "far"])) overrides.set(fog, end, (n) => n / Math.max(by.fogDensity, 1e-3));
    const amount = place.weather.drive.includes("fog") ? conditions.fogTintAmount : 0;
    for (const color of [fog?.color, background]) if (color instanceof Color) this.#tint(color, scaled(conditions.fogTint, by.ambientIntensity), amount, flash);
    overrides.endRound();
  }

  /**
   * The tint is dimmed to suit the colour, so that a night stays dark.
   * @type {(color: Color, tint: Vec3, amount: number, flash: number) => void}
   */
  #tint(color, tint, amount, flash) {
    const level = luminance(vec3((i) => this.#overrides.original(color, channels[i]))) / daylight;
    channels.forEach((channel, i) => this.#overrides.set(color, channel, (n) => n + (tint[i] * level - n) * amount + 0.3 * flash));
  }

  /**
   * Describes the scene's light as it now is, in the terms of light.glsl, lamps.glsl and the fog.
   * @param {Vec3} eye
   */
  measure(eye) {
    const { fog, background, environment, environmentIntensity } = this.#scene;
    // An environment map's brightness is not known without reading it, so it counts as a grey sky.
    let above = vec3(() => (environment ? 0.5 * environmentIntensity : 0)), below = above, key = vec3(() => 0), toKey = vec3((i) => i % 2);
    const lamps = [];
    for (const light of this.#lights) {
      if (light instanceof DirectionalLight && luminance(shine(light)) > luminance(key)) {
        key = shine(light);
        toKey = normalised(sub(positionOf(light), positionOf(light.target)));
      } else if (light instanceof AmbientLight || light instanceof HemisphereLight) {
        above = add(above, shine(light));
        below = add(below, shine(light, light instanceof HemisphereLight ? light.groundColor : light.color));
      } else if (light instanceof PointLight) {
        lamps.push({ ...noLamp, position: positionOf(light), color: shine(light), falloff: light.distance ? light.distance ** -2 : 0 });
      }
    }
    const sky = fog?.color ?? (background instanceof Color ? background : undefined), near = nearest(lamps, maxLamps, (lamp) => distance(lamp.position, eye));
    return {
      toKey, light: { key, above, below, fogAcross: sky ? [sky.r, sky.g, sky.b] : above, lampExposure: 0.6 },
      lamps: Array.from({ length: maxLamps }, (_, i) => near[i] ?? noLamp),
      fogRange: fog instanceof FogExp2 ? [1e8, 2e8, fog.density] : [fog?.near ?? 1e8, fog?.far ?? 2e8, 0],
    };
  }

  restore() {
    this.#overrides.endRound();
  }
}
