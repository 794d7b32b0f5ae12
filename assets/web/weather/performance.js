import { findClip } from "./names.js";

/** @import { Clip, Cue, Place } from "../squall.js" */

/**
 * One play of a clip, in the world's time. `ease` is how long the hand-back after its end takes.
 * @typedef {{clip: Clip, start: number, end: number, ease: number}} Performance
 */

/**
 * A cue in the world's time, and the performance that gave it. The place's own have none.
 * @typedef {Cue & {owner?: Performance}} OwnedCue
 */

/**
 * Returns a place's plays in order of time. One of the place's own cues that hands it back ends the clips that are running.
 * @type {(place: Place) => Performance[]}
 */
export function performances(place) {
  const all = place.plays.map((play) => {
    const clip = /** @type {Clip} */ (findClip(place, play.clip));
    const shown = { clip, start: play.at, end: play.at + clip.length, ease: clip.easeSeconds };
    for (const cue of place.cues) {
      if (cue.target || cue.at <= shown.start || cue.at > shown.end) continue;
      shown.end = cue.at;
      shown.ease = cue.duration;
    }
    return shown;
  });
  return all.sort((a, b) => a.start - b.start);
}

/**
 * Returns a place's own cues and those of its plays, in order of time.
 *
 * The latest cue wins. When a clip lets go while its cue is in force, the place turns to the
 * latest cue that is still held, by itself or by another clip, or else back to its source.
 * @type {(place: Place) => Cue[]}
 */
export function directedCues(place) {
  const directed = [];
  /** @type {OwnedCue[]} */
  let held = [];
  for (const cue of allCues(place)) {
    const inForce = held.length > 0 && held.at(-1)?.owner === cue.owner;
    held = held.filter((other) => other.owner !== cue.owner);
    if (cue.target) held.push(cue);
    else if (!cue.owner) held = [];
    else if (!inForce) continue;
    directed.push({ at: cue.at, target: held.at(-1)?.target ?? "", duration: cue.duration });
  }
  return directed;
}

/**
 * Adds a cue with no target at the end of each performance. At a tie, the place's own come first.
 * @type {(place: Place) => OwnedCue[]}
 */
function allCues(place) {
  /** @type {OwnedCue[]} */
  const all = [...place.cues];
  for (const owner of performances(place)) {
    for (const cue of owner.clip.cues) {
      const at = cue.at + owner.start;
      if (at < owner.end) all.push({ ...cue, at, owner });
    }
    all.push({ at: owner.end, target: "", duration: owner.ease, owner });
  }
  return all.sort((a, b) => a.at - b.at);
}
