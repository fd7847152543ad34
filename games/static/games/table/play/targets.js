// Marks on the felt: where the selection can go, and what is staged but not yet played.

import { kindOf, targetOf } from "./moves.js";

function mark(node, word) {
  if (word) node.dataset.target = word;
  else delete node.dataset.target;
}

function wordFor(options, swapping) {
  if (!options.length) return null;
  return options.every((option) => kindOf(option, swapping) === "swap") ? gettext("Swap") : gettext("Here");
}

/** `played` are the melds as everyone else sees them. */
export function markTargets(board, turn, played) {
  const { options, swap, phase } = turn;
  const offers = (kind) => options.some((option) => kindOf(option, swap) === kind);
  (turn.view?.melds ?? []).forEach((meld, index) => {
    const node = board.meld(index);
    mark(
      node,
      wordFor(
        options.filter((option) => targetOf(option, swap) === index),
        swap,
      ),
    );
    node.toggleAttribute("data-staged", JSON.stringify(meld) !== JSON.stringify(played[index]));
    node.querySelectorAll(".playing-card").forEach((card, place) => {
      card.toggleAttribute("data-freed", swap?.from === index && swap.index === place);
    });
  });
  board.melds.toggleAttribute("data-takes-meld", offers("open") || offers("meld"));
  const mayDraw = (kind) => phase === "draw" && turn.allows({ kind });
  mark(board.stock, mayDraw("push") && gettext("Push"));
  mark(board.upcard, (mayDraw("take") && gettext("Take")) || (offers("discard") && gettext("Discard")));
}

/** On a crowded phone the melds scroll, and a mark out of sight is no help. */
export function revealTarget(board) {
  const box = board.melds.getBoundingClientRect();
  const targets = [...board.melds.querySelectorAll("[data-target]")].map((node) =>
    node.getBoundingClientRect(),
  );
  if (!targets.length || targets.some(({ top, bottom }) => top >= box.top && bottom <= box.bottom)) return;
  board.melds.scrollTop += targets[0].top - box.top - (box.height - targets[0].height) / 2;
}
