// Fits a hand of any size into its space: the largest cards whose rows fit, each with a strip wide enough to tap.

const HEIGHT = 1.4;
const ROW_STEP = 1; // of a card's width: leaves the rank and suit of the row behind in sight
const LEAST_STEP = 0.56;
const LOOSEST_STEP = 1.08;
const SMALLEST_CARD = 44;

function rowsOf(count, width, card) {
  const mostInRow = Math.max(1, Math.floor((width - card) / (card * LEAST_STEP)) + 1);
  const rows = Math.max(1, Math.ceil(count / mostInRow));
  const columns = Math.max(1, Math.ceil(count / rows));
  const step = Math.min(card * LOOSEST_STEP, columns > 1 ? (width - card) / (columns - 1) : card);
  return { card, columns, step, rowStep: card * ROW_STEP, height: card * (HEIGHT + (rows - 1) * ROW_STEP) };
}

export function fitHand(count, { width, height, largest }) {
  let layout = rowsOf(count, width, largest);
  while (layout.height > height && layout.card > SMALLEST_CARD)
    layout = rowsOf(count, width, layout.card - 2);
  return layout;
}
