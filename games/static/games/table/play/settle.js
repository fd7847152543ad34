// The second half of a double tap would land on whichever button has taken the first one's place.

const SETTLE_MS = 450;

/** Lets taps pass through a button that has just appeared. The keyboard is not held up. */
export function settle(node) {
  node.style.pointerEvents = "none";
  setTimeout(() => node.style.removeProperty("pointer-events"), SETTLE_MS);
}
