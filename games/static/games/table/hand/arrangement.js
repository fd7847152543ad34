// The order of the cards in hand, which is the player's own affair and outlasts a reload.
// An entry is `{id, card}`: the id tells the two copies of a card apart.

import { ORDERS } from "../position/order.js";
import { preferences } from "../storage.js";

/** Splits `entries` into those that `cards` holds, in order, and the cards that have no entry. */
function match(entries, cards) {
  const unmatched = [...cards];
  // Of two copies, the one that left is the one played most recently.
  const staying = [...entries]
    .sort((a, b) => (a.played ?? 0) - (b.played ?? 0))
    .filter(({ card }) => {
      const place = unmatched.indexOf(card);
      if (place >= 0) unmatched.splice(place, 1);
      return place >= 0;
    });
  return { held: entries.filter((entry) => staying.includes(entry)), unmatched };
}

export class Arrangement {
  #memory;

  constructor(memory) {
    this.#memory = memory;
  }

  get #saved() {
    return this.#memory.get("hand") ?? { deal: null, entries: [], byHand: false, lastId: 0 };
  }

  #save(changes) {
    const hand = { ...this.#saved, ...changes };
    if (!hand.byHand) hand.entries.sort((a, b) => ORDERS[this.order](a.card, b.card));
    this.#memory.set("hand", hand);
  }

  get order() {
    return preferences.get("order") ?? "rank";
  }

  /** The order that the sort button gives next. */
  get nextOrder() {
    if (this.#saved.byHand) return this.order;
    return this.order === "rank" ? "suit" : "rank";
  }

  /** Follows the hand that the server shows. Once the player has moved a card, new ones join at the end. */
  follow({ deal, hand }) {
    const sameDeal = this.#saved.deal === deal;
    const { held, unmatched } = match(sameDeal ? this.#saved.entries : [], hand);
    if (sameDeal && !unmatched.length && held.length === this.#saved.entries.length) return;
    const { lastId, byHand } = this.#saved;
    const arrivals = unmatched.map((card, index) => ({ id: lastId + index + 1, card }));
    this.#save({
      deal,
      entries: [...held, ...arrivals],
      byHand: sameDeal && byHand,
      lastId: lastId + arrivals.length,
    });
  }

  /** The entries of `cards`: the hand, less whatever is staged. Staged cards keep their places for an undo. */
  showing(cards) {
    return match(this.#saved.entries, cards).held;
  }

  markPlayed(ids) {
    const { entries } = this.#saved;
    const played = Math.max(0, ...entries.map((entry) => entry.played ?? 0)) + 1;
    this.#save({ entries: entries.map((entry) => (ids.includes(entry.id) ? { ...entry, played } : entry)) });
  }

  sort() {
    preferences.set("order", this.nextOrder);
    this.#save({ byHand: false });
  }

  /** Puts the entry `id` in the place of the entry `otherId`, which shifts toward the gap. */
  move(id, otherId) {
    const entries = [...this.#saved.entries];
    const [from, to] = [id, otherId].map((wanted) => entries.findIndex((entry) => entry.id === wanted));
    if (from < 0 || to < 0) return;
    entries.splice(to, 0, ...entries.splice(from, 1));
    this.#save({ entries, byHand: true });
  }
}
