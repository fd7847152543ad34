// Draws and names cards. games/templatetags/cards.py makes the same markup on the server.

export const RANKS = "A23456789TJQK";
const JOKER = "JK";

const RANK_NAMES = () => [
  gettext("ace"),
  gettext("two"),
  gettext("three"),
  gettext("four"),
  gettext("five"),
  gettext("six"),
  gettext("seven"),
  gettext("eight"),
  gettext("nine"),
  gettext("ten"),
  gettext("jack"),
  gettext("queen"),
  gettext("king"),
];

export const rankName = (rank) => RANK_NAMES()[RANKS.indexOf(rank)];

export const suitName = (suit) =>
  ({ C: gettext("clubs"), D: gettext("diamonds"), H: gettext("hearts"), S: gettext("spades") })[suit];

export const isWild = (card) => card === JOKER || card[0] === "2";

/** "seven of hearts". A rank alone, which is what a wild in a set stands for, gives "seven". */
export function cardName(card) {
  if (card === JOKER) return gettext("joker");
  if (card.length === 1) return rankName(card);
  return interpolate(
    gettext("%(rank)s of %(suit)s"),
    { rank: rankName(card[0]), suit: suitName(card[1]) },
    true,
  );
}

/** A card such as "7H" or "JK", or a card's back for null. `standsFor` is a card, or a set's rank. */
export function drawCard(card, standsFor = null) {
  const node = document.createElement("span");
  node.className = "playing-card";
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", card ? cardName(card) : gettext("face-down card"));
  if (!card) return node;

  node.dataset.card = card;
  const shown = standsFor ?? card;
  if (shown !== JOKER) {
    node.dataset.rank = shown[0];
    if (shown[1]) node.dataset.suit = shown[1];
    node.append(shown[0] === "T" ? "10" : shown[0]);
  }
  if (isWild(card) && standsFor !== card) node.dataset.wild = "";
  if (shown !== card) {
    const names = { wild: cardName(card), card: cardName(shown) };
    node.dataset.standsFor = shown;
    node.setAttribute("aria-label", interpolate(gettext("%(wild)s as %(card)s"), names, true));
    const band = document.createElement("span");
    band.className = "playing-card-band";
    band.textContent = card === JOKER ? "" : card[0];
    node.append(band);
  }
  return node;
}

/** The card (or, in a set, the rank) that a meld was declared to have at this place. */
export function placeIn(meld, index) {
  if (meld.kind === "set") return meld.rank;
  return RANKS[(RANKS.indexOf(meld.low) + index) % RANKS.length] + meld.suit;
}

/** Overlapping cards, from card codes or from cards already drawn. */
export function drawRow(cards) {
  const row = document.createElement("span");
  row.className = "card-row";
  row.append(...cards.map((card) => (card instanceof Node ? card : drawCard(card))));
  return row;
}

export const drawMeld = (meld) =>
  drawRow(meld.cards.map((card, index) => drawCard(card, isWild(card) ? placeIn(meld, index) : null)));
