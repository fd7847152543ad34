// Dragging with a mouse, pen or finger. A press that does not travel is left to be a click.

import { drawRow } from "../../cards/cards.js";

const LEAST_TRAVEL = 10;

function makeGhost(cards, width) {
  const ghost = drawRow(cards);
  ghost.classList.add("drag-ghost");
  ghost.setAttribute("aria-hidden", "true");
  ghost.style.setProperty("--card-width", `${width}px`);
  document.body.append(ghost);
  return ghost;
}

/** A drag that ends where it began would otherwise also count as a click. */
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

/**
 * Follows the pointer that went down in `press`. `cards()` are drawn under it; `over(node)` hears what it
 * passes, `drop(node)` where it is let go, and `end()` that the drag is over, however it ended.
 */
export function followDrag(press, { width, cards, over = () => {}, drop, end = () => {} }) {
  if (!press.isPrimary || press.button !== 0) return;
  const listening = new AbortController();
  const listen = (name, listener) =>
    addEventListener(name, (event) => event.pointerId === press.pointerId && listener(event), {
      signal: listening.signal,
    });
  const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY) ?? document.body;
  let ghost = null;

  const finish = () => {
    listening.abort();
    ghost?.remove();
    end();
  };
  listen("pointermove", (event) => {
    if (!ghost && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < LEAST_TRAVEL)
      return;
    over(under(event));
    if (ghost?.children.length !== cards().length) {
      ghost?.remove();
      ghost = makeGhost(cards(), width);
    }
    ghost.style.translate = `${event.clientX - ghost.offsetWidth / 2}px ${event.clientY - ghost.offsetHeight * 0.8}px`;
  });
  listen("pointercancel", finish);
  listen("pointerup", (event) => {
    finish();
    if (!ghost) return;
    swallowClick();
    drop(under(event));
  });
}
