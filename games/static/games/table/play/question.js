// Asks which of several plays is meant, with a picture of each.

import { fill } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { cardName, drawMeld, drawRow } from "../../cards/cards.js";
import { meldName } from "../position/words.js";

const dialog = document.getElementById("table-question");
const KEY_STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const plus = () => el("span", { class: "choice-plus" }, "+");

function laidOff(steps, melds) {
  const cardsAt = (low) => steps.filter(({ end }) => (end === "low") === low).map(({ card }) => card);
  const [below, above] = [cardsAt(true).reverse(), cardsAt(false)];
  return [
    ...(below.length ? [drawRow(below), plus()] : []),
    drawMeld(melds[steps[0].onto]),
    ...(above.length ? [plus(), drawRow(above)] : []),
  ];
}

function picture(option, melds) {
  if (option.kind === "open") return option.melds.map(drawMeld);
  if (option.kind === "layoff") return laidOff(option.steps, melds);
  const play = option.kind === "swap" ? option.then : option;
  return play.meld ? [drawMeld(play.meld)] : laidOff([play], melds);
}

function wildToFree({ from, index, wild }, melds) {
  const drawn = drawMeld(melds[from]);
  drawn.children[index].dataset.freed = "";
  const names = { wild: cardName(wild), meld: meldName(melds[from]) };
  return { cards: [drawn], label: fill(gettext("Swap for the %(wild)s. %(meld)s"), names) };
}

function heading(options) {
  if (options.every(({ kind }) => kind === "meld" || kind === "open")) return gettext("Which do you mean?");
  return gettext("Where should it go?");
}

/** Resolves to the chosen option, or null. `inTwoSteps(option)` is true for a swap whose wild is placed later. */
export function ask(options, { melds, inTwoSteps }) {
  const choice = (option, place) => {
    const { cards, label } = inTwoSteps(option)
      ? wildToFree(option, melds)
      : { cards: picture(option, melds), label: option.label };
    return el(
      "button",
      { class: "choice", value: place, "data-kind": option.kind },
      el("span", { class: "choice-cards", "aria-hidden": "true" }, cards),
      el("span", {}, label),
    );
  };
  dialog.querySelector("h2").textContent = heading(options);
  dialog.querySelector(".choice-list").replaceChildren(...options.map(choice));
  dialog.returnValue = "";
  dialog.showModal();
  dialog.querySelector(".choice").focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(options[dialog.returnValue] ?? null), { once: true });
  });
}

/** The question lapses when the turn does. */
export const withdrawQuestion = () => dialog.close("");

dialog.addEventListener("keydown", (event) => {
  if (!(event.key in KEY_STEPS)) return;
  event.preventDefault();
  const choices = [...dialog.querySelectorAll(".choice")];
  choices.at((choices.indexOf(document.activeElement) + KEY_STEPS[event.key]) % choices.length).focus();
});
