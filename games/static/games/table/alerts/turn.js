// Says that it is the player's turn: in the tab's title, and with a chime.

import { preferences } from "../storage.js";

const TITLE = document.title;
const NOTES = [587, 880];
let audio = null;
let wasMine = false;

// A browser lets a page make sound only after it has been touched.
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, () => (audio ??= new AudioContext()).resume().catch(() => {}));
}

function chime() {
  NOTES.forEach((frequency, place) => {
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
  if (mine && !wasMine && audio && !preferences.get("silent")) chime();
  wasMine = mine;
}
