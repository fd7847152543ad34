// The orders in which a hand is shown. Wilds go last in both.

import { RANKS, isWild } from "../../cards/cards.js";

const SUITS = "SHCD"; // black and red alternate
const rank = (card) =>
  card === "JK" ? RANKS.length : (RANKS.indexOf(card[0]) + RANKS.length - 1) % RANKS.length;
const suit = (card) => (card === "JK" ? SUITS.length : SUITS.indexOf(card[1]));

export const ORDERS = {
  rank: (a, b) => isWild(a) - isWild(b) || rank(a) - rank(b) || suit(a) - suit(b),
  suit: (a, b) => isWild(a) - isWild(b) || suit(a) - suit(b) || rank(a) - rank(b),
};
