// People's names on the felt. One that does not fit is shortened as a person would do it, and never cut off.

import { el } from "../../../site/dom.js";

// A name of so few letters fits anywhere, and is not measured.
const ALWAYS_FITS = 5;

/** Keeps the number of "Greedy 3" on its line, where it cannot pass for a score. */
const unbroken = (name) => name.replace(/ (?=\d+( |$))/g, "\u00a0");

/** In Uyghur, every word that begins with a vowel begins with ئ, so the vowel belongs to the initial. */
export const initialOf = (name) => name.match(/^ئ?./u)?.[0] ?? "";

function withInitial(name) {
  const [first, ...rest] = name.split(/\s+/);
  const last = rest.at(-1) ?? "";
  return /^\p{L}{3}/u.test(last) ? `${first} ${initialOf(last)}.` : name;
}

/** "Margaret F." for each seat, but for any two whom that would confuse. */
export function shortNames(seats) {
  const short = seats.map(({ name }) => withInitial(name));
  const isShared = (seat) => short.indexOf(short[seat]) !== short.lastIndexOf(short[seat]);
  return seats.map(({ name }, seat) => unbroken(isShared(seat) ? name : short[seat]));
}

export function drawName(className, name, short) {
  const full = unbroken(name);
  return el("bdi", { class: className, title: name, "data-full": full, "data-short": short }, full);
}

function fits(node, lines) {
  const lineHeight = parseFloat(getComputedStyle(node).lineHeight);
  return node.scrollWidth <= node.clientWidth + 1 && node.offsetHeight < (lines + 0.5) * lineHeight;
}

/** Gives each name under `root` the fullest form that fits in two lines. Failing that, it takes more. */
export function fitNames(root) {
  for (const node of root.querySelectorAll("[data-short]")) {
    const { full, short } = node.dataset;
    if (full.length <= ALWAYS_FITS) continue;
    const forms = [
      [full, "", 1],
      [full, "small", 2],
      [short, "", 1],
      [short, "small", 2],
      [short, "tight", 2],
      [short, "broken", 0],
    ];
    for (const [text, fit, lines] of forms) {
      node.textContent = text;
      node.dataset.fit = fit;
      if (fits(node, lines)) break;
    }
  }
}
