// What a screen shows of one table: each finished deal with open hands, and between those, the table as it is.
// The server gives out no deal before its end, so nothing here can show a live hand.

import { api } from "../../site/api.js";
import { Socket } from "../table/link/socket.js";

// How many ticks a deal's last position stays for.
const LINGER_TICKS = 2;

export class Playback {
  /** The table as a spectator last heard of it, with the `events` and `lines` that led there. */
  live = null;
  /** The finished deal on show, or 0 for the live table. */
  deal = 0;
  frames = [];
  place = 0;
  /** The chances of winning and the turning points, as far as the latest deal that has been loaded. */
  course = { deals: [], turning_points: [] };
  paused = false;
  liveOnly = false;

  #id;
  #key;
  #socket;
  #onChange;
  #onState;
  #deals = new Map();
  #seen = null;
  #lingered = 0;
  // Counts moves, so that a deal which arrives after a later move is dropped.
  #moves = 0;
  #loading = false;

  /**
   * `onChange(moved)` hears of each new picture, and whether it follows on from the last.
   * `onState(state)` hears of every change at the live table, whatever the picture.
   */
  constructor({ id, key }, onChange, onState) {
    this.#id = id;
    this.#key = key;
    this.#onChange = onChange;
    this.#onState = onState;
    this.#socket = new Socket({
      address: () => `/ws/tables/${id}/?key=${key}&as=spectator&pulse=1`,
      onMessage: (message) => this.#hear(message),
      onStatus: () => {},
    });
    this.#socket.start();
  }

  stop() {
    this.#moves += 1;
    this.#socket.stop();
  }

  /** How many deals can be shown with open hands. */
  get finished() {
    return this.live?.state.sheet.deals.length ?? 0;
  }

  /** True while leaving this table would cut a deal, or a commentator, short. */
  get isBusy() {
    return this.paused || this.#loading || this.deal > 0;
  }

  /** Plays on by one action. With `mayBegin`, it starts on a finished deal that it has not shown. */
  tick(mayBegin) {
    if (this.paused || this.#loading) return;
    if (this.place < this.frames.length - 1) {
      this.go(this.deal, this.place + 1);
    } else if (this.deal && this.#lingered < LINGER_TICKS) {
      this.#lingered += 1;
    } else if (this.deal || (mayBegin && this.#nextDeal)) {
      this.go(mayBegin ? this.#nextDeal : 0);
    }
  }

  pause(on) {
    this.paused = on;
    this.#onChange(false);
  }

  /** One action on or back, across the ends of deals. */
  step(by) {
    this.paused = true;
    const place = this.place + by;
    if (!this.deal) this.go(by < 0 ? this.finished : 0, Infinity);
    else if (place >= this.frames.length) this.skip();
    else if (place >= 0) this.go(this.deal, place);
    else this.go(Math.max(this.deal - 1, 1), this.deal > 1 ? Infinity : 0);
  }

  /** To the start of this deal, or from there, of the one before. */
  rewind() {
    if (!this.deal) this.go(this.finished);
    else this.go(this.place > 1 ? this.deal : Math.max(this.deal - 1, 1));
  }

  /** To the next finished deal, or else the live table. */
  skip() {
    this.go(this.deal && this.deal < this.finished ? this.deal + 1 : 0);
  }

  setLiveOnly(on) {
    this.liveOnly = on;
    this.paused = false;
    this.go(on ? 0 : this.finished);
  }

  /** Shows a place in a finished deal. Deal 0 is the live table. */
  async go(deal, place = 0) {
    this.#moves += 1;
    const move = this.#moves;
    if (deal && !this.#deals.has(deal)) await this.#load(deal);
    // After a failure, the next tick asks again.
    if (move !== this.#moves || (deal && !this.#deals.has(deal))) return;
    const moved = deal > 0 && deal === this.deal && place === this.place + 1;
    this.deal = deal;
    this.frames = this.#deals.get(deal) ?? [];
    this.place = Math.max(0, Math.min(place, this.frames.length - 1));
    this.#seen = deal || this.#seen;
    this.#lingered = 0;
    this.#onChange(moved);
  }

  get #nextDeal() {
    return !this.liveOnly && this.finished > this.#seen ? this.#seen + 1 : 0;
  }

  async #load(deal) {
    this.#loading = true;
    const address = `/api/v1/tables/${this.#id}/broadcast/?deal=${deal}&key=${this.#key}`;
    const answer = await api("GET", address).catch(() => null);
    if (answer) this.#deals.set(deal, answer.frames);
    if (answer && deal > this.course.deals.length) this.course = answer.chances;
    this.#loading = false;
  }

  #hear({ type, state, events = [], lines = [] }) {
    if (!state) return;
    this.#onState(state);
    const isFirst = !this.live;
    const isNews = type === "update";
    const said = isNews ? lines : lines.slice(-1);
    this.live = { state, events, lines: said.length ? said : (this.live?.lines ?? []) };
    this.#seen ??= Math.max(this.finished - 1, 0);
    if (isFirst || (!this.deal && !this.paused)) this.#onChange(isNews);
  }
}
