// Checks each shuffle again in the reader's own browser, since the server is the one being doubted.

import { RANKS } from "../cards/cards.js";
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

export function checkProofs({ proofs, table, seat }) {
  const memory = tableMemory({ ...table, seat });
  const [sent, promised] = ["shuffle", "promised"].map((name) => memory.get(name) ?? {});
  for (const badge of document.querySelectorAll("[data-proof]")) {
    const proof = proofs[badge.dataset.proof];
    const mine = sent[proof.commitment];
    const promise = promised[Number(badge.dataset.proof) + 1] ?? proof.commitment;
    if (
      promise !== proof.commitment ||
      !holds(proof, proof === proofs[0]) ||
      (mine && proof.values[seat] !== mine)
    ) {
      badge.className = "badge error";
      badge.textContent = gettext("This does not check out");
    } else {
      badge.textContent = mine
        ? gettext("Checked here, with your own value")
        : gettext("Checked by your browser");
    }
  }
}
