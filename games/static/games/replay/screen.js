// Draws a playback on the felt of replays/screen.html, and gives a commentator its buttons and keys.

import { letterOf } from "../../site/keys.js";
import { ScreenChances } from "../chances/on-screen.js";
import { Board } from "../table/position/board.js";
import { flyCards } from "../table/position/flights.js";
import { fill, namesApart } from "../../site/direction.js";
import { Playback } from "./playback.js";

const STEP_MS = 1600;
const part = (name) => document.getElementById(`screen-${name}`);

const ACTS = {
  earlier: (playback) => playback.rewind(),
  back: (playback) => playback.step(-1),
  pause: (playback) => playback.pause(!playback.paused),
  step: (playback) => playback.step(1),
  later: (playback) => playback.skip(),
  live: (playback) => playback.setLiveOnly(!playback.liveOnly),
};
const KEYS = {
  PageUp: "earlier",
  ArrowLeft: "back",
  " ": "pause",
  ArrowRight: "step",
  PageDown: "later",
  l: "live",
};

function whenWords({ deal, paused, live }) {
  if (deal) {
    const words = paused
      ? gettext("Deal %(deal)s, open hands: paused")
      : gettext("Deal %(deal)s, open hands");
    return fill(words, { deal });
  }
  if (live.state.result) return gettext("The match is over");
  if (live.state.status === "waiting") return gettext("Waiting for the players");
  if (live.state.paused) return gettext("The director has paused play");
  return paused ? gettext("Picture paused") : gettext("Live");
}

export class Screen {
  #board = new Board(document.getElementById("replay-felt"));
  #chances = new ScreenChances();
  #playback = null;
  #shown = null;
  #wanted = null;
  #onTurn;
  // What the felt shows of the live table, which stands still during a pause.
  #still = null;
  #liveOnly = new URLSearchParams(location.search).get("hands") === "live";

  /** `onTurn(table)` hears when the screen turns to another table, or to none. */
  constructor(onTurn = () => {}) {
    this.#onTurn = onTurn;
    for (const name of Object.keys(ACTS)) part(name).addEventListener("click", () => this.#act(name));
    part("scrub").addEventListener("input", ({ target }) => {
      this.#playback.paused = true;
      this.#playback.go(this.#playback.deal, Number(target.value));
    });
    document.addEventListener("keydown", (event) => this.#press(event));
    setInterval(() => this.#tick(), STEP_MS);
  }

  /**
   * Turns to `{id, key, teams}`, or to nothing, once the deal on show has run out. `teams` may name the two sides.
   * With `atOnce`, only a pause holds it back.
   */
  show(table, { atOnce = false } = {}) {
    this.#wanted = table;
    if (!this.#playback?.isBusy || (atOnce && !this.#playback.paused)) this.#turn();
  }

  get #isLeaving() {
    return this.#wanted?.id !== this.#shown?.id;
  }

  #turn() {
    if (!this.#isLeaving) return;
    this.#playback?.stop();
    this.#shown = this.#wanted;
    this.#still = null;
    this.#playback =
      this.#shown &&
      new Playback(
        this.#shown,
        (moved) => this.#draw(moved),
        (state) => this.#chances.hear(state),
      );
    this.#chances.follow(this.#shown, this.#playback);
    if (this.#playback) this.#playback.liveOnly = this.#liveOnly;
    this.#onTurn(this.#shown);
  }

  #tick() {
    this.#playback?.tick(!this.#isLeaving);
    if (!this.#playback?.isBusy) this.#turn();
  }

  #act(name) {
    if (!this.#playback?.live) return;
    ACTS[name](this.#playback);
    this.#liveOnly = this.#playback.liveOnly;
  }

  #press(event) {
    const name = KEYS[event.key] ?? KEYS[letterOf(event)];
    if (!name || !this.#playback || event.altKey || event.ctrlKey || event.metaKey) return;
    // Space presses whichever control has the focus, unless that is one of the commentator's own.
    const control = event.target.closest("button, summary");
    if (name === "pause" && control && !control.closest(".replay-controls")) return;
    event.preventDefault();
    this.#act(name);
  }

  #draw(moved) {
    const { live, deal, frames, place, paused } = this.#playback;
    if (!live) return;
    if (!paused || deal || !this.#still) this.#still = live;
    const { state } = this.#still;
    const { view, hands, events, lines } = deal ? frames[place] : { ...state, ...this.#still };
    // Who is away now says nothing of a deal that is over.
    const seats = deal ? state.seats.map(({ name, bot }) => ({ name, bot })) : state.seats;
    this.#board.draw(view, { seats, hands, deals: state.deals, teams: this.#shown.teams });
    if (moved) flyCards(events, this.#board);
    document.getElementById("replay-line").textContent = namesApart(lines.slice(-2).join(" "), seats);
    this.#chances.draw();
    this.#drawControls();
  }

  #drawControls() {
    const { live, deal, frames, place, paused, liveOnly } = this.#playback;
    part("when").textContent = whenWords(this.#playback);
    part("when").classList.toggle("live", !deal && !paused && live.state.status === "playing");
    part("pause").textContent = paused ? pgettext("a replay", "Play") : gettext("Pause");
    part("live").setAttribute("aria-pressed", liveOnly);
    part("scrub").max = Math.max(frames.length - 1, 0);
    part("scrub").value = place;
    for (const name of ["earlier", "back"]) part(name).disabled = !this.#playback.finished;
    for (const name of ["step", "later", "scrub"]) part(name).disabled = !deal;
  }
}
