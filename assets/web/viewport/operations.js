import { fraction, rounded } from "./vector.js";

/** @typedef {(...operands: number[][]) => number[]} Operation */

/** @type {(f: (a: number) => number | boolean) => Operation} */
const unary = (f) => (a) => a.map((number) => Number(f(number)));

/** @type {(f: (a: number, b: number) => number | boolean) => Operation} */
const binary = (f) => (a, b) => {
  const longer = a.length >= b.length ? a : b;
  return longer.map((_, i) => Number(f(a[i % a.length], b[i % b.length])));
};

/** @param {number} a */
const ease = (a) => a * a * (3 - 2 * a);

/** @type {Record<string, Operation>} All that a formula can do, as in operations.go of the Go package picture. */
export const operations = {
  "+": binary((a, b) => a + b),
  "-": binary((a, b) => a - b),
  "*": binary((a, b) => a * b),
  "/": binary((a, b) => a / b),
  "<": binary((a, b) => a < b),
  "<=": binary((a, b) => a <= b),
  ">": binary((a, b) => a > b),
  ">=": binary((a, b) => a >= b),
  "&&": binary((a, b) => a !== 0 && b !== 0),
  "||": binary((a, b) => a !== 0 || b !== 0),

  "unary-": unary((a) => -a),
  "unary!": unary((a) => a === 0),

  min: binary(Math.min),
  max: binary(Math.max),
  pow: binary(Math.pow),
  floor: unary(Math.floor),
  ceil: unary(Math.ceil),
  sqrt: unary(Math.sqrt),
  log2: unary(Math.log2),
  sin: unary(Math.sin),
  fract: unary(fraction),
  rounded: binary(rounded),
  ease: unary((a) => ease(Math.min(Math.max(a, 0), 1))),
  mix: (from, to, [share]) => binary((a, b) => a + (b - a) * share)(from, to),

  vec: (...operands) => operands.flat(),
  pick: ([index], ...choices) => choices[index],
  when: ([condition], a, b) => (condition !== 0 ? a : b),
  length: (a) => [Math.hypot(...a)],
  components: (vector, ...indices) => indices.map(([index]) => vector[index]),
};
