// The sentence that tells a player what to do next.

import { fill } from "../../../site/direction.js";
import { cardName } from "../../cards/cards.js";
import { waitsForSandbox } from "../panels/sandbox-sign.js";
import { contractWords } from "../position/words.js";

function whileOpening({ melds, needs, suggestion }, turn) {
  const contract = contractWords(needs);
  if (melds.length) return fill(gettext("To open you still need %(contract)s."), { contract });
  if (suggestion && !turn.selected.length)
    return gettext("You can open! Press Open, or select your own melds.");
  return fill(gettext("Open with %(contract)s, or discard."), { contract });
}

function whilePlaying(turn) {
  const { answer, swap, selected, options } = turn;
  if (swap) {
    const text = options.some(({ then }) => then.meld)
      ? gettext("Where does the %(wild)s go? Choose a marked meld, or press Meld for a new one.")
      : gettext("Where does the %(wild)s go? Choose a marked meld.");
    return fill(text, { wild: cardName(swap.wild) });
  }
  if (!answer) return gettext("Play to the table, or discard.");
  if (selected.length > 2 && answer.why) return answer.why;
  if (options.some(({ kind }) => kind === "open")) return gettext("That is the contract. Press Open.");
  if (options.some(({ kind }) => kind === "meld")) return gettext("That is a meld. Press Meld to lay it.");
  if (answer.opening) return whileOpening(answer.opening, turn);
  if (options.some(({ kind }) => kind !== "discard")) return gettext("Choose a marked meld to play there.");
  if (selected.length === 1)
    return gettext("Press Discard to end your turn, or select more cards for a meld.");
  if (turn.staged.length) return gettext("Play on, or discard to end your turn. Until then you can undo.");
  return gettext("Select cards to play, or one to discard.");
}

/** What is going on, for someone whose turn it is not. */
export function waitingPrompt(state) {
  const { status, view, seats, pause } = state;
  if (status === "finished") return gettext("The match is over.");
  if (!view) return gettext("Shuffling the cards…");
  if (pause || view.turn === null) return gettext("The deal is over.");
  if (waitsForSandbox(state)) return gettext("Waiting for room for the bots…");
  return fill(gettext("%(name)s is playing…"), { name: seats[view.turn].name });
}

const STAND_IN = () => ({
  timeout: gettext("Your time ran out, so a bot is playing for you."),
  absent: gettext("A bot played for you while you were away."),
  left: gettext("You left the table, so a bot is playing for you."),
});

export function promptFor(state, turn) {
  if (state.paused) return gettext("The director has paused play.");
  const standIn = state.seats[state.seat].stand_in;
  if (standIn && state.status === "playing") return STAND_IN()[standIn];
  if (turn.phase === "draw") return gettext("Your turn: take the upcard, or push.");
  return turn.phase === "play" ? whilePlaying(turn) : waitingPrompt(state);
}
