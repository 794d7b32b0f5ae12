import { fold } from "./fold.js";
import { budgets } from "./tables.js";

/** @import { Quality } from "../squall.js" */

export { budgets };

/** @param {string} quality */
export function budgetOf(quality = "high") {
  const name = Object.hasOwn(budgets, quality) ? quality : fold(quality);
  if (!Object.hasOwn(budgets, name)) {
    throw new RangeError(`"${quality}" is not a quality; choose one of ${Object.keys(budgets).join(", ")}`);
  }
  return budgets[/** @type {Quality} */ (name)];
}
