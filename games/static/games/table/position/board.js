// Draws a position. It knows nothing of input or the network, so replays and walls of tables use it too.

import { fill } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { drawCard } from "../../cards/cards.js";
import { applyLook } from "./look.js";
import { drawMelds, fitMelds, moreButton } from "./melds.js";
import { drawName, fitNames, shortNames } from "./names.js";
import { drawSeat } from "./seats.js";
import { followWidth } from "./width.js";
import { cardCount, contractWords, sideNames, teamName } from "./words.js";

const PLACES = ["bottom", "left", "top", "right"];

export class Board {
  #places = PLACES.map((place) => el("div", { class: `seat seat-${place}` }));
  #contract = el("p", { class: "board-contract" });
  #totals = el("dl", { class: "board-totals" });
  #bottom = 0;

  stock = el("div", { class: "pile pile-stock" });
  upcard = el("div", { class: "pile pile-upcard" });
  melds = el("div", {
    class: "melds",
    role: "group",
    tabindex: "0",
    "aria-label": gettext("Melds on the table"),
  });
  /** An empty corner beside the bottom seat, for the page's own controls. */
  corner = el("div", { class: "board-corner" });

  /** Fills `root`, whose width picks the layout. Give it a height, or it grows with the melds. */
  constructor(root) {
    const piles = el("div", { class: "piles" }, this.stock, this.upcard);
    const parts = [
      this.#contract,
      this.#totals,
      ...this.#places,
      this.melds,
      moreButton(this.melds),
      piles,
      this.corner,
    ];
    this.node = el("div", { class: "board" }, ...parts);
    applyLook();
    root.classList.add("felt");
    root.prepend(this.node);
    followWidth(root);
    // Fitting changes sizes, which an observer must not do in its own frame.
    const fit = () => {
      fitNames(this.node);
      fitMelds(this.melds);
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(this.melds);
  }

  seat(seat) {
    return this.#places[(seat - this.#bottom + 4) % 4];
  }

  meld(index) {
    return this.melds.querySelector(`[data-meld="${index}"]`);
  }

  /**
   * `view` is a seat's or a spectator's view, or null before the first deal. `seats` are four of
   * `{name, bot, stand_in, present}`; only the name is needed. `hands` are four lists of cards to show
   * face up, with null for a hidden one. `deals` is the length of the match; `me` is the reader's own seat.
   * `teams` may give a spectator the sides' own names.
   */
  draw(view, { seats, hands = null, bottom = 0, deals = null, me = null, teams = [] }) {
    this.#bottom = bottom;
    this.node.toggleAttribute("data-open-hands", Boolean(hands?.some(Boolean)));
    this.node.toggleAttribute("data-seated", me !== null);
    const short = shortNames(seats);
    seats.forEach((player, seat) =>
      drawSeat(this.seat(seat), { view, seat, player, shortName: short[seat], hand: hands?.[seat] }),
    );
    this.#drawContract(view, deals);
    const shortSeats = short.map((name) => ({ name }));
    const names = sideNames(seats, me).map((name, team) =>
      me === null
        ? drawName("team-name", teams[team] || name, teams[team] || teamName(shortSeats, team))
        : name,
    );
    this.#drawTotals(view?.totals ?? [0, 0], names, me === null);
    this.#drawPiles(view);
    fitNames(this.node);
    drawMelds(this.melds, view);
  }

  #drawContract(view, deals) {
    if (!view) return this.#contract.replaceChildren(el("strong", {}, gettext("Shuffling…")));
    let text = deals ? gettext("Deal %(deal)s of %(deals)s") : gettext("Deal %(deal)s");
    if (deals && view.deal > deals) text = gettext("Deal %(deal)s, to break the tie");
    return this.#contract.replaceChildren(
      el("span", {}, fill(text, { deal: view.deal, deals })),
      el("strong", {}, contractWords(view.contract)),
    );
  }

  /** Beside a name, which may end in a number, a total needs its unit. */
  #drawTotals(totals, names, withUnit) {
    const unit = (points) => withUnit && el("small", {}, " ", ngettext("point", "points", points));
    const teams = [this.#bottom % 2, 1 - (this.#bottom % 2)];
    const total = (team) =>
      el(
        "div",
        { "data-team": team },
        el("dt", {}, names[team]),
        el("dd", {}, String(totals[team]), unit(totals[team])),
      );
    this.#totals.replaceChildren(...teams.map(total));
  }

  #drawPiles(view) {
    const slot = () => el("span", { class: "card-slot" });
    const label = (text) => el("span", { class: "pile-label" }, text);
    const count = view
      ? el(
          "span",
          { class: "pile-count", role: "img", "aria-label": cardCount(view.stock) },
          String(view.stock),
        )
      : "";
    this.stock.replaceChildren(label(gettext("Stock")), view?.stock === 0 ? slot() : drawCard(null), count);
    this.upcard.replaceChildren(label(gettext("Upcard")), view?.upcard ? drawCard(view.upcard) : slot());
  }
}
