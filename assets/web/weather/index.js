// The entry of squall.js. Each export has the type of its declaration, so tsc holds the two together.

import * as bolt from "./bolt.js";
import * as look from "./look.js";
import * as pack from "./pack.js";
import * as particlePool from "./particle/pool.js";
import * as pool from "./pool.js";
import * as quality from "./quality.js";
import * as read from "./read.js";
import * as shelter from "./shelter.js";
import * as strike from "./strike.js";
import { World } from "./world.js";

/** @import * as Squall from "../squall.js" */

/** @type {typeof Squall.loadWorld} */
export const loadWorld = (document, assets) => World.load(document, assets);
/** @type {typeof Squall.loadPackage} */
export const loadPackage = pack.loadPackage;
/** @type {typeof Squall.driveLook} */
export const driveLook = look.driveLook;
/** @type {typeof Squall.sceneFile} */
export const sceneFile = shelter.sceneFile;
/** @type {typeof Squall.thunderAt} */
export const thunderAt = strike.thunderAt;
/** @type {typeof Squall.boltShape} */
export const boltShape = bolt.boltShape;
/** @type {typeof Squall.budgets} */
export const budgets = quality.budgets;
/** @type {typeof Squall.WorldError} */
export const WorldError = read.WorldError;
/** @type {typeof Squall.DropPool} */
export const DropPool = pool.DropPool;
/** @type {typeof Squall.ParticlePool} */
export const ParticlePool = particlePool.ParticlePool;
