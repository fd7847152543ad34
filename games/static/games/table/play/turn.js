// The player's turn as it is being put together: the selection, the staged plays, and a swap under way.
// It applies no rules. The server says what a selection can do, and what the table looks like afterwards.

export class Turn {
  /** Ids of the selected entries of the hand. */
  selected = [];
  /** The server's latest answer about this turn, or null. */
  answer = null;
  /** While the freed wild needs a place: `{id, from, index, wild}`, where `id` is the natural card's entry. */
  swap = null;
  /** A move is on its way to the server. */
  busy = false;
  refusal = null;
  /** The guided deal narrows the options to the one that it is teaching. */
  allows = () => true;

  #table;
  #arrangement;
  #memory;
  #changed;
  #seq = null;
  #deal = null;
  /** The staged plays, each a list of steps that is undone as one. */
  #plays = [];
  #question = null;
  #answered = null;

  constructor({ table, arrangement, memory, changed }) {
    this.#table = table;
    this.#arrangement = arrangement;
    this.#memory = memory;
    this.#changed = changed;
  }

  /** "draw" or "play" on the player's own turn, otherwise null. */
  get phase() {
    const { status, view, seat, seats } = this.#table.state;
    return status === "playing" && view?.turn === seat && !seats[seat].stand_in ? view.phase : null;
  }

  get staged() {
    return this.#plays.flat();
  }

  /** The view with the staged plays made, and any melds set aside for opening laid after the others. */
  get view() {
    if (!this.answer) return this.#table.state.view;
    const { view, opening } = this.answer;
    return { ...view, melds: [...view.melds, ...(opening?.melds ?? [])] };
  }

  get entries() {
    return this.#arrangement.showing(this.view?.hand ?? []);
  }

  get cards() {
    const { entries } = this;
    return this.selected.flatMap((id) => entries.find((entry) => entry.id === id)?.card ?? []);
  }

  get options() {
    const options = (this.answer?.options ?? []).filter((option) => this.allows(option));
    if (!this.swap) return options;
    return options.filter(
      ({ kind, from, index }) => kind === "swap" && from === this.swap.from && index === this.swap.index,
    );
  }

  /** Catches up with the table, and with what another tab has staged. */
  follow() {
    const { seq, view } = this.#table.state;
    if (view) this.#arrangement.follow(view);
    const saved = this.#memory.get("staged");
    const plays = this.phase === "play" && saved?.seq === seq ? saved.plays : [];
    const moved = seq !== this.#seq || (this.answer !== null && this.phase !== "play");
    if (moved) this.answer = this.swap = this.refusal = this.#question = null;
    const restaged = JSON.stringify(plays) !== JSON.stringify(this.#plays);
    // Discard appears where Push was, so a selection kept through the draw would let a double tap throw it away.
    const drew = moved && this.phase === "play";
    if (view?.deal !== this.#deal || restaged || drew) this.selected = [];
    this.#plays = plays;
    this.#seq = seq;
    this.#deal = view?.deal;
    this.selected = this.selected.filter((id) => this.entries.some((entry) => entry.id === id));
    if (restaged || !this.#question) this.#ask();
  }

  /** What could not be sent is no longer news. */
  reconnected() {
    this.refusal = null;
  }

  select(ids) {
    this.selected = ids;
    if (!ids.includes(this.swap?.id)) this.swap = null;
    this.refusal = null;
    this.#ask();
    this.#changed();
  }

  toggle(id) {
    this.select(
      this.selected.includes(id) ? this.selected.filter((other) => other !== id) : [...this.selected, id],
    );
  }

  beginSwap({ from, index, wild, steps }) {
    const { id } = this.entries.find(
      (entry) => this.selected.includes(entry.id) && entry.card === steps[0].card,
    );
    this.swap = { id, from, index, wild };
    this.refusal = null;
    this.#changed();
  }

  refuse(reason) {
    this.refusal = reason;
    this.#changed();
  }

  /** Waits until the answer is about the present selection. False if there is none to be had. */
  async settled() {
    if (!this.#question) this.#ask();
    while (this.#question && this.#answered !== this.#question) await this.#question;
    return this.#question !== null && !this.busy;
  }

  async choose({ steps, commits }) {
    // Two taps that waited for the same answer are one play.
    if (this.#answered !== this.#question) return;
    this.#arrangement.markPlayed(this.selected);
    if (commits) await this.commit([...this.answer.actions, ...steps]);
    else this.#stage([...this.#plays, steps]);
  }

  undo() {
    if (this.swap) this.select([]);
    else this.#stage(this.#plays.slice(0, -1));
  }

  async commit(actions) {
    if (this.busy) return;
    this.busy = true;
    this.refusal = null;
    this.#changed();
    try {
      await this.#table.move(actions);
    } catch (error) {
      if (error.status === 409) await this.#table.refresh().catch(() => {});
      if (error.status === 0) this.#question = null;
      this.refusal = error.message;
    }
    this.busy = false;
    this.#changed();
  }

  #stage(plays) {
    this.#plays = plays;
    this.#memory.set("staged", { seq: this.#seq, plays });
    this.select([]);
  }

  #ask() {
    this.#question = null;
    if (this.phase !== "play") return;
    const question = this.#table.post("options/", { staged: this.staged, cards: this.cards }).then(
      (answer) => question === this.#question && this.#hear(answer),
      (error) => question === this.#question && this.#fail(error),
    );
    this.#question = question;
  }

  #hear(answer) {
    // An answer from a later position means that an update is on its way, and it will ask again.
    if (answer.seq !== this.#seq) {
      this.#question = null;
      return;
    }
    this.#answered = this.#question;
    this.answer = answer;
    // There is no discard to commit plays that empty the hand, also when they were staged before a reload.
    if (answer.out) this.commit(answer.actions);
    else this.#changed();
  }

  #fail(error) {
    this.#question = null;
    if (error.status === 409) return;
    if (error.status === 400 && this.#plays.length) this.undo();
    this.refuse(error.message);
  }
}
