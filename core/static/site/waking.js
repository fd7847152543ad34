// Tells when this page may have missed something. After that, a socket can look open and be dead.

const LOOK_EVERY_MS = 1000;
const SLEEP_MS = 10000;

const listeners = new Set();
let lookedAt = Date.now();
let telling = null;

/** Calls `listener` when the page is seen again, or is back on a network. Returns a function that stops that. */
export function onWaking(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function wake() {
  lookedAt = Date.now();
  // One waking fires several events.
  clearTimeout(telling);
  telling = setTimeout(() => listeners.forEach((listener) => listener()), 0);
}

document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("online", wake);
// A laptop whose lid was shut may fire nothing, but its clock has jumped. A hidden tab's timers are merely slow.
setInterval(() => {
  if (!document.hidden && Date.now() - lookedAt > SLEEP_MS) wake();
  lookedAt = Date.now();
}, LOOK_EVERY_MS);
