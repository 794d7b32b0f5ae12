import { Camera } from "../viewport/camera.js";
import { degree } from "../weather/maths.js";
import { listenForOrbit } from "./orbit.js";
import { Playhead } from "./playhead.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { loadStage } from "./stage.js";

/** @import { Room } from "../squall-room.js" */
/** @import { Frame } from "../viewport/shot.js" */
/** @import { Stage } from "./stage.js" */

/** Under reduced motion only the light changes, and it is drawn this many milliseconds apart. */
const calmInterval = 500;

/** Shows a place of a room or a package. It fires "draw" after each picture, and "error" with what has gone wrong. */
export class Player extends EventTarget {
  /** @type {Frame | undefined} What was last drawn. */
  frame;
  flashes = true;
  /** @type {Speaker | undefined} */
  speaker;
  camera = new Camera([0, 0, 1], [0, 0, 0]);
  reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Stage | undefined} */
  #stage;
  #wanted = "";
  #loads = 0;
  #stale = true;
  #drawnAt = { last: -Infinity, justNow: false };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Room} room
   */
  constructor(canvas, room) {
    super();
    this.room = room;
    this.playhead = new Playhead(room.clock);
    this.screen = new Screen(canvas, () => this.invalidate());
    listenForOrbit(canvas, (change) => this.#move(change(this.camera)));
    this.reducedMotion.addEventListener("change", () => this.invalidate());
    room.addEventListener("change", () => this.goTo(this.#wanted).catch((error) => this.fail(error)));
    // A hidden page gets no frames, and would drone on in weather that has passed.
    document.addEventListener("visibilitychange", () => this.speaker?.pause(document.hidden));
  }

  /** The id of the place on show. */
  get place() {
    return this.#stage?.place;
  }

  /**
   * Shows a place once its files have loaded, or the first if the world has no such place.
   * @param {string} [place]
   */
  async goTo(place = "") {
    const { world } = this.room, load = ++this.#loads;
    this.#wanted = world.places.includes(place) ? place : world.places[0];
    const stage = await loadStage(world, this.#wanted, this.#stage), last = this.#stage;
    if (load !== this.#loads) return;
    this.#stage = stage;
    if (stage.place !== last?.place) this.playhead.jumped();
    if (stage.key !== last?.key) this.resetView();
    this.invalidate();
  }

  resetView() {
    if (this.#stage) this.camera = new Camera(this.#stage.scene.view.eye, this.#stage.scene.view.target);
    this.invalidate();
  }

  toggleSound() {
    this.speaker?.close();
    this.speaker = this.speaker ? undefined : new Speaker((error) => this.fail(error));
  }

  invalidate() {
    this.#stale = true;
  }

  /** @param {unknown} error */
  fail(error) {
    this.dispatchEvent(new ErrorEvent("error", { error }));
  }

  /** Draws from now on, whenever there is something new to show. It stops at a failure, which would only repeat. */
  run() {
    requestAnimationFrame((now) => {
      const moving = this.playhead.playing && (!this.reducedMotion.matches || now - this.#drawnAt.last >= calmInterval);
      const due = this.#stale || moving;
      if (due && this.#drawnAt.justNow) this.screen.pace(now - this.#drawnAt.last);
      this.#drawnAt = { last: due ? now : this.#drawnAt.last, justNow: due };
      try {
        if (due) this.draw();
        this.run();
      } catch (error) {
        this.fail(error);
      }
    });
  }

  draw() {
    const { room, playhead, screen } = this, stage = this.#stage;
    if (!stage || !room.world.places.includes(stage.place)) return; // its successor is loading
    const { place, scene, atlas } = stage, time = playhead.now(), { size, quality } = screen, query = { point: this.camera.eye };
    // A change-over belongs to the room's time, and would never end in another.
    const weather = room.world.sampler(place), previous = playhead.following ? room.previous : undefined;
    const frame = (this.frame = {
      scene, atlas, weather, time, size, quality, speed: playhead.speed, flashes: this.flashes, reducedMotion: this.reducedMotion.matches,
      sample: previous ? room.sample(place, time, query) : weather.at(time, query),
      leaving: previous?.places.includes(place) ? { weather: previous.sampler(place), presence: 1 - room.fade(time) } : undefined,
      camera: fitted(this.camera, size[0] / size[1]),
    });
    this.#stale = false;
    screen.draw(frame);
    this.speaker?.hear(room.world, frame);
    this.dispatchEvent(new Event("draw"));
  }

  /**
   * The eye stays above the ground, from beneath which there is nothing to see.
   * @param {Camera} camera
   */
  #move({ eye: [x, y, z], target }) {
    const lowest = Math.min(this.camera.eye[1], (this.#stage?.scene.framing.min[1] ?? -Infinity) + 0.5);
    this.camera = new Camera([x, Math.max(y, lowest), z], target);
    this.invalidate();
  }
}

/**
 * An upright screen gets a taller view, instead of a narrow slice.
 * @type {(camera: Camera, aspect: number) => Camera}
 */
function fitted(camera, aspect) {
  return aspect >= 1 ? camera : new Camera(camera.eye, camera.target, Math.min(80, (2 * Math.atan(camera.halfHeight / aspect ** 0.8)) / degree));
}
