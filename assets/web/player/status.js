// What the page says about its connection and its downloads.

import { element, sentenceOf, setText } from "./page.js";

/** @import { Player } from "./player.js" */

/** Milliseconds between looks. A paused player draws nothing, so the status cannot wait for a picture. */
const interval = 200;

/** @param {Player} player */
function statusOf({ screen, room, stage, speaker }) {
  if (screen.lost) return "The graphics were interrupted. Waiting for them to return…";
  if (room.problem && room.clock.status === "held") return "Reconnecting…";
  const problem = room.clock.status === "held" ? undefined : (room.problem ?? stage.problem ?? speaker?.problem);
  if (problem) return `${sentenceOf(problem)} Trying again…`;
  return stage.loading ? `Loading ${stage.wanted}…` : "";
}

/** @param {Player} player */
export function connectStatus(player) {
  const follow = element("follow", HTMLButtonElement);
  const show = () => {
    setText("status", statusOf(player));
    const isLive = player.playhead.following && !player.room.problem && !player.stage.problem;
    follow.setAttribute("aria-pressed", String(isLive));
  };
  player.addEventListener("draw", show);
  setInterval(show, interval);
}
