import { Key } from "./cache.js";

/** @import { Device } from "./gpu/device.js" */
/** @import { Shot } from "./shot.js" */
/** @import { Pass } from "./tables.js" */
/** @import { Values } from "./values.js" */

/** Remembers what the result of each cached pass was made from. */
export class PassCache {
  #device;
  /** @type {Map<Pass, string>} */
  #keys = new Map();
  #scene = new Key();
  #setting = new Key();
  // These count the changes of scene and of setting.
  #scenes = 0;
  #settings = 0;

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
  }

  /** @param {Shot} shot */
  beginFrame(shot) {
    if (this.#scene.changed(shot.scene)) this.#scenes++;
    if (this.#setting.changed(...shot.values.setting)) this.#settings++;
  }

  /**
   * Reports whether drawing a pass again would change nothing.
   * @type {(pass: Pass, values: Values) => boolean}
   */
  holds(pass, values) {
    return Boolean(pass.cached) && this.#keys.get(pass) === this.#key(pass, values);
  }

  /**
   * Is called once a pass has been drawn.
   * @type {(pass: Pass, values: Values) => void}
   */
  remember(pass, values) {
    if (pass.cached) this.#keys.set(pass, this.#key(pass, values));
  }

  /**
   * Lists the present state of all that a pass reads and writes.
   * @type {(pass: Pass, values: Values) => string}
   */
  #key({ reads = [], draws }, values) {
    const device = this.#device;
    const key = [];
    for (const name of reads) {
      if (name === "setting") key.push(this.#settings);
      else key.push(values.lookup(name) ?? device.version(name));
    }
    for (const { into, source = "", shape, when, vertices, defines = [], uniforms = {} } of draws) {
      key.push(device.version(into), device.version(source));
      if (shape) key.push(this.#scenes);
      const formulas = [when, vertices, ...defines.flatMap((define) => [define.when, define.value]), ...Object.values(uniforms)];
      for (const formula of formulas) {
        if (formula !== undefined) key.push(values.eval(formula));
      }
    }
    return key.join();
  }
}
