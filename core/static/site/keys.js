/** A keyboard that types another alphabet has the short cuts where an English one has those letters. */
export function letterOf({ key, code }) {
  const isOtherAlphabet = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isOtherAlphabet ? code.replace("Key", "") : key.replace("؟", "?")).toLowerCase();
}
