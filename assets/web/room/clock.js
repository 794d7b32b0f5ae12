// The same clock as Go's weather/clock.

/** @import * as Rooms from "../squall-room.js" */

/** The seconds for which a clock runs on from a message. */
const runOn = 1;
/** A message that is less late than this was delayed on its way. A later one means that the room's time has moved. */
const jitter = 0.5;
/** The most that a delayed message slows the clock, in seconds. It is ample for a fast crystal. */
const slew = 0.002;

/** Seconds on a monotonic clock that a page shares with its workers. */
const monotonic = () => (performance.timeOrigin + performance.now()) / 1000;

/** @implements {Rooms.RoomClock} */
export class RoomClock {
  /** @type {Rooms.ClockReading | undefined} */
  #reading;
  #shown = -Infinity;

  /** @param {Rooms.ClockReading} reading */
  #unbounded({ time, at }) {
    return time + Math.max(0, monotonic() - at);
  }

  now() {
    if (!this.#reading) return Date.now() / 1000;
    return (this.#shown = Math.max(this.#shown, Math.min(this.#unbounded(this.#reading), this.#reading.deadline)));
  }

  get status() {
    if (!this.#reading) return "local";
    const time = this.#unbounded(this.#reading);
    return time < this.#reading.deadline && time > this.#shown - jitter ? "running" : "held";
  }

  /** @type {Rooms.RoomClock["receive"]} */
  receive(authority, time) {
    const at = monotonic();
    const last = this.#reading;
    const late = last ? last.time + (at - last.at) - time : 0;
    return this.follow({ authority, time: late > slew && late < jitter ? time + late - slew : time, at, deadline: time + runOn });
  }

  reading() {
    return this.#reading && { ...this.#reading };
  }

  /** @type {Rooms.RoomClock["follow"]} */
  follow({ authority, time, at, deadline }) {
    const last = this.#reading;
    if (!Number.isFinite(authority + time + at + deadline) || (last && authority < last.authority)) return false;
    if (!last || authority > last.authority || deadline > last.deadline) this.#reading = { authority, time, at, deadline };
    return true;
  }
}
