// Draws each team's chance of winning through a match. Every deal has the same width, and a chance is team 0's.

import { el } from "../../site/dom.js";
import { fill } from "../../site/direction.js";

const WIDTH = 1000;
const HEIGHT = 100;
// A click this near a turning point means that point.
const SNAP_PIXELS = 12;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Both teams' chances, which add up to 100%. Only a match that is decided shows 100% and 0%. */
function percentages(chance) {
  const first = chance % 1 ? Math.min(Math.max(Math.round(100 * chance), 1), 99) : 100 * chance;
  const format = new Intl.NumberFormat(document.documentElement.lang || undefined, {
    style: "percent",
    numberingSystem: "latn",
  });
  return [format.format(first / 100), format.format(1 - first / 100)];
}

export class ChanceGraph {
  #key = el("p", { class: "chances-key" });
  #plot = el("div", { class: "chances-plot", role: "img" });
  #onPick;
  #teams = [];
  #upper = 0;
  // Every position on show, in order: its `deal`, `action`, `chance`, and `x` from 0 to 1.
  #points = [];
  #turns = [];
  #place = 0;

  /** With `onPick(deal, action)`, the pointer and the keyboard can choose a moment. */
  constructor(root, onPick = null) {
    this.#onPick = onPick;
    root.classList.add("chances");
    root.prepend(this.#key, this.#plot);
    if (!onPick) return;
    this.#plot.setAttribute("role", "slider");
    this.#plot.setAttribute("aria-label", gettext("Chance of winning"));
    this.#plot.setAttribute("aria-valuemin", 0);
    this.#plot.title = gettext("Click to go to a moment. Page Up and Page Down go to the turning points.");
    this.#plot.tabIndex = 0;
    this.#plot.addEventListener("click", (event) => this.#pick(this.#placeUnder(event)));
    this.#plot.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Each of `deals` has the `chances` to show, and the `length` that they will come to. There is room for
   * `planned` deals. The team `upper` is drawn above the middle line. Call `pointAt` next.
   */
  draw({ deals, turningPoints = [], planned, teams, upper = 0 }) {
    const slots = Math.max(planned, deals.length);
    this.#teams = teams;
    this.#upper = upper;
    this.#points = deals.flatMap(({ chances, length }, index) =>
      chances.map((chance, action) => {
        const x = (index + (action + 1) / length) / slots;
        return { deal: index + 1, action, chance, x };
      }),
    );
    this.#turns = turningPoints
      .map((turn) => ({ ...turn, place: this.#placeOf(turn.deal, turn.action) }))
      .filter(({ place }) => place >= 0);
    const numbers = Array.from({ length: slots }, (_, index) => el("span", {}, `${index + 1}`));
    this.#plot.replaceChildren(
      el("div", { class: "chances-deals", "aria-hidden": "true" }, numbers),
      this.#curve(),
      el("span", { class: "chances-cursor" }),
      ...this.#turns.map((turn, index) => this.#marker(turn, index + 1)),
    );
  }

  /** Marks a moment, or with none the latest, and says each team's chance there. */
  pointAt(deal, action) {
    const place = this.#placeOf(deal, action);
    this.#place = place < 0 ? this.#points.length - 1 : place;
    const point = this.#points[this.#place];
    if (!point) return;
    const shares = percentages(point.chance);
    const side = (team) =>
      el(
        "span",
        { class: `chances-team-${team}` },
        el("bdi", {}, this.#teams[team]),
        el("strong", {}, shares[team]),
      );
    this.#key.replaceChildren(side(this.#upper), side(1 - this.#upper));
    this.#plot.querySelector(".chances-cursor").style.left = `${100 * point.x}%`;
    this.#describe(point, shares);
  }

  /** The last turning point that the marked moment has reached, with its `number`. */
  get lastTurn() {
    const number = this.#turns.filter(({ place }) => place <= this.#place).length;
    return number ? { ...this.#turns[number - 1], number } : null;
  }

  #placeOf(deal, action) {
    return this.#points.findIndex((point) => point.deal === deal && point.action === action);
  }

  /** From the top, as a share of the height. */
  #depthOf(chance) {
    return this.#upper ? chance : 1 - chance;
  }

  #curve() {
    const middle = HEIGHT / 2;
    const corners = this.#points.map(({ x, chance }) => `${WIDTH * x},${HEIGHT * this.#depthOf(chance)}`);
    const line = `0,${middle} ${corners.join(" ")}`;
    const area = `${line} ${WIDTH * (this.#points.at(-1)?.x ?? 0)},${middle}`;
    // An inner svg clips, so each half shows only its own team's part of the one area.
    const half = (top, team) =>
      shape(
        "svg",
        { y: top, width: WIDTH, height: middle, viewBox: `0 ${top} ${WIDTH} ${middle}` },
        shape("polygon", { class: `chances-team-${team}`, points: area }),
      );
    return shape(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      half(0, this.#upper),
      half(middle, 1 - this.#upper),
      shape("line", { x1: 0, x2: WIDTH, y1: middle, y2: middle }),
      shape("polyline", { points: line }),
    );
  }

  #marker({ place, text }, number) {
    const { x, chance } = this.#points[place];
    const marker = el("span", { class: "chances-turn", title: text, "aria-hidden": "true" }, `${number}`);
    marker.style.left = `${100 * x}%`;
    marker.style.top = `${100 * this.#depthOf(chance)}%`;
    return marker;
  }

  #describe({ deal }, shares) {
    const [one, other] = this.#teams;
    const words = gettext("Deal %(deal)s: %(one)s %(first)s, %(other)s %(second)s.");
    const turn = this.#turns.find(({ place }) => place === this.#place);
    const text = [fill(words, { deal, one, other, first: shares[0], second: shares[1] }), turn?.text ?? ""];
    this.#plot.setAttribute(this.#onPick ? "aria-valuetext" : "aria-label", text.join(" ").trim());
    if (!this.#onPick) return;
    this.#plot.setAttribute("aria-valuemax", this.#points.length - 1);
    this.#plot.setAttribute("aria-valuenow", this.#place);
  }

  #placeUnder({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const pixelsTo = (place) => Math.abs(left + width * this.#points[place].x - clientX);
    const nearest = (places) => places.sort((one, other) => pixelsTo(one) - pixelsTo(other))[0];
    const turn = nearest(this.#turns.map(({ place }) => place));
    return turn !== undefined && pixelsTo(turn) <= SNAP_PIXELS ? turn : nearest([...this.#points.keys()]);
  }

  #press(event) {
    const turns = this.#turns.map(({ place }) => place);
    const last = this.#points.length - 1;
    const place = {
      ArrowLeft: this.#place - 1,
      ArrowRight: this.#place + 1,
      PageUp: turns.filter((turn) => turn < this.#place).at(-1) ?? 0,
      PageDown: turns.find((turn) => turn > this.#place) ?? last,
      Home: 0,
      End: last,
    }[event.key];
    if (place === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The page has uses of its own for these keys.
    event.stopPropagation();
    this.#pick(place);
  }

  #pick(place) {
    const point = this.#points[place];
    if (point) this.#onPick(point.deal, point.action);
  }
}
