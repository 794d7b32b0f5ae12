// The Go package viewport in WebGL2, a module for each of its files, over the same shaders. The reasons
// behind its numbers are given there.

import { Key } from "./cache.js";
import { EmitterPass } from "./emitters.js";
import { FallPass } from "./fall.js";
import { Device } from "./gpu/device.js";
import { Texture } from "./gpu/texture.js";
import { LightningPass } from "./lightning.js";
import { Meshes } from "./meshes.js";
import { OcclusionPass } from "./occlusion.js";
import { finish } from "./post.js";
import { ShadowPass } from "./shadow.js";
import { shelterBlock, stackGrids } from "./shelter.js";
import { Shot } from "./shot.js";
import { SkyPass } from "./sky.js";
import { SurfacePass } from "./surface.js";
import { Targets } from "./targets.js";

/** @import { Frame } from "./shot.js" */

/** Holds what the passes keep between frames. All of it is cache, so a lost context needs only a new painter. */
export class Painter {
  #device;
  #passes;
  #keys = { targets: new Key(), shelter: new Key() };
  /** @type {Targets | undefined} */
  #targets;
  /** @type {Meshes | undefined} */
  #meshes;
  #grids = stackGrids();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const device = (this.#device = new Device(gl));
    this.#passes = {
      occlusion: new OcclusionPass(device), shadow: new ShadowPass(device), sky: new SkyPass(device), surfaces: new SurfacePass(device),
      lightning: new LightningPass(device), emitters: new EmitterPass(device), fall: new FallPass(device),
    };
  }

  /**
   * Runs the passes in order, and shows the result on the canvas.
   * @param {Frame} frame
   */
  paint(frame) {
    const device = this.#device, shot = new Shot(frame), { shadow, sky, surfaces, lightning, emitters, fall } = this.#passes;
    device.setBlock("Frame", shot.uniforms);
    device.setBlock("Lamps", { lamps: shot.lamps });
    device.setBlock("Footprints", { footprints: shot.footprints });
    const targets = this.#fitTargets(shot), meshes = this.#loadScene(shot);
    this.#prepareShelter(shot);
    shadow.draw(shot, meshes);
    sky.prepare(shot, targets);

    surfaces.drawSolid(shot, targets, meshes);
    sky.draw(shot, targets);
    surfaces.drawBlended(shot, targets, meshes);
    lightning.draw(shot, targets);
    fall.drawVeil(shot, targets);
    for (const layer of shot.layers) emitters.draw(layer, targets);
    fall.drawDrops(shot, targets);
    finish(device, shot, targets).show();
  }

  /** @param {Shot} shot */
  #fitTargets(shot) {
    if (this.#keys.targets.changed(shot.quality, ...shot.size) || !this.#targets) {
      this.#targets?.free();
      this.#targets = new Targets(this.#device, shot);
    }
    return this.#targets;
  }

  /** @param {Shot} shot */
  #loadScene({ scene }) {
    if (this.#meshes?.scene !== scene) {
      this.#meshes?.free();
      this.#meshes = new Meshes(this.#device, scene);
      this.#passes.occlusion.draw(this.#meshes);
    }
    return this.#meshes;
  }

  /** @param {Shot} shot */
  #prepareShelter(shot) {
    const { gl, shared } = this.#device, { scene, weather } = shot;
    if (this.#keys.shelter.changed(scene, weather.shelter)) {
      this.#grids = stackGrids(weather.shelter, scene.floorHeight);
      shared.shelterHeights?.free();
      shared.shelterHeights = new Texture(gl, this.#grids.size, "R32F", {}, this.#grids.heights);
    }
    this.#device.setBlock("Shelter", shelterBlock(shot, this.#grids));
  }
}
