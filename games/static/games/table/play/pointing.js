// Makes cards, controls and melds pulse, for a hint or for the guided deal.

import { control } from "./controls.js";

export function point({ cards = [], controls = [], melds = [] }, { hand, board }) {
  const wanted = [...cards];
  // Selected copies come first, so that the pulse does not stay on the twin of a card already chosen.
  const selectedFirst = hand.buttons.sort(
    (a, b) => b.matches("[aria-pressed=true]") - a.matches("[aria-pressed=true]"),
  );
  const buttons = selectedFirst.filter((button) => {
    const place = wanted.indexOf(button.dataset.holds);
    if (place >= 0) wanted.splice(place, 1);
    return place >= 0;
  });
  const usable = controls.map(control).filter((button) => button.matches("[aria-disabled=false]"));
  const pointed = [...buttons, ...usable, ...melds.map((index) => board.meld(index))];
  for (const node of document.querySelectorAll("[data-pointed]")) {
    if (!pointed.includes(node)) delete node.dataset.pointed;
  }
  for (const node of pointed) node?.setAttribute("data-pointed", "");
}

/** What to point at for one of the engine's actions. Once a swap has begun, that is the wild's new place. */
export function pointsOf(action, swapping = false) {
  if (swapping && action.then)
    return { controls: [action.then.type], melds: action.then.meld ? [] : [action.then.onto] };
  const melds = action.melds ?? (action.meld ? [action.meld] : []);
  return {
    controls: [action.type],
    cards: action.card ? [action.card] : melds.flatMap((meld) => meld.cards),
    melds: [action.onto ?? action.from].filter((index) => index !== undefined),
  };
}
