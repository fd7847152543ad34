// The cards in hand: one button each, a single stop for the Tab key.

import { fill } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { cardName, drawCard } from "../../cards/cards.js";
import { cardCount } from "../position/words.js";
import { fitHand } from "./layout.js";

export const idOf = (button) => Number(button.dataset.id);

function label(card, isNew, isPlayable) {
  const notes = [isNew && gettext("new"), isPlayable && gettext("can be played")];
  return [cardName(card), ...notes.filter(Boolean)].join(", ");
}

/** Of two copies of a card, the new one is the later arrival. */
function newIds(entries, newCards) {
  const latestFirst = [...entries].sort((a, b) => b.id - a.id);
  const ids = new Set();
  for (const card of newCards)
    ids.add(latestFirst.find((entry) => entry.card === card && !ids.has(entry.id))?.id);
  return ids;
}

export class Hand {
  #buttons = new Map();
  /** Never shown: the style sheet sizes it as the largest card, and as the most height the hand should take. */
  #gauge = el("span", { class: "hand-gauge" });

  constructor(node) {
    this.node = node;
    node.before(this.#gauge);
    node.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
    addEventListener("resize", () => this.#fit());
  }

  get buttons() {
    return [...this.node.children];
  }

  focus() {
    this.node.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  }

  draw(entries, { selected, newCards, playable }) {
    const focused = this.node.contains(document.activeElement) ? document.activeElement : null;
    const focusedPlace = this.buttons.indexOf(focused);
    const fresh = newIds(entries, newCards);
    this.#place(entries);
    for (const { id, card } of entries) {
      const button = this.#buttons.get(id);
      button.setAttribute("aria-pressed", selected.includes(id));
      button.setAttribute("aria-label", label(card, fresh.has(id), playable.includes(card)));
      button.toggleAttribute("data-new", fresh.has(id));
      button.toggleAttribute("data-playable", playable.includes(card));
    }
    this.node.setAttribute(
      "aria-label",
      fill(gettext("Your hand, %(cards)s"), { cards: cardCount(entries.length) }),
    );
    this.#fit();
    if (!this.node.querySelector("[tabindex='0']")) this.#makeTabStop(this.buttons[0]);
    // The keyboard stays in the hand when its card is moved or played.
    const heir = focused?.isConnected ? focused : this.buttons[Math.min(focusedPlace, entries.length - 1)];
    heir?.focus({ preventScroll: true });
  }

  #place(entries) {
    for (const [id, button] of this.#buttons) {
      if (entries.some((entry) => entry.id === id && entry.card === button.dataset.holds)) continue;
      button.remove();
      this.#buttons.delete(id);
    }
    entries.forEach(({ id, card }, place) => {
      if (!this.#buttons.has(id)) {
        const attributes = {
          type: "button",
          class: "hand-card",
          tabindex: "-1",
          "data-id": id,
          "data-holds": card,
        };
        const mark = el("span", { class: "hand-new" }, gettext("new"));
        this.#buttons.set(id, el("button", attributes, drawCard(card), mark));
      }
      const occupant = this.node.children[place] ?? null;
      if (occupant !== this.#buttons.get(id)) this.node.insertBefore(this.#buttons.get(id), occupant);
    });
  }

  #makeTabStop(stop) {
    for (const button of this.buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  #fit() {
    const room = {
      width: this.node.offsetWidth,
      height: this.#gauge.offsetHeight,
      largest: this.#gauge.offsetWidth,
    };
    const { card, columns, step, rowStep } = fitHand(this.#buttons.size, room);
    this.node.style.setProperty("--card-width", `${card}px`);
    this.node.style.setProperty("--step", `${step}px`);
    this.node.style.setProperty("--row-step", `${rowStep}px`);
    this.node.style.setProperty("--columns", columns);
  }
}
