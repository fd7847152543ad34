// Counts down the round timer by the server's clock, so a wrong one here does no harm.

import { serverNow } from "../site/live.js";

const twoDigits = (number) => String(number).padStart(2, "0");

/** "75:00" for a round, and "26:15:00" for a start that is a long way off. */
function clockFace(seconds) {
  const minutes = Math.floor(seconds / 60);
  const front = minutes < 120 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${front}:${twoDigits(seconds % 60)}`;
}

function tick() {
  for (const timer of document.querySelectorAll(".timer")) {
    const { endsAt, seconds } = timer.dataset;
    const left = Math.max(0, Math.ceil(endsAt ? endsAt - serverNow() / 1000 : seconds));
    timer.textContent = left ? clockFace(left) : gettext("Time!");
    timer.toggleAttribute("data-over", left === 0);
  }
}

tick();
setInterval(tick, 500);
document.addEventListener("live-update", tick);
