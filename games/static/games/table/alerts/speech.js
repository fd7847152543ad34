// What a screen reader is told.

import { fill } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { cardName } from "../../cards/cards.js";
import { cardCount, contractWords, listOf, meldName } from "../position/words.js";

const KEPT = 5;

export function announce(text) {
  if (!text) return;
  const log = document.getElementById("table-speech");
  log.append(el("p", {}, text));
  if (log.children.length > KEPT) log.firstChild.remove();
}

export function describePosition({ seats, seat }, view) {
  if (!view) return gettext("Shuffling the cards…");
  const player = ({ name }, number) =>
    fill(
      view.opened[number]
        ? gettext("%(name)s has %(cards)s, and has opened.")
        : gettext("%(name)s has %(cards)s."),
      {
        name,
        cards: cardCount(view.hand_sizes[number]),
      },
    );
  const score = { we: view.totals[seat % 2], they: view.totals[1 - (seat % 2)] };
  return [
    fill(gettext("The contract is %(contract)s."), { contract: contractWords(view.contract) }),
    view.upcard ? fill(gettext("The upcard is the %(card)s."), { card: cardName(view.upcard) }) : "",
    fill(gettext("You hold %(cards)s."), { cards: listOf(view.hand.map(cardName)) }),
    ...view.melds.map((meld) => `${meldName(meld)}.`),
    ...seats.map(player),
    fill(gettext("We have %(we)s points, and they have %(they)s."), score),
  ].join(" ");
}
