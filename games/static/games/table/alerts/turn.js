// Calls the player, in the tab's title and with a chime: to their turn, to their table, and when time is nearly up.

import { preferences } from "../storage.js";
import { announce } from "./speech.js";

const TITLE = document.title;
const YOUR_TURN = [587, 880];
const HURRY = [880, 880, 880];
let audio = null;
let wasMine = false;

// A browser lets a page make sound only after it has been touched.
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, () => (audio ??= new AudioContext()).resume().catch(() => {}));
}

function chime(notes) {
  if (!audio || preferences.get("silent")) return;
  notes.forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.18 });
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

export function alertToTurn(phase) {
  const mine = Boolean(phase);
  document.title = mine ? `${gettext("Your turn!")} · ${TITLE}` : TITLE;
  if (mine && !wasMine) chime(YOUR_TURN);
  wasMine = mine;
}

export function alertToTable() {
  document.title = `${gettext("Your table is ready!")} · ${TITLE}`;
  chime(YOUR_TURN);
}

export function alertToLowTime() {
  chime(HURRY);
  announce(gettext("Your time is nearly up."));
}
