// The entry of squall-three.js.

import { SceneWeather } from "./weather.js";

/** @import * as Adapter from "../squall-three.js" */

/** @type {typeof Adapter.attachWeather} */
export const attachWeather = (scene, source, options) => new SceneWeather(scene, source, options);
