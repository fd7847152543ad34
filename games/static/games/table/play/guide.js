// The guided first deal. It teaches the coach's next play, one tap at a time, and offers no other.

import { cardName } from "../../cards/cards.js";
import { fill } from "../../../site/direction.js";
import { pointsOf } from "./pointing.js";

const LESSONS = () => ({
  take: gettext("Every turn starts with a draw. Take the face-up card if it helps you."),
  push: gettext(
    "If the face-up card is no use, push it. It goes to your left with a hidden card, and you draw a new one.",
  ),
  open: gettext("Your first play must be the whole contract: two sets of three."),
  meld: gettext("Once open, you may lay any new set or run."),
  layoff: gettext("Once open, you may add to anyone's meld."),
  swap: gettext("You may swap the real card for a wild on the table, and use the wild elsewhere."),
  discard: gettext("Every turn ends with a discard."),
});
const LAST_TAPS = () => ({
  take: gettext("Press Take."),
  push: gettext("Press Push."),
  open: gettext("Press Open."),
  meld: gettext("Now press Meld."),
  layoff: gettext("Now tap the marked meld."),
  swap: gettext("Now press Swap."),
  discard: gettext("Now press Discard."),
});

/** The cards of `cards` that are left once those of `taken` have been matched with them. */
function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** What an action does, in a form that is the same however its cards are ordered. */
function gist({ type, card, onto, from, meld, melds, then }) {
  const laid = (melds ?? (meld ? [meld] : [])).map((one) => [
    one.kind,
    one.rank,
    one.low,
    [...one.cards].sort(),
  ]);
  return JSON.stringify([type, card, onto, from, laid.sort(), then && gist(then)]);
}

function isTaught({ kind, steps }, action) {
  return steps ? steps.length === 1 && gist(steps[0]) === gist(action) : kind === action.type;
}

/** The next tap towards `action`, as words and as what to point at. */
function nextTap(action, turn) {
  const points = pointsOf(action, Boolean(turn.swap));
  if (turn.swap && action.then) {
    const text = action.then.meld
      ? gettext("The %(wild)s is free, and must be played at once. Press Meld.")
      : gettext("The %(wild)s is free, and must be played at once. Tap the marked meld.");
    return [fill(text, { wild: cardName(turn.swap.wild) }), points];
  }
  const selected = turn.phase === "play" ? turn.cards : [];
  const wrong = without(selected, points.cards);
  if (wrong.length) return [gettext("Tap the marked card again, to put it back."), { cards: wrong }];
  // With nothing selected, Open lays the contract by itself.
  const missing = action.type === "open" && !selected.length ? [] : without(points.cards, selected);
  if (missing.length) {
    const text = ngettext("Tap the marked card.", "Tap all the marked cards.", points.cards.length);
    return [text, { cards: points.cards }];
  }
  return [LAST_TAPS()[action.type], points];
}

/** `redraw()` draws the whole page, which in turn calls the guide. */
export function guide(table, player, redraw) {
  const node = document.getElementById("table-guide");
  const { turn } = player;
  let asked = null;
  let advice = null;

  function show(text, points = {}) {
    if (node.textContent !== text) node.textContent = text;
    player.teach(points);
  }

  async function ask(position) {
    asked = position;
    try {
      const { actions, reason } = await table.post("hint/", { staged: turn.staged });
      if (asked !== position) return;
      advice = { position, action: actions[0], reason };
      redraw();
    } catch {
      // The position moved on, or the line is down. The next drawing asks again.
      asked = null;
    }
  }

  const positionNow = () => JSON.stringify([table.state.seq, turn.staged]);
  const isCurrent = () => advice?.position === positionNow();

  function teach() {
    delete node.dataset.teaches;
    if (table.state.result) return show("");
    if (!turn.phase) return show(gettext("Now the others play. Cards pushed to you are marked as new."));
    if (turn.answer?.opening?.melds.length)
      return show(gettext("Press Undo, and lay both sets together."), { controls: ["undo"] });
    if (!isCurrent()) {
      if (asked !== positionNow()) ask(positionNow());
      return show(node.textContent);
    }
    const { action, reason } = advice;
    const [tap, points] = nextTap(action, turn);
    node.dataset.teaches = action.type;
    return show(turn.swap ? tap : `${LESSONS()[action.type]} ${reason} ${tap}`, points);
  }

  turn.allows = (option) => isCurrent() && isTaught(option, advice.action);
  document.addEventListener("table-drawn", teach);
  table.on("connection", teach);
}
