// Sets apart text that runs against the page, so that it cannot reorder the words around it. See core/direction.py.
const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const OTHER_WAY = new RegExp(document.dir === "rtl" ? `(?!${RIGHT_TO_LEFT})\\p{L}` : RIGHT_TO_LEFT, "u");

const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A name that is about to go into a sentence. One that runs the page's way stays as it is. */
export const apart = (name) => (OTHER_WAY.test(name) ? `\u2068${name}\u2069` : name);

/** Fills a translated sentence's named placeholders. */
export function fill(text, values) {
  const entries = Object.entries(values).map(([name, value]) => [name, apart(String(value))]);
  return interpolate(text, Object.fromEntries(entries), true);
}

/** A sentence that the server has finished, with the names of these seats set apart. */
export function namesApart(sentence, seats) {
  const names = seats.map(({ name }) => name).filter((name) => name && OTHER_WAY.test(name));
  if (!names.length) return sentence;
  // The longest first, so that "Ann" does not split "Ann B."
  names.sort((one, other) => other.length - one.length);
  const whole = new RegExp(`(^|[^\\p{L}\\p{N}])(${names.map(literally).join("|")})(?![\\p{L}\\p{N}])`, "gu");
  return sentence.replace(whole, (_, before, name) => before + apart(name));
}

/** Keeps "+85" from reading "85+" on a right-to-left page. */
export const signsOnLeft = (text) =>
  document.dir === "rtl" ? text.replace(/[+−]\d+/g, "\u2066$&\u2069") : text;
