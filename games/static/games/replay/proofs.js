// Checks each shuffle again in the reader's own browser, since the server is the one being doubted.

import { RANKS } from "../cards/cards.js";
import { offerOf } from "../table/link/offers.js";
import { tableMemory } from "../table/storage.js";
import { sha256 } from "./sha256.js";

const ONE_PACK = [...[...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit)), "JK", "JK"];
const PACK = [...ONE_PACK, ...ONE_PACK];

function holds({ commitment, secret, values, deck, dealer }, isFirst) {
  const hashOf = (what) => sha256([secret, ...values, what].join(":"));
  const hashes = PACK.map((_, place) => hashOf(place));
  const order = [...PACK.keys()].sort((a, b) => (hashes[a] < hashes[b] ? -1 : 1));
  if (isFirst && parseInt(hashOf("dealer").at(-1), 16) % 4 !== dealer) return false;
  return sha256(secret) === commitment && order.every((place, index) => PACK[place] === deck[index]);
}

/** The badge's class and words. It is green only if a value of the reader's own followed the server's promise. */
function verdictOn(proof, { isFirst, seat, sent, promise }) {
  const offer = offerOf(proof.values[seat]);
  const broken = promise !== proof.commitment || (sent && proof.values[seat] !== sent);
  if (broken || !holds(proof, isFirst)) return ["error", gettext("This does not check out")];
  if (sent || offer?.commitment === proof.commitment)
    return ["success", gettext("Checked here, with your own value")];
  if (offer) return ["", gettext("Checked here; your value came before the fingerprint")];
  if (proof.values.some(Boolean)) return ["", gettext("Checked here, with no value from this browser")];
  return ["warning", gettext("Checked here, but no player added a value")];
}

export function checkProofs({ proofs, table, seat }) {
  const memory = tableMemory({ ...table, seat });
  const [sent, promised] = ["shuffle", "promised"].map((name) => memory.get(name) ?? {});
  for (const badge of document.querySelectorAll("[data-proof]")) {
    const place = Number(badge.dataset.proof);
    const proof = proofs[place];
    const promise = promised[place + 1] ?? proof.commitment;
    const [tone, text] = verdictOn(proof, { isFirst: !place, seat, sent: sent[proof.commitment], promise });
    badge.className = `badge ${tone}`;
    badge.textContent = text;
  }
}
