import { BufferGeometry, GLSL3, Matrix4, Mesh, ShaderMaterial, Vector3, Vector4 } from "three";
import { airValues } from "../viewport/air.js";
import { shaderSource } from "../viewport/gpu/source.js";
import { setClouds, setDaylight } from "../viewport/sky.js";
import { order } from "./drawing.js";
import { TablePass, uniformValue, withStandIns } from "./tablepass.js";

/** @import { Camera, WebGLRenderer } from "three" */
/** @import { Ground, Vec3 } from "../squall.js" */
/** @import { Air } from "../viewport/air.js" */
/** @import { Values } from "../viewport/values.js" */
/** @import { Shared } from "./drawing.js" */
/** @import { Uniforms } from "./glsl.js" */

/**
 * What the sky is told of the scene. `horizon` is the colour of its fog, if it has any.
 * @typedef {{sky: boolean, cloudShadows: boolean, toKey: Vec3, horizon?: number[], flash: number[], ground: Ground}} Setting
 */

const skyFiles = withStandIns({ "frame.glsl": "frame.glsl", "light.glsl": "light.glsl", "local.glsl": "local.glsl" });
/** The members of three/frame.glsl that take the value of their name. */
const frameMembers = [
  "eye", "resolution", "pixelSize", "sun", "moon", "key", "moonPhase", "starTurn", "latitude", "flashDirection", "flash",
  "sunColor", "sunIntensity", "ambientIntensity", "exposure",
  "fogColor", "fogDensity", "fogSeen", "fogGlow", "fogHeight", "fogBase", "skyHaze", "distanceHaze", "dust",
  "cloudCover", "gloom", "cloudSpot", "billowSlip", "cloudProgress", "cloudSize", "cloudHeight", "cloudClearance", "cirrus",
  "auroraShown", "auroraCycle", "rainbowShown", "ground", "snowCoverTint",
];
/** The members of a SquallCloudLayer and of a SquallCloudShade, with the values that they take. */
const layerMembers = { spot: "cloudSpot", slip: "billowSlip", progress: "cloudProgress", size: "cloudSize", height: "cloudHeight", clearance: "cloudClearance" };
const shadeMembers = { eye: "eye", toLight: "cloudKey", cover: "cloudCover", depth: "cloudShadow" };
const noShade = { eye: [0, 0, 0], toLight: [0, 1, 0], cover: 0, depth: 0 };
/** A game has a GPU, so its clouds are this much finer than the viewport's. */
const finer = 1.5;
/** The most rows that the clouds are drawn with, since a game may have several times the pixels that its window shows. */
const mostCloudRows = 720;

const viewport = new Vector4();
const eye = new Vector3();

/** @type {(values: Values, members: Record<string, string>) => Record<string, number | number[]>} */
const struct = (values, members) => Object.fromEntries(Object.entries(members).map(([member, name]) => [member, uniformValue(values.eval(name))]));

/** Squall's own sky behind a game's scene, and its clouds' shadows. */
export class Sky {
  /** @type {Mesh<BufferGeometry, ShaderMaterial>} */
  #backdrop;
  #unproject = new Matrix4();
  /** @type {Uniforms} */
  #uniforms;
  #passes;
  #shared;
  /** @type {{air: Air, setting: Setting} | undefined} */
  #now;

  /** @param {Shared} shared */
  constructor(shared) {
    this.#shared = shared;
    const uniforms = { noiseMap: shared.uniforms.noiseMap, frame: { value: null }, horizon: { value: [0, 0, 0, 0] } };
    this.#uniforms = uniforms;
    this.#passes = {
      billows: new TablePass("billows", uniforms, skyFiles),
      field: new TablePass("cloud field", uniforms, skyFiles),
      shadows: new TablePass("cloud shadows", uniforms, skyFiles),
      table: new TablePass("sky table", uniforms, skyFiles),
      probe: new TablePass("light probe", uniforms, skyFiles),
      clouds: new TablePass("clouds", uniforms, skyFiles),
    };
    shared.uniforms.squallCloudShadows = this.#uniforms.cloudShadows;
    shared.uniforms.squallCloudLayer = { value: { spot: [0, 0], slip: [0, 0], progress: 0, size: 1, height: 1, clearance: 1 } };
    shared.uniforms.squallCloudShade = { value: noShade };

    const [vertexShader, fragmentShader] = ["three/sky.vert", "three/sky.frag"].map((name) => shaderSource(skyFiles, name, []));
    const material = new ShaderMaterial({ vertexShader, fragmentShader, uniforms, glslVersion: GLSL3, depthTest: false, depthWrite: false });
    this.#backdrop = Object.assign(new Mesh(new BufferGeometry(), material), { name: "sky", frustumCulled: false, visible: false, renderOrder: order.sky, raycast() {} });
    this.#backdrop.geometry.setDrawRange(0, 3);
    shared.object.add(this.#backdrop);
  }

  /** @type {(air: Air, setting: Setting) => void} */
  update(air, setting) {
    this.#backdrop.visible = setting.sky;
    this.#uniforms.horizon.value = setting.horizon ? [...setting.horizon, 1] : [0, 0, 0, 0];
    this.#shared.uniforms.squallCloudShade.value = noShade;
    this.#now = setting.sky || setting.cloudShadows ? { air, setting } : undefined;
  }

  /**
   * Draws the textures that a render from this camera will read.
   * @type {(renderer: WebGLRenderer, camera: Camera) => void}
   */
  prepare(renderer, camera) {
    if (!this.#now) return;
    const { air, setting } = this.#now;
    const { width, height } = renderer.getCurrentViewport(viewport);
    const values = skyValues(air, setting);
    values.set({ eye: eye.setFromMatrixPosition(camera.matrixWorld).toArray(), halfHeight: 1 / camera.projectionMatrix.elements[5] });
    values.set({ size: [width, height], resolution: [width, height], rest: 0 });
    values.set({ cloudShrink: Math.max(1, values.number("cloudShrink") / finer, height / mostCloudRows) });

    const { billows, field, shadows, table, probe, clouds } = this.#passes;
    billows.run(renderer, values, []);
    field.run(renderer, values, []);
    if (setting.cloudShadows && values.holds("cloudsCastShadows")) {
      shadows.run(renderer, values, values.eval("cloudShift"));
      this.#shared.uniforms.squallCloudLayer.value = struct(values, layerMembers);
      this.#shared.uniforms.squallCloudShade.value = struct(values, shadeMembers);
    }
    if (!setting.sky) return;
    const members = frameMembers.map((name) => [name, uniformValue(values.eval(name))]);
    const unproject = this.#unproject.extractRotation(camera.matrixWorld).multiply(camera.projectionMatrixInverse);
    this.#uniforms.frame.value = { ...Object.fromEntries(members), unproject };
    table.run(renderer, values, values.eval("skyHaze"));
    probe.run(renderer, values);
    clouds.run(renderer, values);
  }

  /** Call it once the textures have been lost. */
  forget() {
    for (const pass of Object.values(this.#passes)) pass.forget();
  }

  dispose() {
    for (const pass of Object.values(this.#passes)) pass.dispose();
  }
}

/**
 * The picture's formulas, with all the inputs that the sky needs but the camera's.
 * @type {(air: Air, setting: Setting) => Values}
 */
function skyValues(air, { sky, toKey, horizon, flash, ground }) {
  const values = airValues(air);
  setDaylight(values, air);
  setClouds(values, air);
  values.set({ boltFoot: flash.slice(0, 3), openFlash: flash[3], flashShare: 1, ground: [ground.wetness, ground.puddles, ground.snow] });
  // The weather is the camera's all the way to the horizon.
  values.set({ varies: false, banks: false, storms: false, aboveStorms: false, weakestTint: 1 });
  // A game's fog has one colour all round, so the sky fades into it over a wider band.
  values.set({ fogBase: 0, distanceHaze: air.look.skyHaze + (horizon ? 1 : 0) });
  // Under a game's own sky, the shadows follow its own sun.
  if (!sky) values.set({ keyBody: toKey });
  return values;
}
