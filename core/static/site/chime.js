// A few notes, made in the browser.

let audio = null;

function unlock() {
  (audio ??= new AudioContext()).resume().catch(() => {});
}

// A browser lets a page make sound only after it has been touched.
for (const name of ["pointerup", "keydown"]) addEventListener(name, unlock);

/** Plays these frequencies in turn. Some browsers allow it on a page that was reached by a tap: `hopeful` tries. */
export function chime(notes, { hopeful = false } = {}) {
  if (hopeful) unlock();
  notes.forEach((frequency, place) => {
    if (!audio) return;
    const start = audio.currentTime + place * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.18 });
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}
