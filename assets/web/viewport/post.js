/** @import { Device } from "./gpu/device.js" */
/** @import { Target } from "./gpu/texture.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Targets } from "./targets.js" */

/**
 * Turns the light in the hdr target into display colours, and returns the target that has them.
 * @type {(device: Device, shot: Shot, targets: Targets) => Target}
 */
export function finish(device, shot, { glow, graded, final }) {
  if (shot.glows) {
    glow[0].begin();
    device.fill("glow.frag", [shot.defines.quality, ...shot.defines.lamps, shot.beams && "BEAMS"]);
    if (shot.drift > 0) {
      glow[0].begin({ blend: true });
      device.fill("drift.frag", [shot.defines.boxes], { strength: shot.drift });
    }
    for (let pass = 1; pass <= shot.detail.glowBlurs; pass++) blur(device, glow, (pass * Math.min(shot.detail.percent, 100)) / 100);
  }
  graded.begin();
  device.fill("grade.frag", [`SAMPLES ${shot.samples}`, shot.glows && "GLOW"]);
  if (String(graded.size) !== String(final.size)) return graded;
  device.shared.source = graded.texture;
  final.begin();
  device.fill("antialias.frag");
  return final;
}

/**
 * Softens the first of a pair of targets, by way of the second.
 * @type {(device: Device, pair: Target[], texels: number) => void}
 */
export function blur(device, pair, texels) {
  const [width, height] = pair[0].size;
  [[texels / width, 0], [0, texels / height]].forEach((stride, from) => {
    device.shared.source = pair[from].texture;
    pair[1 - from].begin();
    device.fill("blur.frag", [], { stride });
  });
}
