// Playing by mouse or touch: taps on cards, piles and melds, and drags between them.

import { idOf } from "../hand/hand.js";
import { followDrag } from "./drag.js";

export function listenToPointer({ board, hand, turn, moves, rearrange }) {
  function playAt(node) {
    const meld = node.closest("[data-meld]");
    if (meld) moves.playOn(Number(meld.dataset.meld));
    else if (board.melds.contains(node)) moves.playOnFelt();
    else if (board.upcard.contains(node)) moves.play("discard");
  }

  function dragFromHand(press) {
    const button = press.target.closest(".hand-card");
    if (!button) return;
    const id = idOf(button);
    let onFelt = false;
    let place = null;
    const pointAt = (card) => {
      place?.removeAttribute("data-drop");
      place = card === button ? null : card;
      place?.setAttribute(
        "data-drop",
        button.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING ? "after" : "before",
      );
    };
    followDrag(press, {
      width: button.offsetWidth,
      cards: () => (onFelt && turn.cards.length ? turn.cards : [button.dataset.holds]),
      over(node) {
        button.dataset.dragged = "";
        onFelt = board.node.contains(node);
        pointAt(node.closest(".hand-card"));
        // Only a card that leaves the hand is selected, so arranging never disturbs a selection.
        if (onFelt && !turn.selected.includes(id)) turn.select([id]);
      },
      end() {
        delete button.dataset.dragged;
        pointAt(null);
      },
      drop(node) {
        const other = node.closest(".hand-card");
        // An unsteady tap travels a little, and is still a tap.
        if (other === button) turn.toggle(id);
        else if (other) rearrange(id, idOf(other));
        else playAt(node);
      },
    });
  }

  function dragUpcard(press) {
    const card = press.target.closest(".playing-card");
    if (!card || turn.phase !== "draw") return;
    followDrag(press, {
      width: card.offsetWidth,
      cards: () => [card.dataset.card],
      drop(node) {
        if (node.closest(".dock, .seat-bottom, .pile-upcard")) moves.draw("take");
        else if (node.closest(".seat-left")) moves.draw("push");
      },
    });
  }

  hand.node.addEventListener("pointerdown", dragFromHand);
  board.upcard.addEventListener("pointerdown", dragUpcard);
  hand.node.addEventListener("click", ({ target }) => {
    const button = target.closest(".hand-card");
    if (button) turn.toggle(idOf(button));
  });
  // The second half of a double tap, such as on "Next deal", which lay over the piles, must not be a move.
  const onFirstTap = (node, listener) =>
    node.addEventListener("click", (event) => event.detail > 1 || listener(event));
  onFirstTap(board.stock, () => moves.draw("push"));
  onFirstTap(board.upcard, ({ target }) => (turn.phase === "play" ? playAt(target) : moves.draw("take")));
  board.melds.addEventListener("click", ({ target }) => turn.selected.length && playAt(target));
}
