// The buttons under the felt. Each keeps its place all through a phase, and says why when it cannot be used.

import { drawCard } from "../../cards/cards.js";
import { fill } from "../../../site/direction.js";
import { kindOf } from "./moves.js";
import { settle } from "./settle.js";

export const control = (name) => document.querySelector(`[data-control="${name}"]`);

/** The controls to show, each with whether it can be used. */
function offered(state, turn) {
  if (state.status === "finished") return { result: true };
  if (state.seats[state.seat].stand_in) return { resume: true };
  if (state.pause) return { result: true };
  const mayDraw = (kind) => turn.phase === "draw" && turn.allows({ kind });
  if (turn.phase !== "play") return { take: mayDraw("take"), push: mayDraw("push") };

  const can = (kind) => turn.options.some((option) => kindOf(option, turn.swap) === kind);
  const always = {
    undo: Boolean(turn.swap || turn.staged.length),
    meld: can("meld"),
    discard: can("discard"),
  };
  if (turn.view.opened[state.seat]) return { ...always, layoff: can("layoff"), swap: can("swap") };
  const suggested = !turn.selected.length && Boolean(turn.answer?.opening?.suggestion);
  return { ...always, open: can("open") || suggested };
}

function describeDraws({ view, seat, seats }, turn) {
  const upcard = turn.phase === "draw" ? [drawCard(view.upcard)] : [];
  control("take")
    .querySelector(".control-card")
    .replaceChildren(...upcard);
  const name = seats[(seat + 1) % 4].name;
  control("push").querySelector("span").textContent = fill(gettext("Push to %(name)s"), { name });
}

export function drawControls(node, state, turn) {
  const held = ({ dataset }) => state.paused && !["resume", "result", "undo"].includes(dataset.control);
  const usable = offered(state, turn);
  for (const button of node.querySelectorAll("[data-control]")) {
    const shown = button.dataset.control in usable;
    if (shown && button.hidden) settle(button);
    button.hidden = !shown;
    button.setAttribute("aria-disabled", !usable[button.dataset.control] || turn.busy || held(button));
  }
  describeDraws(state, turn);
}
