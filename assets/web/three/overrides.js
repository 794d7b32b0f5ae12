/**
 * Changes numbers that belong to the game, and can put them back. A number that is not
 * as it was left has been set by the game, and is the new original.
 */
export class Overrides {
  /** @type {Map<object, Map<string, {original: number, written: number, round: number}>>} */
  #owners = new Map();
  #round = 0;

  /** @type {<K extends string>(owner: Record<K, number>, key: K) => number} */
  original(owner, key) {
    const entry = this.#owners.get(owner)?.get(key);
    return entry && Object.is(entry.written, owner[key]) ? entry.original : owner[key];
  }

  /** @type {<K extends string>(owner: Record<K, number>, key: K, change: (original: number) => number) => void} */
  set(owner, key, change) {
    const original = this.original(owner, key);
    const entries = this.#owners.get(owner) ?? new Map();
    owner[key] = change(original);
    entries.set(key, { original, written: owner[key], round: this.#round });
    this.#owners.set(owner, entries);
  }

  /** Puts back whatever has not been set since the last call. */
  endRound() {
    for (const [owner, entries] of this.#owners) {
      const numbers = /** @type {Record<string, number>} */ (owner);
      for (const [key, { round }] of entries) {
        if (round === this.#round) continue;
        numbers[key] = this.original(numbers, key);
        entries.delete(key);
      }
      if (!entries.size) this.#owners.delete(owner);
    }
    this.#round++;
  }
}
