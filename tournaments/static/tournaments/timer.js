// Counts down the round timer by the server's clock, so a wrong one here does no harm.

import { serverNow } from "../site/live.js";

function tick() {
  for (const timer of document.querySelectorAll(".timer")) {
    const { endsAt, seconds } = timer.dataset;
    const left = Math.max(0, Math.ceil(endsAt ? endsAt - serverNow() / 1000 : seconds));
    timer.textContent = left
      ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`
      : gettext("Time!");
    timer.toggleAttribute("data-over", left === 0);
  }
}

tick();
setInterval(tick, 500);
document.addEventListener("live-update", tick);
