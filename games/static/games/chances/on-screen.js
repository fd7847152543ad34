// The graph on a broadcast's screen. It draws an open-handed chance only once the screen has shown those hands.

import { namesApart } from "../../site/direction.js";
import { el } from "../../site/dom.js";
import { teamName } from "../table/position/words.js";
import { ChanceGraph } from "./graph.js";
import { PublicChances } from "./public.js";

export class ScreenChances {
  #root = document.getElementById("screen-chances");
  #caption = el("p", { class: "chances-caption" });
  #graph = new ChanceGraph(this.#root, (deal, action) => this.#pick(deal, action));
  #playback = null;
  #teams = null;
  #public = null;
  // The furthest that this screen has played back.
  #reached = { deal: 0, place: 0 };

  constructor() {
    this.#root.append(this.#caption);
  }

  /** Turns to a table and its playback, or to nothing. */
  follow(table, playback) {
    this.#playback = playback;
    this.#teams = table?.teams;
    this.#reached = { deal: 0, place: 0 };
    this.#public = table && new PublicChances(table, () => this.draw());
    this.#root.hidden = true;
  }

  /** Takes note of the live table, which plays on while a deal is played back. */
  hear(state) {
    this.#public.hear(state);
  }

  draw() {
    if (!this.#playback?.live) return;
    const { live, deal, place, course } = this.#playback;
    const reached = this.#reached;
    if (deal > reached.deal || (deal === reached.deal && place > reached.place))
      this.#reached = { deal, place };
    const open = this.#openDeals();
    const whole = open.filter(({ chances, length }) => chances.length === length);
    const deals = deal ? open : [...whole, ...this.#public.deals.slice(whole.length)];
    this.#root.hidden = !deals.length;
    this.#graph.draw({
      deals,
      turningPoints: course.turning_points.filter((turn) => turn.deal <= (deal ? open : whole).length),
      planned: live.state.deals,
      teams: this.#teams ?? [0, 1].map((team) => teamName(live.state.seats, team)),
    });
    this.#graph.pointAt(deal, place);
    this.#drawCaption(deal > 0 || deals.length === whole.length);
  }

  #openDeals() {
    const { deal, place } = this.#reached;
    return this.#playback.course.deals.slice(0, deal).map((chances, index) => ({
      chances: index + 1 < deal ? chances : chances.slice(0, place + 1),
      length: chances.length,
    }));
  }

  #drawCaption(isOpen) {
    const turn = isOpen && this.#graph.lastTurn;
    if (turn) {
      const text = namesApart(turn.text, this.#playback.live.state.seats);
      this.#caption.replaceChildren(el("span", { class: "chances-turn" }, `${turn.number}`), text);
    } else {
      this.#caption.textContent = isOpen
        ? gettext("Chance of winning, with every hand known")
        : gettext("Chance of winning, from the cards on show");
    }
  }

  #pick(deal, action) {
    const playback = this.#playback;
    const isOver = deal <= playback.finished;
    // The live table's graph counts moves rather than actions, so a deal drawn from it is shown from its start.
    const shown = this.#openDeals()[deal - 1];
    const isExact = playback.deal > 0 || (shown && shown.chances.length === shown.length);
    playback.paused = isOver;
    playback.go(isOver ? deal : 0, isExact ? action : 0);
  }
}
