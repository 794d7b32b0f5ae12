// The rules of values and clips that span keys.

import { findClip, findName } from "./names.js";
import { followable } from "./tables.js";

/** @import { Document, Place } from "../squall.js" */

/** @typedef {(path: string, message: string) => void} Fail */

const maxPlayed = 100_000;
const maxPlayedStorms = 1024;

/** @type {(doc: Document, fail: Fail) => void} */
export function checkValues(doc, fail) {
  const names = Object.keys(doc.values);
  names.forEach((name, i) => {
    if (findName([...followable, ...names.slice(0, i)], name) >= 0) fail(`values.${name}`, `"${name}" is already a condition or a value; choose another name`);
  });
  for (const [preset, { values = {} }] of Object.entries(doc.presets)) {
    for (const name of Object.keys(values)) {
      if (findName(names, name) < 0) fail(`presets.${preset}.values.${name}`, `"${name}" is not one of the world's values; declare it in "values"`);
    }
  }
}

/** @type {(place: Place, path: string, fail: Fail) => void} */
export function checkClips(place, path, fail) {
  place.clips.forEach((clip, i) => {
    if (findClip(place, clip.id) !== clip) fail(`${path}.clips[${i}].id`, `"${clip.id}" is already the id of another clip`);
    clip.storms.forEach(({ epochSeconds, path: points, repeatSeconds }, j) => {
      const here = `${path}.clips[${i}].storms[${j}]`;
      if (epochSeconds > clip.length) fail(`${here}.epochSeconds`, `${epochSeconds} is after the end of the clip "${clip.id}"`);
      if (!points.length) fail(`${here}.path`, "is empty; give it at least one point");
      if (repeatSeconds) fail(`${here}.repeatSeconds`, `a storm of the clip "${clip.id}" comes once; remove this`);
    });
    for (const list of /** @type {const} */ (["cues", "strikes", "keys"])) {
      clip[list].forEach(({ at }, j) => {
        const here = `${path}.clips[${i}].${list}[${j}].at`;
        if (at > clip.length) fail(here, `${at} is after the end of the clip "${clip.id}"`);
        if (list === "keys" && j && at <= clip.keys[j - 1].at) fail(here, `${at} is not after the key above it; list the keys of the clip "${clip.id}" in order`);
      });
    }
  });
  checkPlays(place, path, fail);
}

/** @type {(place: Place, path: string, fail: Fail) => void} */
export function checkPlays(place, path, fail) {
  let played = 0;
  let storms = 0;
  place.plays.forEach((play, i) => {
    const clip = findClip(place, play.clip);
    storms += clip?.storms.length ?? 0;
    if (clip) played += clip.cues.length + clip.strikes.length + clip.storms.length + clip.keys.length;
    else fail(`${path}.plays[${i}].clip`, `"${play.clip}" is not a clip of the place "${place.id}"`);
  });
  if (storms > maxPlayedStorms) fail(`${path}.plays`, `together they play ${storms} storms, and the limit is ${maxPlayedStorms}`);
  if (played > maxPlayed) fail(`${path}.plays`, `together they play ${played} cues, strikes, storms and keys, and the limit is ${maxPlayed}`);
}
