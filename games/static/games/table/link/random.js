/** Random bytes in hex. Unlike most of `crypto`, getRandomValues also works on a hall's plain HTTP. */
export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}
