/** Remembers what a cached result was made from. */
export class Key {
  /** @type {unknown[] | undefined} */
  #last;

  /**
   * Stores the new parts, and reports whether any differs from the last.
   * @param {unknown[]} parts
   */
  changed(...parts) {
    const last = this.#last;
    this.#last = parts;
    return parts.length !== last?.length || parts.some((part, i) => part !== last[i]);
  }
}
