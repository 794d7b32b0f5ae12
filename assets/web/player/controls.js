import { qualities } from "../viewport/shot.js";
import { canSound } from "./speaker.js";

/** @import { Package, Sample } from "../squall.js" */
/** @import { Player } from "./player.js" */

/** The scrubber reaches a day each way. It is finest in the middle, where a cycle of seconds can be followed. */
const reach = 86400, curve = 4;

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${id}; publish the package again`);
  return found;
}

/**
 * Writing only what has changed spares the layout, and screen readers.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} name */
const spoken = (name) => name.replace(/^(.+)_(light|heavy)$/, "$2 $1").replaceAll("_", " ");

/** @param {Sample} sample */
function summary({ state, turn, temperature }) {
  const words = turn ? `${spoken(turn.from)}, turning to ${spoken(turn.to)}` : spoken(state);
  return words + (temperature === undefined ? "" : ` · ${String(Math.round(temperature) + 0).replace("-", "−")} °C`);
}

const clockFace = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", second: "2-digit" });
const calendarFace = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/**
 * Joins the page's controls to a player. Whatever comes from the world goes in as text.
 * @param {Player} player
 */
export function connectControls(player) {
  const { playhead, room, screen } = player;
  const places = element("place", HTMLSelectElement), quality = element("quality", HTMLSelectElement);
  const scrubber = element("scrubber", HTMLInputElement), flashes = element("flashes", HTMLInputElement);
  const [play, follow, sound] = ["play", "follow", "sound"].map((id) => element(id, HTMLButtonElement));
  /** @type {(control: HTMLElement, event: string, act: () => void) => void} */
  const on = (control, event, act) => control.addEventListener(event, () => {
    act();
    player.invalidate();
  });

  quality.append(...qualities.map((name) => new Option(name[0].toUpperCase() + name.slice(1), name)));
  quality.value = screen.chosen ?? "";
  flashes.checked = player.flashes;
  on(play, "click", () => playhead.toggle());
  on(follow, "click", () => playhead.follow());
  on(sound, "click", () => player.toggleSound());
  on(scrubber, "input", () => playhead.scrub(reach * Math.sign(scrubber.valueAsNumber) * scrubber.valueAsNumber ** curve));
  on(places, "change", () => player.goTo(places.value).catch((error) => player.fail(error)));
  on(quality, "change", () => (screen.chosen = qualities.find((name) => name === quality.value)));
  on(flashes, "change", () => (player.flashes = flashes.checked));
  on(element("reset", HTMLButtonElement), "click", () => player.resetView());
  screen.canvas.addEventListener("pointerdown", () => (element("more", HTMLDetailsElement).open = false));

  /** @type {Package | undefined} */
  let listed;
  let shownPlace = "";
  player.addEventListener("draw", () => {
    const { frame } = player, { offset, following, playing } = playhead;
    if (!frame) return;
    if (listed !== room.world) {
      showWorld((listed = room.world), places);
      shownPlace = "";
    }
    if (shownPlace !== frame.sample.place) places.value = shownPlace = frame.sample.place;
    const when = (Math.abs(offset) < reach / 4 ? clockFace : calendarFace).format(frame.time * 1000);
    setText("weather", summary(frame.sample));
    setText("time", when);
    setText("status", screen.lost ? "The graphics were interrupted. Waiting for them to return…" : room.clock.status === "held" && room.problem ? "Reconnecting…" : "");
    scrubber.valueAsNumber = Math.sign(offset) * (Math.abs(offset) / reach) ** (1 / curve);
    scrubber.setAttribute("aria-valuetext", following ? "now" : when);
    play.setAttribute("aria-pressed", String(!playing));
    follow.setAttribute("aria-pressed", String(following));
    sound.setAttribute("aria-pressed", String(Boolean(player.speaker)));
    sound.hidden = !canSound(room.world, frame.weather);
    flashes.disabled = frame.reducedMotion;
    flashes.checked = frame.flashes && !frame.reducedMotion;
  });
}

/** @type {(world: Package, places: HTMLSelectElement) => void} */
function showWorld(world, places) {
  document.title = world.name || "Weather";
  setText("name", world.name);
  places.replaceChildren(...world.places.map((id) => new Option(id, id)));
  places.hidden = world.places.length < 2;
  // A provider's credit stays on the picture, as their terms ask. Squall's own waits among the settings.
  for (const [id, own] of /** @type {const} */ ([["credits", false], ["about", true]])) {
    const texts = new Set(world.manifest.credits?.filter(({ subject }) => (subject === "Squall") === own).map((credit) => credit.text));
    element(id, HTMLElement).replaceChildren(...[...texts].map((text) => Object.assign(document.createElement("p"), { textContent: text })));
  }
}
