import { fold } from "./fold.js";
import { builtIns } from "./tables.js";

/**
 * Writes a preset's name for people, in lower case: "rain_light" is "light rain".
 * @type {(name: string) => string}
 */
const presetTitle = (name) => name.replace(/^([^_]*)_(light|heavy)$/, "$2 $1").replaceAll("_", " ");

/**
 * Returns the name of the preset that someone has typed, by its name or else its title, among the built-ins and a world's own.
 * @type {(own: object, typed: string) => string | undefined}
 */
export function presetName(own, typed) {
  const folded = fold(typed);
  if (Object.hasOwn(own, folded) || Object.hasOwn(builtIns, folded)) return folded;
  return [...Object.keys(builtIns), ...Object.keys(own).sort()].find((name) => fold(presetTitle(name)) === folded);
}

/**
 * Returns the index of a name, in any letter case, or -1.
 * @type {(names: readonly string[], name: string) => number}
 */
export function findName(names, name) {
  const exact = names.indexOf(name);
  return exact >= 0 ? exact : names.findIndex((other) => fold(other) === fold(name));
}

/** @type {(place: import("../squall.js").Place, id: string) => import("../squall.js").Clip | undefined} */
export const findClip = (place, id) => place.clips.find((clip) => fold(clip.id) === fold(id));
