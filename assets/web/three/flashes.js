import { lightningOf } from "../viewport/air.js";

/** @import { Air } from "../viewport/air.js" */

const quietMilliseconds = 1000;

/**
 * A game's clock may race, jump or run backwards whatever speed it has declared. So a strike, which has two
 * peaks at most, shows only if a real second has passed since the last one began and since time last went back.
 */
export class FlashLimit {
  #quietUntil = -Infinity;
  #time = -Infinity;
  /** @type {{seed: number, shown: boolean} | undefined} */
  #strike;

  /** @param {Air} air */
  lightning(air) {
    const now = performance.now();
    const lightning = lightningOf(air);
    if (air.time < this.#time) {
      this.#quietUntil = now + quietMilliseconds;
      this.#strike = undefined;
    }
    this.#time = air.time;
    if (lightning && lightning.strike.seed !== this.#strike?.seed) {
      this.#strike = { seed: lightning.strike.seed, shown: now >= this.#quietUntil };
      if (this.#strike.shown) this.#quietUntil = now + quietMilliseconds;
    }
    return this.#strike?.shown ? lightning : undefined;
  }
}
