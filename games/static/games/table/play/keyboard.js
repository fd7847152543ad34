// Playing by keyboard. Tab, the arrows and Space are enough; the letters are short cuts.

import { letterOf } from "../../../site/keys.js";
import { idOf } from "../hand/hand.js";
import { preferences } from "../storage.js";

const LETTERS = {
  t: "take",
  p: "push",
  o: "open",
  m: "meld",
  l: "layoff",
  w: "swap",
  d: "discard",
  u: "undo",
  s: "sort",
  h: "hint",
  r: "read",
  "?": "keys",
};

function placeAfter(key, place, { count, columns }) {
  const wanted = {
    ArrowLeft: (place + count - 1) % count,
    ArrowRight: (place + 1) % count,
    ArrowUp: place >= columns ? place - columns : place,
    ArrowDown: Math.min(place + columns, count - 1),
    Home: 0,
    End: count - 1,
  };
  return wanted[key];
}

/** `commands` are what the controls do, by name. */
export function listenToKeyboard({ hand, turn, commands, rearrange }) {
  hand.node.addEventListener("keydown", (event) => {
    const { buttons } = hand;
    const grid = { count: buttons.length, columns: Number(hand.node.style.getPropertyValue("--columns")) };
    const other = buttons[placeAfter(event.key, buttons.indexOf(event.target), grid)];
    if (!other || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey) rearrange(idOf(event.target), idOf(other));
    else other.focus();
  });

  document.addEventListener("keydown", (event) => {
    const elsewhere = event.target.closest("input, textarea, select, dialog, .interlude");
    if (elsewhere || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const name = preferences.get("noLetters") || event.repeat ? undefined : LETTERS[letterOf(event)];
    if (name) commands[name]();
    else if (event.key === "Escape") turn.select([]);
    else if (event.key === "ArrowLeft" || event.key === "ArrowRight") hand.focus();
    else return;
    event.preventDefault();
  });
}
