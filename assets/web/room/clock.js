// The same clock as Go's weather/clock.

/** @import * as Rooms from "../squall-room.js" */

/** The seconds for which a clock runs on from a message. */
const runOn = 1;
/** The most seconds that the network is taken to delay a message. A later one means that the room's time has changed. */
const jitter = 0.5;
/** The most that a delayed message slows the clock, in seconds. That is enough to correct a machine whose clock runs fast. */
const slew = 0.002;

/** Seconds on a monotonic clock that a page shares with its workers. */
const monotonic = () => (performance.timeOrigin + performance.now()) / 1000;

/** @implements {Rooms.RoomClock} */
export class RoomClock {
  /** @type {Rooms.ClockReading | undefined} */
  #reading;
  #shown = -Infinity;

  /**
   * Returns the room's time now, ignoring the deadline.
   * @param {Rooms.ClockReading} reading
   */
  #extrapolated({ time, at }) {
    return time + Math.max(0, monotonic() - at);
  }

  now() {
    if (!this.#reading) return Date.now() / 1000;
    const time = Math.min(this.#extrapolated(this.#reading), this.#reading.deadline);
    this.#shown = Math.max(this.#shown, time);
    return this.#shown;
  }

  get status() {
    if (!this.#reading) return "local";
    const time = this.#extrapolated(this.#reading);
    return time < this.#reading.deadline && time > this.#shown - jitter ? "running" : "held";
  }

  /** @type {Rooms.RoomClock["receive"]} */
  receive(authority, time) {
    const at = monotonic();
    const last = this.#reading;
    const late = last ? last.time + (at - last.at) - time : 0;
    const next = { authority, time, at, deadline: time + runOn };
    if (late > slew && late < jitter) next.time = time + late - slew;
    return this.follow(next);
  }

  reading() {
    return this.#reading && { ...this.#reading };
  }

  /** @type {Rooms.RoomClock["follow"]} */
  follow({ authority, time, at, deadline }) {
    const last = this.#reading;
    if (!Number.isFinite(authority + time + at + deadline)) return false;
    if (last && authority < last.authority) return false;
    if (!last || authority > last.authority || deadline > last.deadline) this.#reading = { authority, time, at, deadline };
    return true;
  }
}
