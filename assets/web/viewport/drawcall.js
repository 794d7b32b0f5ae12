/** @import { Device } from "./gpu/device.js" */
/** @import { Uniforms } from "./gpu/program.js" */
/** @import { Draw } from "./tables.js" */
/** @import { Values } from "./values.js" */

/** A draw with its formulas worked out for one frame. */
export class DrawCall {
  #defines;

  /**
   * @param {Device} device
   * @param {Draw} draw
   * @param {Values} values
   */
  constructor(device, draw, values) {
    this.device = device;
    this.draw = draw;
    this.vertices = values.number(draw.vertices ?? 3);
    const given = (draw.defines ?? []).filter((define) => values.holds(define.when));
    this.#defines = given.map(({ name, value }) => (value === undefined ? name : `${name} ${values.number(value)}`));
    this.uniforms = values.evalEach(draw.uniforms ?? {});
  }

  /**
   * Makes the draw's program current, with any defines and uniforms that a shape adds, and perhaps its own vertex shader.
   * @type {(defines?: string[], uniforms?: Uniforms, vertex?: string) => void}
   */
  use(defines = [], uniforms = {}, vertex = this.draw.vertex ?? "screen.vert") {
    this.device.use(vertex, this.draw.fragment, [...defines, ...this.#defines], { ...this.uniforms, ...uniforms });
  }
}
