// Steps through a finished match. The address keeps the place, so any moment can be linked to.
// Panels beside it hear `replay:shown` on the document, and move it with `replay:go`.

import { namesApart } from "../../site/direction.js";
import { el, pageData } from "../../site/dom.js";
import { Board } from "../table/position/board.js";
import { flyCards } from "../table/position/flights.js";
import { checkProofs } from "./proofs.js";

const STEP_MS = 1100;
const data = pageData("replay-data");
const part = (name) => document.getElementById(`replay-${name}`);
const board = new Board(part("felt"));
const seats = data.names.map((name) => ({ name }));
const frames = data.deals.flatMap((deal, index) =>
  deal.map((frame, action) => ({ ...frame, at: `${index + 1}.${action}` })),
);
let place = 0;
let playing = null;

function show(wanted, { moved = false } = {}) {
  place = Math.max(0, Math.min(wanted, frames.length - 1));
  const { view, hands, events, lines, at } = frames[place];
  const seat = part("seat").value === "all" ? null : Number(part("seat").value);
  const shown = hands.map((hand, number) => (seat === null || seat === number ? hand : null));
  board.draw(view, { seats, hands: shown, bottom: seat ?? data.seat ?? 0 });
  if (moved) flyCards(events, board);
  const mark = document.querySelector(`[data-mark="${at}"] .mark-text`);
  part("line").replaceChildren(
    namesApart(lines.join(" "), seats),
    mark ? el("span", { class: "notice warning" }, mark.textContent) : "",
  );
  part("scrub").value = place;
  part("deal").value = view.deal;
  if (place === frames.length - 1) play(false);
  document.dispatchEvent(new CustomEvent("replay:shown", { detail: { at, place, view } }));
}

function go(wanted, options) {
  show(wanted, options);
  history.replaceState(null, "", `#at=${frames[place].at}&seat=${part("seat").value}`);
}

function play(on) {
  clearInterval(playing);
  playing = on ? setInterval(() => go(place + 1, { moved: true }), STEP_MS) : null;
  part("play").textContent = on ? gettext("Pause") : pgettext("a replay", "Play");
  part("play").setAttribute("aria-pressed", on);
}

/** On a phone the player is taller than the screen, and it is the hand at the bottom that a mark is about. */
function bringIntoView() {
  const fits = part("player").offsetHeight <= innerHeight;
  part("player").scrollIntoView({ block: fits ? "start" : "end" });
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  if (/^[0-3]$/.test(wanted.get("seat"))) part("seat").value = wanted.get("seat");
  show(frames.findIndex(({ at }) => at === wanted.get("at")));
  if (wanted.has("at")) bringIntoView();
}

part("scrub").max = frames.length - 1;
part("scrub").addEventListener("input", () => show(Number(part("scrub").value)));
part("scrub").addEventListener("change", () => go(place));
part("back").addEventListener("click", () => go(place - 1));
part("next").addEventListener("click", () => go(place + 1, { moved: true }));
part("play").addEventListener("click", () => play(playing === null));
part("seat").addEventListener("change", () => go(place));
part("deal").addEventListener("change", () =>
  go(frames.findIndex(({ at }) => at === `${part("deal").value}.0`)),
);
document.addEventListener("keydown", ({ key, target, altKey }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !altKey && !target.matches("input, select, textarea")) go(place + step, { moved: step > 0 });
});
document.addEventListener("replay:go", ({ detail }) => go(frames.findIndex(({ at }) => at === detail.at)));
addEventListener("hashchange", followAddress);
// A link to the moment that is already shown changes no address.
document.addEventListener(
  "click",
  ({ target }) => target.hash === location.hash && target.hash && followAddress(),
);
followAddress();
checkProofs(data);
document.body.toggleAttribute("data-follows-calls", data.in_event && data.seat !== null);
