import { Key } from "./cache.js";
import { blur } from "./post.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { State } from "./gpu/texture.js" */
/** @import { Meshes } from "./meshes.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Targets } from "./targets.js" */

/** @type {State} For premultiplied things that hide behind solid ones. */
export const seeThrough = { depth: "LEQUAL", blend: true };

/** Draws the scene. Solid surfaces go to the geometry buffer, which is kept while the camera is still, and are lit from there. */
export class SurfacePass {
  #key = new Key();

  /** @param {Device} device */
  constructor(device) {
    this.device = device;
  }

  /** @type {(shot: Shot, targets: Targets, meshes: Meshes) => void} */
  drawSolid(shot, targets, meshes) {
    const { device } = this, { nightGlow, detail, defines } = shot, transform = shot.uniforms.viewProjection;
    if (this.#key.changed(meshes, targets, nightGlow, ...transform)) {
      targets.geometry.clearDepth();
      device.gl.clearBufferuiv(device.gl.COLOR, 0, [0, 0, 0, 0]);
      meshes.draw(meshes.solid, { fragment: "geometry.frag", transform, nightGlow, state: { depth: "LESS", depthWrite: true, cull: true } });
      if (detail.ssao) {
        targets.ssao[0].begin();
        device.fill("ssao.frag", [defines.quality]);
        blur(device, targets.ssao, 0.8);
      }
    }
    if (shot.wet) {
      targets.reflections.begin();
      device.gl.clearBufferfv(device.gl.COLOR, 0, [0, 0, 0, 0]);
      device.use("horizon.vert", "reflections.frag", [defines.quality, "BELOW_HORIZON"]);
      device.drawVertices(3);
    }
    targets.hdr.begin({ depth: "GREATER" });
    device.fill("solid.frag", [...shot.surfaceDefines, detail.ssao && "SSAO", shot.wet && "REFLECTIONS"]);
  }

  /** @type {(shot: Shot, targets: Targets, meshes: Meshes) => void} */
  drawBlended(shot, targets, meshes) {
    targets.hdr.begin();
    meshes.draw(meshes.blendedFarToNear(shot.eye), {
      fragment: "blended.frag", defines: shot.surfaceDefines, transform: shot.uniforms.viewProjection, nightGlow: shot.nightGlow, state: { ...seeThrough, cull: true },
    });
  }
}
