// A match on the score pad, and what can be done to it. The values come from the engine, in `facts`.
//
// A deal is { out, hands }: the side that went out, or null, and each side's { cards, points }.
// The draft is the deal that is being entered or corrected, with its `index` and the `side` being counted.

const SIDES = [0, 1];
const MOST_CARDS = 108;

const emptyHand = () => ({ cards: [], points: 0 });
const isHand = (hand) => Array.isArray(hand?.cards) && Number.isInteger(hand.points);
const isDeal = (deal) => deal?.hands?.length === 2 && deal.hands.every(isHand);
const isMatch = (match) =>
  match?.names?.length === 4 &&
  Array.isArray(match.deals) &&
  match.deals.every(isDeal) &&
  (!match.draft || isDeal(match.draft));

export const scoreOf = (deal, side) => (deal.out === side ? 0 : deal.hands[side].points);
const totalsOf = (deals) => SIDES.map((side) => deals.reduce((sum, deal) => sum + scoreOf(deal, side), 0));
const isLevel = (deals) => new Set(totalsOf(deals)).size === 1;

export class Pad {
  /** `saved` is an earlier `match`. Anything else starts a new one. */
  constructor(facts, saved) {
    this.facts = facts;
    this.match = isMatch(saved) ? saved : { names: ["", "", "", ""], naming: true, deals: [] };
  }

  /** The deals that count. A correction can leave a tie-break that was never needed. */
  get played() {
    const { deals } = this.match;
    const decided = deals.findIndex(
      (_, index) => index >= this.facts.planned && !isLevel(deals.slice(0, index)),
    );
    return decided < 0 ? deals : deals.slice(0, decided);
  }

  get totals() {
    return totalsOf(this.played);
  }

  /** The side with the lower total, or null. */
  get leader() {
    return isLevel(this.played) ? null : this.totals.indexOf(Math.min(...this.totals));
  }

  get canBreakTie() {
    return this.leader === null && this.played.length < this.facts.deals.length;
  }

  get isOver() {
    return this.played.length >= this.facts.planned && !(this.match.tieBreak && this.canBreakTie);
  }

  /** The place of the deal in hand, from 0. */
  get index() {
    return this.match.draft?.index ?? this.played.length;
  }

  get isCorrecting() {
    return this.index < this.played.length;
  }

  /** Which part of the page shows: names, ending, count or over. */
  get step() {
    const { naming, draft } = this.match;
    if (naming) return "names";
    if (draft) return draft.side === null ? "ending" : "count";
    return this.isOver ? "over" : "ending";
  }

  /** The hand that is being counted. */
  get hand() {
    return this.match.draft.hands[this.match.draft.side];
  }

  /** True while the other side's cards are still to be counted. */
  get hasMoreToCount() {
    return this.match.draft.out === null && this.match.draft.side === 0;
  }

  /** True if the count is one that a deal can give. */
  get isPossible() {
    const { draft } = this.match;
    const together = this.hasMoreToCount ? this.hand.points : scoreOf(draft, 0) + scoreOf(draft, 1);
    return this.facts.scores.includes(this.hand.points) && this.facts.scores.includes(together);
  }

  /** `side` went out, or with null nobody did. */
  wentOut(side) {
    this.match.draft ??= { index: this.index, hands: SIDES.map(emptyHand) };
    const { draft } = this.match;
    // The cards were counted for the wrong side, so they go with the change.
    if (side !== null && draft.out === 1 - side) draft.hands.reverse();
    draft.out = side;
    draft.side = side === 0 ? 1 : 0;
  }

  #pointsOf(rank) {
    return this.facts.cards.find((card) => card.rank === rank).points;
  }

  tap(rank) {
    if (this.hand.cards.length >= MOST_CARDS) return;
    this.hand.cards.push(rank);
    this.hand.points += this.#pointsOf(rank);
  }

  /** Takes back the last card, or else a number that was typed. */
  undo() {
    const rank = this.hand.cards.pop();
    this.hand.points = rank ? this.hand.points - this.#pointsOf(rank) : 0;
  }

  type(points) {
    Object.assign(this.hand, { cards: [], points });
  }

  back() {
    const { draft } = this.match;
    draft.side = draft.out === null && draft.side === 1 ? 0 : null;
  }

  /** Goes on to the other side's cards, or writes the deal down. */
  save() {
    const { draft } = this.match;
    if (this.hasMoreToCount) {
      draft.side = 1;
      return;
    }
    if (draft.out !== null) draft.hands[draft.out] = emptyHand();
    this.match.deals[draft.index] = { out: draft.out, hands: draft.hands };
    this.cancel();
  }

  correct(index) {
    this.match.draft = { ...structuredClone(this.match.deals[index]), index, side: null };
  }

  cancel() {
    this.match.draft = null;
  }

  /** Takes the last deal off the sheet. */
  strike() {
    this.match.deals = this.played.slice(0, -1);
    this.match.tieBreak = false;
    this.cancel();
  }

  /** The same four start again. */
  again() {
    this.match = { names: this.match.names, naming: true, deals: [] };
  }
}
