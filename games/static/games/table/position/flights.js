// Cards seen travelling across the felt. The position is already drawn; this only shows how it came about.

import { drawCard } from "../../cards/cards.js";
import { preferences } from "../storage.js";

const FLIGHT_MS = 650;
const STAGGER_MS = 160;
const MOST_EVENTS = 12;
const MOST_IN_FLIGHT = 3;

function fly(card, from, to, width, delay) {
  const node = drawCard(card);
  node.classList.add("card-in-flight");
  node.setAttribute("aria-hidden", "true");
  node.style.setProperty("--card-width", `${width}px`);
  const middleOf = (place) => {
    const box = place.getBoundingClientRect();
    return `${box.left + (box.width - width) / 2}px ${box.top + (box.height - width * 1.4) / 2}px`;
  };
  const frames = [
    { translate: middleOf(from), opacity: 0 },
    { opacity: 1, offset: 0.05 },
    { translate: middleOf(to), opacity: 1, offset: 0.8 },
    { translate: middleOf(to), opacity: 0 },
  ];
  document.body.append(node);
  const flight = node.animate(frames, { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "both" });
  flight.onfinish = flight.oncancel = () => node.remove();
}

function journeys(event, board, placeOf) {
  switch (event.type) {
    case "take":
      return [[event.card, board.upcard, placeOf(event.seat)]];
    case "push":
      return [
        [event.card, board.upcard, placeOf(event.to)],
        [event.hidden ?? null, board.stock, placeOf(event.to)],
        [event.drawn ?? null, board.stock, placeOf(event.seat)],
      ];
    case "discard":
      return [[event.card, placeOf(event.seat), board.upcard]];
    case "layoff":
    case "swap":
      return [[event.card, placeOf(event.seat), board.meld(event.onto ?? event.from) ?? board.melds]];
    case "open":
    case "meld":
      return (event.melds ?? [event.meld]).map((meld) => [meld.cards[0], placeOf(event.seat), board.melds]);
    default:
      return [];
  }
}

/** The cards of `seat` go to and from `hand`. That player has seen their own plays to the table already. */
export function flyCards(events, board, { seat = null, hand = null } = {}) {
  const still = preferences.get("still") || matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (still || document.hidden || events.length > MOST_EVENTS) return;
  // At a quick table, earlier cards give way to new ones.
  if (document.querySelectorAll(".card-in-flight").length > MOST_IN_FLIGHT) {
    for (const card of document.querySelectorAll(".card-in-flight")) card.remove();
  }
  if (events.some(({ type }) => type === "deal_end" || type === "deal")) return;
  const placeOf = (number) => (number === seat ? hand : board.seat(number));
  events
    .filter((event) => event.seat !== seat || ["take", "push", "discard"].includes(event.type))
    .flatMap((event) => journeys(event, board, placeOf))
    .forEach(([card, from, to], place) => fly(card, from, to, board.stock.offsetWidth, place * STAGGER_MS));
}
