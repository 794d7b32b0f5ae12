import { operations } from "./operations.js";
import { formulas } from "./tables.js";

/** @import { DrivenLook, Vec3 } from "../squall.js" */
/** @import { Formula } from "./tables.js" */

/** @typedef {Record<string, number | boolean | readonly number[]>} Inputs */

const lookPrefix = "look.";

/**
 * Holds a host's inputs, and works out the picture's formulas over them. A named formula is worked
 * out once, when it is first needed, so its inputs must be set by then.
 */
export class Values {
  /** @type {Map<string, number[]>} */
  #inputs = new Map();
  /** @type {Map<string, number[]>} */
  #results = new Map();

  /** @param {Inputs} inputs */
  constructor(inputs = {}) {
    this.set(inputs);
  }

  /** @param {Inputs} inputs */
  set(inputs) {
    for (const [name, value] of Object.entries(inputs)) {
      this.#inputs.set(name, typeof value === "object" ? [...value] : [Number(value)]);
    }
  }

  /** @param {DrivenLook} look */
  setLook(look) {
    for (const [key, value] of Object.entries(look)) {
      if (typeof value === "number") this.#inputs.set(lookPrefix + key, [value]);
      if (Array.isArray(value)) this.#inputs.set(lookPrefix + key, [...value]);
    }
  }

  /**
   * Moves the inputs that setLook has set a share of the way to another look's.
   * @type {(look: DrivenLook, share: number) => void}
   */
  blendLook(look, share) {
    const other = new Values();
    other.setLook(look);
    for (const [name, numbers] of other.#inputs) this.#inputs.set(name, operations.mix(this.eval(name), numbers, [share]));
  }

  /**
   * The input, the formula or the key of the look that has a name, in that order.
   * @type {(name: string) => number[] | undefined}
   */
  lookup(name) {
    const known = this.#inputs.get(name) ?? this.#results.get(name);
    if (known) return known;
    if (!(name in formulas)) return this.#inputs.get(lookPrefix + name);
    const result = this.eval(formulas[name]);
    this.#results.set(name, result);
    return result;
  }

  /**
   * Works out a formula, which may be just a name. The caller must not change the result.
   * @type {(formula: Formula) => number[]}
   */
  eval(formula) {
    if (typeof formula === "number") return [formula];
    if (typeof formula !== "string") {
      const [operation, ...operands] = formula;
      return operations[operation](...operands.map((operand) => this.eval(operand)));
    }
    const numbers = this.lookup(formula);
    if (!numbers) throw new Error(`nothing gives the value ${formula}`);
    return numbers;
  }

  /** @type {(formula: Formula) => number} */
  number(formula) {
    return this.eval(formula)[0];
  }

  /** @type {(formula: Formula) => Vec3} */
  vector(formula) {
    const [x, y, z] = this.eval(formula);
    return [x, y, z];
  }

  /**
   * Reports whether a condition is true. A missing one is.
   * @type {(condition?: Formula) => boolean}
   */
  holds(condition) {
    return condition === undefined || this.number(condition) !== 0;
  }

  /** @type {(named: Record<string, Formula>) => Record<string, number[]>} */
  evalEach(named) {
    return Object.fromEntries(Object.entries(named).map(([name, formula]) => [name, this.eval(formula)]));
  }

  /** The numbers of every input apart from the motion. */
  get setting() {
    return [...this.#inputs].flatMap(([name, numbers]) => (name === "motion" ? [] : numbers));
  }
}

/** The formulas that need no input. */
export const constants = new Values();
