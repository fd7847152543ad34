// SHA-256 (FIPS 180-4). Browsers keep crypto.subtle from pages on plain HTTP, which is what a hall has.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter(
  (number, _, all) => !all.some((other) => other < number && number % other === 0),
);
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(text) {
  const bytes = new TextEncoder().encode(text);
  const whole = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  whole.set([...bytes, 0x80]);
  const view = new DataView(whole.buffer);
  view.setUint32(whole.length - 4, bytes.length * 8);
  return view;
}

function compress(hash, words) {
  for (let index = 16; index < 64; index += 1) {
    const [early, late] = [words[index - 15], words[index - 2]];
    const mixed =
      (turn(early, 7) ^ turn(early, 18) ^ (early >>> 3)) + (turn(late, 17) ^ turn(late, 19) ^ (late >>> 10));
    words.push((words[index - 16] + words[index - 7] + mixed) >>> 0);
  }
  const last = words.reduce(([a, b, c, d, e, f, g, h], word, index) => {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[index] + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) >>> 0, a, b, c, (d + first) >>> 0, e, f, g];
  }, hash);
  return hash.map((word, index) => (word + last[index]) >>> 0);
}

/** In hex. */
export function sha256(text) {
  const view = padded(text);
  let hash = START;
  for (let block = 0; block < view.byteLength; block += 64) {
    hash = compress(
      hash,
      Array.from({ length: 16 }, (_, index) => view.getUint32(block + 4 * index)),
    );
  }
  return hash.map((word) => word.toString(16).padStart(8, "0")).join("");
}
