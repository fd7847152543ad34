// The values that this browser has offered with a form, each under the commitment that it had seen first.

import { Stored } from "../storage.js";
import { randomHex } from "./random.js";

const KEPT = 200;

// Read afresh each time, since another tab may have added one.
const store = () => new Stored("shuffle-offers/1");
const offers = () => store().get("offers") ?? [];

/** The same each time for one commitment, so that a form sent twice is one form. */
export function valueFor(commitment) {
  const known = offers().find((offer) => offer.commitment === commitment);
  if (known) return known.value;
  const value = randomHex(16);
  store().set("offers", [...offers(), { commitment, value }].slice(-KEPT));
  return value;
}

/** `{commitment, value}` if this value was made here. */
export const offerOf = (value) => offers().find((offer) => offer.value === value);
