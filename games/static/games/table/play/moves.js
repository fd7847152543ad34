// What the player can ask for, however it is asked: by button, key, tap or drag.

import { announce } from "../alerts/speech.js";
import { listOf, meldName } from "../position/words.js";
import { ask } from "./question.js";

const NOTHING_SELECTED = () => ({
  open: gettext("Select the cards of the whole contract, or lay its melds one at a time."),
  meld: gettext("Select the cards of one set or run first."),
  layoff: gettext("Select the cards to lay off first."),
  swap: gettext("Select the card that a wild on the table stands for."),
  discard: gettext("Select one card to discard."),
});

const NO_SUCH_PLAY = () => ({
  open: gettext("These cards are not the whole contract."),
  meld: gettext("These cards are not one set or run."),
  layoff: gettext("These cards do not all fit on one meld."),
  swap: gettext("No wild on the table can be swapped for this card."),
  discard: gettext("Finish opening, or undo, before you discard."),
});

const NOT_YET = () => gettext("Not this time. Do as the guide says.");

/** The meld that an option is aimed at: once a swap has begun, that is where its wild goes. */
export function targetOf(option, swapping) {
  if (option.kind === "layoff") return option.onto;
  if (option.kind === "swap") return swapping ? option.then.onto : option.from;
  return undefined;
}

/** The kind of play that an option counts as: once a swap has begun, that is what is done with its wild. */
export const kindOf = (option, swapping) => (swapping ? option.then.type : option.kind);

export class Moves {
  #turn;

  constructor(turn) {
    this.#turn = turn;
  }

  draw(type) {
    const turn = this.#turn;
    if (turn.phase !== "draw")
      turn.refuse(turn.phase ? gettext("You have drawn already.") : gettext("It is not your turn."));
    else if (turn.allows({ kind: type })) turn.commit([{ type }]);
    else turn.refuse(NOT_YET());
  }

  /** Makes the play of this kind that the selection allows. */
  async play(kind) {
    const turn = this.#turn;
    if (!(await this.#mayPlay())) return;
    const options = turn.options.filter((option) => kindOf(option, turn.swap) === kind);
    const suggestion = turn.answer.opening?.suggestion;
    if (options.length) await this.#settleOn(options);
    else if (kind === "open" && suggestion && !turn.selected.length)
      await this.#make({ steps: suggestion, label: listOf(suggestion[0].melds.map(meldName)) });
    else turn.refuse(this.#whyNot(kind));
  }

  async playOn(meld) {
    const turn = this.#turn;
    if (!(await this.#mayPlay())) return;
    const options = turn.options.filter((option) => targetOf(option, turn.swap) === meld);
    if (options.length) await this.#settleOn(options);
    // A crowded table has no bare felt left to put a new meld on.
    else if (turn.answer.opening || turn.options.some((option) => kindOf(option, turn.swap) === "meld"))
      await this.playOnFelt();
    else if (turn.answer.options.some((option) => targetOf(option, turn.swap) === meld))
      turn.refuse(NOT_YET());
    else
      turn.refuse(
        turn.selected.length ? gettext("That does not fit on this meld.") : NOTHING_SELECTED().layoff,
      );
  }

  /** Cards put on the bare felt are a new meld, or the whole contract. */
  async playOnFelt() {
    if (!(await this.#mayPlay())) return;
    await this.play(this.#turn.options.some(({ kind }) => kind === "open") ? "open" : "meld");
  }

  undo() {
    const turn = this.#turn;
    if (turn.busy) return;
    if (turn.swap || turn.staged.length) {
      turn.undo();
      announce(gettext("Undone."));
    } else {
      turn.refuse(gettext("There is nothing to undo."));
    }
  }

  /** A staged play is in no commentary yet, so a screen reader is told of it here. */
  async #make(option) {
    if (!option.commits) announce(option.label);
    await this.#turn.choose(option);
  }

  async #mayPlay() {
    const { phase } = this.#turn;
    if (phase === "play") return this.#turn.settled();
    this.#turn.refuse(phase ? gettext("First take the upcard, or push.") : gettext("It is not your turn."));
    return false;
  }

  #whyNot(kind) {
    const { selected, swap, answer } = this.#turn;
    if (answer.options.some((option) => option.kind === kind && !this.#turn.allows(option))) return NOT_YET();
    if (swap)
      return gettext("The freed wild must go on another meld, or into a new one with cards that you select.");
    if (!selected.length || (kind === "discard" && selected.length > 1)) return NOTHING_SELECTED()[kind];
    return (kind !== "discard" && answer.why) || NO_SUCH_PLAY()[kind];
  }

  async #settleOn(options) {
    const turn = this.#turn;
    const { answer } = turn;
    // A swap of one card is two questions: which wild, and then where it goes.
    const inTwoSteps = (option) => option.kind === "swap" && !turn.swap && turn.selected.length === 1;
    const sameWild = (a, b) => inTwoSteps(a) && inTwoSteps(b) && a.from === b.from && a.index === b.index;
    const choices = options.filter(
      (option, place) => !options.slice(0, place).some((other) => sameWild(option, other)),
    );
    const context = { melds: turn.view.melds, inTwoSteps };
    const chosen = choices.length === 1 ? choices[0] : await ask(choices, context);
    if (!chosen || turn.answer !== answer) return;
    if (inTwoSteps(chosen)) turn.beginSwap(chosen);
    else await this.#make(chosen);
  }
}
