import { clamp, maxInstant } from "../weather/maths.js";

/** @import { RoomClock } from "../squall-room.js" */

/** After a jump, flashes wait for this many seconds, so that scrubbing cannot make them come faster than their limit. */
const flashDelay = 1;

/** The time on show: that of the room or the wall, or some other that runs alongside it or stands still. */
export class Playhead {
  #clock;
  #offset = 0;
  /** @type {number | undefined} */
  #held;
  #jumpedAt = -Infinity;

  /** @param {RoomClock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  now() {
    return this.#held ?? this.#clock.now() + this.#offset;
  }

  get playing() {
    return this.#held === undefined;
  }

  get following() {
    return this.playing && this.#offset === 0;
  }

  /** Seconds ahead of the clock. */
  get offset() {
    return this.playing ? this.#offset : this.now() - this.#clock.now();
  }

  /** 1 while time runs, and 0 while it stands still or jumps. */
  get speed() {
    const running = this.playing && this.#clock.status !== "held";
    const sinceJump = performance.now() / 1000 - this.#jumpedAt;
    return running && sinceJump > flashDelay ? 1 : 0;
  }

  /** @param {number} time */
  hold(time) {
    this.#held = clamp(time, -maxInstant, maxInstant);
  }

  toggle() {
    if (this.playing) this.hold(this.now());
    else this.#run(this.offset);
  }

  /** @param {number} offset */
  scrub(offset) {
    if (this.playing) this.#run(offset);
    else this.hold(this.#clock.now() + offset);
  }

  follow() {
    this.#run(0);
  }

  /** Notes that the picture has cut to other weather. */
  jumped() {
    this.#jumpedAt = performance.now() / 1000;
  }

  /** @param {number} offset */
  #run(offset) {
    this.#offset = offset;
    this.#held = undefined;
    this.jumped();
  }
}
