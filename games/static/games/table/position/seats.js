// One seat: who sits there, how many cards they hold, and whether they have opened.

import { el } from "../../../site/dom.js";
import { drawCard, drawRow } from "../../cards/cards.js";
import { drawName, initialOf } from "./names.js";
import { ORDERS } from "./order.js";
import { cardCount } from "./words.js";

const MOST_BACKS = 14;

function avatar(player) {
  if (player.bot || player.stand_in)
    return el("span", { class: "seat-avatar seat-bot", "aria-hidden": "true" });
  return el("span", { class: "seat-avatar", "aria-hidden": "true" }, initialOf(player.name).toUpperCase());
}

function note(player) {
  if (player.stand_in) return el("span", { class: "seat-note" }, gettext("Bot standing in"));
  if (player.disconnected) return el("span", { class: "seat-note" }, gettext("Disconnected"));
  if (!player.bot && player.present === false) return el("span", { class: "seat-note" }, gettext("Away"));
  return player.bot ? el("span", { class: "visually-hidden" }, gettext("Bot")) : "";
}

function facts(view, seat) {
  const size = view.hand_sizes[seat];
  return el(
    "span",
    { class: "seat-facts" },
    el("span", { class: "seat-count", role: "img", "aria-label": cardCount(size) }, String(size)),
    view.opened[seat]
      ? el("span", { class: "seat-opened" }, gettext("Opened"))
      : el("span", { class: "seat-unopened" }, gettext("Not open")),
  );
}

function backs(size) {
  const fan = drawRow(Array.from({ length: Math.min(size, MOST_BACKS) }, () => null));
  return el("span", { class: "seat-backs", "aria-hidden": "true" }, fan);
}

export function drawSeat(node, { view, seat, player, shortName, hand }) {
  node.dataset.seat = seat;
  node.dataset.team = seat % 2;
  node.toggleAttribute("data-turn", view?.turn === seat);
  const plate = el(
    "div",
    { class: "seat-plate" },
    avatar(player),
    drawName("seat-name", player.name, shortName),
    view ? facts(view, seat) : "",
    view?.dealer === seat ? el("span", { class: "seat-dealer" }, gettext("Dealer")) : "",
    view?.turn === seat
      ? el("span", { class: "visually-hidden" }, pgettext("whose turn it is", "To play"))
      : "",
    note(player),
    el("span", { class: "seat-clock", role: "timer" }),
  );
  const cards = hand
    ? el("span", { class: "seat-hand" }, ...[...hand].sort(ORDERS.rank).map((card) => drawCard(card)))
    : backs(view?.hand_sizes[seat] ?? 0);
  node.replaceChildren(plate, cards);
}
