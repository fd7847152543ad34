// Counts down the round timer from the seconds that the server gave, so a wrong clock here does no harm.

const seenAt = new WeakMap();

function tick() {
  for (const timer of document.querySelectorAll(".timer")) {
    if (!seenAt.has(timer)) seenAt.set(timer, Date.now());
    const passed = "running" in timer.dataset ? (Date.now() - seenAt.get(timer)) / 1000 : 0;
    const left = Math.max(0, Math.ceil(timer.dataset.seconds - passed));
    timer.textContent = left
      ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`
      : gettext("Time!");
    timer.toggleAttribute("data-over", left === 0);
  }
}

tick();
setInterval(tick, 500);
document.addEventListener("live-update", tick);
