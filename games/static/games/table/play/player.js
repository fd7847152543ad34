// Everything that only a seated player has: the hand, the controls, and the ways of using them.

import { announce, describePosition } from "../alerts/speech.js";
import { Arrangement } from "../hand/arrangement.js";
import { newCards } from "../hand/arrivals.js";
import { Hand } from "../hand/hand.js";
import { openMenu } from "../panels/menu.js";
import { control, drawControls } from "./controls.js";
import { Hint } from "./hint.js";
import { listenToKeyboard } from "./keyboard.js";
import { Moves } from "./moves.js";
import { listenToPointer } from "./pointer.js";
import { point, pointsOf } from "./pointing.js";
import { promptFor } from "./prompt.js";
import { withdrawQuestion } from "./question.js";
import { markTargets, revealTarget } from "./targets.js";
import { Turn } from "./turn.js";

const PLAYS = ["open", "meld", "layoff", "swap", "discard"];

export class Player {
  hand = new Hand(document.getElementById("table-hand"));

  #controls = document.getElementById("table-controls");
  #taught = {};
  #revealed = null;
  #table;
  #board;
  #arrangement;
  #hint;

  /** `redraw()` draws the whole page. */
  constructor({ table, board, memory, redraw }) {
    this.#table = table;
    this.#board = board;
    this.#arrangement = new Arrangement(memory);
    this.turn = new Turn({ table, arrangement: this.#arrangement, memory, changed: redraw });
    this.#hint = new Hint(table, this.turn);
    board.corner.append(document.getElementById("table-tools"));
    this.#listen(redraw);
  }

  /** `{text, tone}` for the line above the controls. */
  get prompt() {
    const { turn } = this;
    if (turn.refusal) return { text: turn.refusal, tone: "refusal" };
    if (this.#hint.current && !turn.swap) return { text: this.#hint.current.reason, tone: "hint" };
    // The guide says what to do, and two voices would disagree.
    if (this.#table.state.lesson && turn.phase) return { text: "", tone: turn.phase };
    return { text: promptFor(this.#table.state, turn), tone: turn.phase ?? "waiting" };
  }

  /** Comes before the board is drawn, since the hand decides how much room the melds have. */
  drawHand() {
    const { turn, hand } = this;
    const { state, events } = this.#table;
    const focused = document.activeElement;
    const marks = {
      selected: turn.selected,
      newCards: newCards(events, state.seat),
      playable: turn.answer?.playable ?? [],
    };
    hand.draw(turn.entries, marks);
    drawControls(this.#controls, state, turn);
    if (this.#controls.contains(focused) && focused.hidden) hand.focus();
    control("hint").hidden = !state.hints || state.lesson;
    control("sort").textContent =
      this.#arrangement.nextOrder === "rank" ? gettext("Sort by rank") : gettext("Sort by suit");
    if (!turn.answer) withdrawQuestion();
  }

  markBoard() {
    const { turn } = this;
    markTargets(this.#board, turn, this.#table.state.view?.melds ?? []);
    if (this.#revealed !== turn.answer) revealTarget(this.#board);
    this.#revealed = turn.answer;
    this.#point();
  }

  /** The guided deal says what to point at: `{cards, controls, melds}`. */
  teach(points) {
    this.#taught = points;
    this.#point();
  }

  #point() {
    const hinted = this.#hint.current?.action;
    const points = hinted ? pointsOf(hinted, Boolean(this.turn.swap)) : this.#taught;
    point(points, { hand: this.hand, board: this.#board });
  }

  #commands(moves, redraw) {
    const { turn } = this;
    const table = this.#table;
    return {
      ...Object.fromEntries(PLAYS.map((kind) => [kind, () => moves.play(kind)])),
      take: () => moves.draw("take"),
      push: () => moves.draw("push"),
      undo: () => moves.undo(),
      hint: () => this.#hint.fetch(),
      resume: () => table.request("resume/").catch((error) => turn.refuse(error.message)),
      read: () => announce(describePosition(table.state, turn.view)),
      keys: () => openMenu("table-keys"),
      sort: () => {
        this.#arrangement.sort();
        announce(
          this.#arrangement.order === "rank" ? gettext("Sorted by rank.") : gettext("Sorted by suit."),
        );
        redraw();
      },
    };
  }

  #listen(redraw) {
    const { turn, hand } = this;
    const moves = new Moves(turn);
    const commands = this.#commands(moves, redraw);
    const rearrange = (id, otherId) => {
      this.#arrangement.move(id, otherId);
      redraw();
    };
    for (const [name, command] of Object.entries(commands)) control(name)?.addEventListener("click", command);
    listenToPointer({ board: this.#board, hand, turn, moves, rearrange });
    listenToKeyboard({ hand, turn, commands, rearrange });
  }
}
