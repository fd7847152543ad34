// The score pad's page. Every tap is stored at once, so a reload or a sleeping phone loses nothing.
import { pageData } from "../../site/dom.js";
import { Stored } from "../table/storage.js";
import { draw, drawFault } from "./draw.js";
import { Pad } from "./pad.js";

const facts = pageData("pad-facts");
const memory = new Stored("score-pad/1");
const names = document.getElementById("names");
let pad = new Pad(facts, memory.get("match"));
let lastClickMovedOn = false;

const ACTS = {
  out: (side) => pad.wentOut(side ? Number(side) : null),
  tap: (rank) => pad.tap(rank),
  undo: () => pad.undo(),
  back: () => pad.back(),
  cancel: () => pad.cancel(),
  correct: (index) => pad.correct(Number(index)),
  strike: () => confirm(gettext("Take this deal off the sheet?")) && pad.strike(),
  breakTie: () => (pad.match.tieBreak = true),
  rename: () => (pad.match.naming = true),
  again: () => confirm(gettext("Rub out these scores, and start a new match?")) && pad.again(),
};

/** Does `act`, and then stores and shows what came of it. */
function change(act) {
  const placeOf = () => JSON.stringify([pad.step, pad.index, pad.match.draft?.side]);
  const before = placeOf();
  act();
  memory.set("match", pad.match);
  draw(pad);
  lastClickMovedOn = placeOf() !== before;
  if (lastClickMovedOn) {
    document.querySelector("[data-step]:not([hidden]) h2[tabindex]").focus({ preventScroll: true });
    document.getElementById("main").scrollIntoView();
  }
}

document.getElementById("main").addEventListener("click", (event) => {
  // The second half of a double tap must not land on whatever has come under the finger.
  if (event.detail === 2 && lastClickMovedOn) return event.preventDefault();
  const { act, value } = event.target.closest("[data-act]")?.dataset ?? {};
  if (act) change(() => ACTS[act](value));
});

names.addEventListener("input", () => {
  pad.match.names = [...names.elements.seat].map((box) => box.value.trim());
  memory.set("match", pad.match);
});
names.addEventListener("submit", (event) => {
  event.preventDefault();
  change(() => (pad.match.naming = false));
});
names.addEventListener("keydown", (event) => {
  const boxes = [...names.elements.seat];
  const next =
    event.key === "Enter" && boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
document.getElementById("points").addEventListener("input", ({ target }) => {
  change(() => pad.type(Number(target.value.replace(/\D/g, ""))));
});
document.getElementById("count").addEventListener("submit", (event) => {
  event.preventDefault();
  if (pad.isPossible) change(() => pad.save());
  else drawFault(pad);
});

memory.follow(() => {
  pad = new Pad(facts, memory.get("match"));
  draw(pad);
});
draw(pad);
