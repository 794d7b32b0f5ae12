// Squall's weather in a three.js scene that is drawn by a WebGLRenderer. It needs squall.js beside it,
// and imports "three", which is yours to supply.

import type { Camera, Material, Object3D, Scene, WebGLRenderer } from "three";
import type { Room } from "./squall-room.js";
import type { Quality, Sample, World } from "./squall.js";

/** Brings the weather of a world, a package or a room to a scene. Nothing changes until the first `update`. */
export function attachWeather(scene: Scene, source: World | Room, options?: WeatherOptions): SceneWeather;

export interface WeatherOptions extends Partial<WeatherSettings> {
  /** Lets the weather raise `toneMappingExposure` as the light fails. */
  renderer?: WebGLRenderer;
  /**
   * What gives cover, and is splashed on. By default it is the package's map of the place's own scene.
   * Give your level instead, without its sky, to have it looked at from above; or false, for nothing.
   */
  shelter?: Object3D | false;
}

/** These may be changed at any time. */
export interface WeatherSettings {
  /** The id of a place. Undefined, which is the default, means the first. */
  place: string | undefined;
  /** The budget of drops and particles. Thick snow, billows and swaying start at "high", which is the default. */
  quality: Quality;
  /** The seconds of weather in a real one, 1 by default. A flash keeps its real length. */
  speed: number;
  /** Set it to false for no lightning. */
  flashes: boolean;
  /** Lets rain and snow land on the camera's lens. It is off by default. */
  lensDrops?: boolean;
  /**
   * From "high" quality, deep snow is a sheet that lies on the exposed meshes of `shelter`, or of the scene if that is no object.
   * It is true by default. Skinned, displaced, cut-out and transparent meshes keep flat snow. Raycasts pass through the sheet.
   */
  thickSnow?: boolean;
  /** Freezes drops, particles and plants, with no lightning. Undefined, which is the default, follows the browser. */
  reducedMotion: boolean | undefined;
  /**
   * Draws Squall's sky behind the scene, and makes the lights and the fog follow the place's daylight.
   * Your own are taken to be those of noon. It is false by default.
   */
  sky: boolean;
  /** Lays the clouds' shadows on the materials that you expose. Undefined, which is the default, follows `sky`. */
  cloudShadows: boolean | undefined;
}

export interface SceneWeather extends WeatherSettings {
  /** Replace it to change worlds, such as with one that has a new cue. */
  source: World | Room;
  /** Holds all that the adapter draws. */
  readonly object: Object3D;
  /**
   * Call it before each render, with a perspective camera. It scales the scene's directional and ambient
   * lights, environment, fog and background. A value that you set in between becomes the one that is scaled.
   * Returns the weather at the camera, in an object that the next call reuses.
   */
  update(time: number, camera: Camera): Sample;
  /**
   * Lets wetness, puddles, snow and cloud shadows fall on a MeshStandardMaterial or a MeshPhysicalMaterial, or on all
   * those under an object. For other materials, use the sample's `ground`.
   * One whose `userData.role` is "foliage" sways too, and "water" gets only waves, ripples and cloud shadows.
   */
  expose(target: Object3D | Material): void;
  /** Looks at the level again, after it has changed. */
  refreshShelter(): void;
  /** Puts the lights, fog, background, exposure and materials back, and frees all that was made. */
  dispose(): void;
}
