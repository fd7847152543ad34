// What covers the felt between deals and after the match: the cards left, their points, and the way on.

import { fill, namesApart, signsOnLeft } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { drawCard } from "../../cards/cards.js";
import { settle } from "../play/settle.js";
import { ORDERS } from "../position/order.js";
import { listOf, teamName } from "../position/words.js";

function ending({ end, seat, deal }, seats) {
  if (end === "out")
    return fill(gettext("Deal %(deal)s: %(name)s went out"), { deal, name: seats[seat].name });
  return fill(
    end === "stock" ? gettext("Deal %(deal)s: the stock ran out") : gettext("Deal %(deal)s: play stalled"),
    { deal },
  );
}

function verdict({ result, seats, seat, retry }) {
  if (retry && !result.stopped) return retry.verdict ?? gettext("The deal is over.");
  if (result.winner === null)
    return result.stopped ? gettext("The table is closed") : gettext("The match is drawn");
  if (seat !== null && result.winner === seat % 2) return gettext("You have won!");
  return fill(gettext("%(team)s win"), { team: teamName(seats, result.winner) });
}

function leftCards({ hands, card_points: points }, seat, free) {
  const cards = hands[seat].map((card, place) => ({ card, cost: points[seat][place] }));
  cards.sort((a, b) => ORDERS.rank(a.card, b.card));
  return cards.map(({ card, cost }) =>
    el("span", {}, drawCard(card), !free && el("small", {}, String(cost))),
  );
}

function teamSummary(team, { summary, seats, sheet }) {
  const free = summary.end === "out" && summary.seat % 2 === team;
  const hand = (seat) =>
    el(
      "div",
      { class: "left-over" },
      el("bdi", {}, seats[seat].name),
      el("span", { class: "left-cards" }, leftCards(summary, seat, free)),
      el("span", {}, free ? "0" : String(summary.hand_points[seat])),
    );
  const score = fill(gettext("+%(points)s, making %(total)s"), {
    points: summary.points[team],
    total: sheet.totals[team],
  });
  const why = free && el("span", { class: "muted" }, gettext("Going out clears both hands."), " ");
  return el(
    "div",
    { class: "team-summary", "data-team": team },
    hand(team),
    hand(team + 2),
    why,
    el("strong", {}, signsOnLeft(score)),
  );
}

export class Interlude {
  #node = document.getElementById("table-interlude");
  #drawn = null;
  #putAsideAt = null;
  #table;
  #user;

  constructor(table, user) {
    this.#table = table;
    this.#user = user;
    document.querySelector("[data-control=result]")?.addEventListener("click", () => this.#putAside(null));
  }

  get #moment() {
    return `${this.#table.state.summary?.deal}/${this.#table.state.status}`;
  }

  #putAside(moment) {
    this.#putAsideAt = moment;
    this.draw();
  }

  draw() {
    const { state } = this.#table;
    const { pause, result, summary, seats } = state;
    const wasHidden = this.#node.hidden;
    const hadFocus = this.#node.contains(document.activeElement);
    this.#node.hidden = !(pause || result) || this.#putAsideAt === this.#moment;
    const heir =
      this.#putAsideAt === this.#moment && (pause || result)
        ? "[data-control=result]"
        : "#table-hand [tabindex='0']";
    if (this.#node.hidden && hadFocus) document.querySelector(heir)?.focus({ preventScroll: true });
    // Drawing it again for a change that it does not show would swallow a tap.
    const key = JSON.stringify([
      this.#moment,
      pause?.waiting_for,
      state.match,
      state.next_table,
      seats[state.seat]?.stand_in,
    ]);
    if (this.#node.hidden || (key === this.#drawn && !wasHidden)) return;
    this.#drawn = key;
    const first = (state.seat ?? 0) % 2;
    const played = summary && !result?.stopped;
    const parts = [
      el("h2", {}, result ? verdict(state) : ending(summary, seats)),
      result && played && !state.lesson && el("p", {}, ending(summary, seats)),
      state.retry?.comparison && el("p", {}, state.retry.comparison),
      result?.stopped?.detail && el("p", {}, namesApart(result.stopped.detail, seats)),
      ...state.stand_ins.map(({ text }) =>
        el("p", { class: "muted stand-in-share" }, namesApart(text, seats)),
      ),
      result &&
        state.lesson &&
        el("p", {}, gettext("That is all of Push. A match is five such deals, with harder contracts.")),
      played && el("div", { class: "teams" }, teamSummary(first, state), teamSummary(1 - first, state)),
      el("div", { class: "actions" }, this.#waysOn(state)),
    ];
    this.#node.replaceChildren(...parts.filter(Boolean));
    if (wasHidden) settle(this.#node);
    // Not its button: a key pressed a moment too late must not dismiss it.
    if ((wasHidden || hadFocus) && state.seat !== null && !document.activeElement.matches("input")) {
      this.#node.focus({ preventScroll: true });
      // On a phone the player may have scrolled down to the scores, and the others wait for them.
      if (wasHidden) this.#node.scrollIntoView({ block: "nearest" });
    }
  }

  #waysOn(state) {
    if (!state.result) return this.#betweenDeals(state);
    return state.retry ? this.#afterRetry(state.retry) : this.#afterMatch(state);
  }

  #afterRetry({ match }) {
    const again = { class: "button", form: "table-seats-form", formaction: `/replays/${match}/retry/` };
    return [
      el("a", { class: "button primary", href: `/replays/${match}/review/` }, gettext("Back to the review")),
      el("button", again, gettext("Try once more")),
      this.#lookButton(),
    ];
  }

  #lookButton() {
    return el(
      "button",
      { class: "button", onclick: () => this.#putAside(this.#moment) },
      gettext("See the table"),
    );
  }

  #betweenDeals({ pause, seat, seats, clock }) {
    const look = this.#lookButton();
    const names = listOf(pause.waiting_for.map((number) => seats[number].name));
    // Offline, the page says so, and the button stays to be pressed again.
    const send = (route) => () => this.#table.request(route).catch(() => {});
    if (seats[seat]?.stand_in)
      return [el("button", { class: "button gold", onclick: send("resume/") }, gettext("I am back")), look];
    if (!pause.waiting_for.includes(seat)) {
      const text = names
        ? fill(gettext("Waiting for %(names)s…"), { names })
        : gettext("The next deal is coming…");
      return [el("span", { role: "status" }, text), seat !== null && look];
    }
    const limit =
      clock && el("small", { class: "muted" }, gettext("With a clock, the table waits two minutes at most."));
    return [
      el(
        "button",
        { class: "button primary", "data-ready": true, onclick: send("ready/") },
        gettext("Next deal"),
      ),
      look,
      limit,
    ];
  }

  #afterMatch({ match, summary, seat, maker, tournament, lesson, event_url: event, next_table: next }) {
    const again = { class: "button primary", form: "table-seats-form", name: "act", value: "again" };
    const mayRepeat = !tournament && !lesson && (seat !== null || (maker !== null && maker === this.#user));
    const review = {
      class: "button gold to-review",
      form: "table-seats-form",
      formaction: `/replays/${match}/review/`,
    };
    const offersReview = match && summary && seat !== null && !lesson;
    return [
      offersReview && el("button", review, gettext("Was it me, or the cards?")),
      mayRepeat && el("button", again, next ? gettext("Join the next match") : gettext("Play again")),
      lesson && el("a", { class: "button primary", href: "/" }, gettext("Now play a whole match")),
      tournament && el("a", { class: "button primary", href: event }, gettext("Back to the event")),
      match &&
        el(
          "a",
          { class: "button", href: `/replays/${match}/`, "data-scored": true },
          offersReview ? gettext("Replay") : gettext("Replay and review"),
        ),
      !match && summary && el("span", { role: "status" }, gettext("Checking the score…")),
      summary && seat !== null && this.#lookButton(),
      !tournament &&
        !lesson &&
        !offersReview &&
        el("a", { class: "button", href: "/tables/" }, gettext("Lobby")),
    ];
  }
}
