// Follows a Squall room: which release is current, and what time it is. The weather itself is
// worked out by squall.js, which must lie beside squall-room.js.

import type { Package, Query, Sample } from "./squall.js";

/**
 * Joins the room at a URL, and resolves once it has the room's world and time. From then on it
 * reconnects by itself. If the URL is a plain published package, its world never changes and
 * local wall time serves.
 */
export function joinRoom(url: string | URL): Promise<Room>;

/** Fires "change" when `world` has been replaced. */
export interface Room extends EventTarget {
  /** The current release, with the director's cues and the live observations. */
  readonly world: Package;
  /** The id of the current release. It is empty for a plain package. */
  readonly release: string;
  readonly clock: RoomClock;
  /** Why the room cannot be followed just now, if it cannot. */
  readonly problem: Error | undefined;
  /** The world that is fading out, for about a second and a half after a change of release or of observations. */
  readonly previous: Package | undefined;
  /** The weight of `world` against `previous`, from 0 to 1. Use it to cross-fade volumes and emitters. */
  fade(time: number): number;
  /**
   * Like `world.sampler(place).at(time, query, into)`, but `conditions`, `look` and `ground` glide
   * through a change-over. Take the time from `clock.now()`, once for each frame.
   */
  sample(place: string | undefined, time: number, query?: Query, into?: Sample): Sample;
  /** Leaves the room. Its clock then holds. */
  close(): void;
}

/**
 * A viewer's clock. It runs on from the last message for at most one second, then holds, and
 * never runs backwards. Until it has heard from a room it gives local wall time.
 */
export class RoomClock {
  /** The time, in UTC seconds. */
  now(): number;
  readonly status: "local" | "running" | "held";
  /** Takes a clock message. Returns false if it is from an older authority than one already heard. */
  receive(authority: number, time: number): boolean;
  /** The last message as plain data, to hand on to a Web Worker, say. There is none while the clock is local. */
  reading(): ClockReading | undefined;
  /** Follows a reading of another clock. It holds at the same deadline, however late the reading arrives. */
  follow(reading: ClockReading): boolean;
}

export interface ClockReading {
  authority: number;
  /** The room's time at the instant `at`, which is (performance.timeOrigin + performance.now()) / 1000. */
  time: number;
  at: number;
  /** The room's time at which the clock holds. */
  deadline: number;
}
