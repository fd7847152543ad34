// Calls the player, in the tab's title and with a chime: to their turn, to the director's word, and when time is nearly up.

import { chime } from "../../../site/chime.js";
import { preferences } from "../storage.js";
import { announce } from "./speech.js";

const TITLE = document.title;
const YOUR_TURN = [587, 880];
const DIRECTOR = [784, 659];
const HURRY = [880, 880, 880];
let wasMine = false;

function sound(notes) {
  if (!preferences.get("silent")) chime(notes);
}

export function alertToTurn(phase) {
  const mine = Boolean(phase);
  document.title = mine ? `${gettext("Your turn!")} · ${TITLE}` : TITLE;
  if (mine && !wasMine) sound(YOUR_TURN);
  wasMine = mine;
}

export function alertToDirector() {
  sound(DIRECTOR);
}

export function alertToLowTime() {
  sound(HURRY);
  announce(gettext("Your time is nearly up."));
}
