// The coach's advice, which stands until the position changes.

export class Hint {
  #table;
  #turn;
  #advice = null;

  constructor(table, turn) {
    this.#table = table;
    this.#turn = turn;
  }

  get #position() {
    return JSON.stringify([this.#table.state.seq, this.#turn.staged]);
  }

  /** `{reason, action}`, or null. */
  get current() {
    return this.#advice?.position === this.#position ? this.#advice : null;
  }

  async fetch() {
    const turn = this.#turn;
    if (!this.#table.state.hints) return turn.refuse(gettext("There are no hints at this table."));
    if (!turn.phase) return turn.refuse(gettext("It is not your turn."));
    if (turn.answer?.opening?.melds.length)
      return turn.refuse(gettext("Finish opening, or undo, before you ask."));
    const position = this.#position;
    try {
      const staged = turn.phase === "play" && (await turn.settled()) ? turn.answer.actions : [];
      const { actions, reason } = await this.#table.post("hint/", { staged });
      this.#advice = { position, reason, action: actions[0] };
      return turn.select([]);
    } catch (error) {
      return turn.refuse(error.message);
    }
  }
}
