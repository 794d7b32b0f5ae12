import { countUpTo, lerp } from "../maths.js";

/** @import { Curve, Emitter } from "../../squall.js" */

/** How finely the curves are tabulated. */
export const lifeSteps = 200;
/** An appearance, at one step of life, is size, red, green, blue, alpha and blend. */
export const appearanceSize = 6;

/**
 * Joins the keys with straight lines, and is level beyond them. With no keys it is 1.
 * @type {(curve: Curve, life: number) => number}
 */
function valueAt(curve, life) {
  const after = countUpTo(curve.map((key) => key.at), life);
  const [a, b] = [curve[after - 1], curve[after]];
  if (a && b) return lerp(a.value, b.value, (life - a.at) / (b.at - a.at));
  return (a ?? b)?.value ?? 1;
}

/**
 * The curves at each step of life, with the emitter's own colour multiplied in.
 * @param {Emitter} emitter
 */
export function tabulate({ overLife, color }) {
  const channels = color.map((_, i) => overLife.color.map((stop) => ({ at: stop.at, value: stop.color[i] })));
  const curves = [overLife.size, ...channels, overLife.alpha, overLife.blend];
  const scales = [1, ...color, 1, 1];
  const appearances = new Float32Array(appearanceSize * (lifeSteps + 1));
  for (let step = 0; step <= lifeSteps; step++) {
    for (let i = 0; i < appearanceSize; i++) {
      appearances[appearanceSize * step + i] = valueAt(curves[i], step / lifeSteps) * scales[i];
    }
  }
  return appearances;
}
