// Checks each shuffle again in the reader's own browser, since the server is the one being doubted.

import { RANKS } from "../cards/cards.js";
import { tableMemory } from "../table/storage.js";

const ONE_PACK = [...[...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit)), "JK", "JK"];
const PACK = [...ONE_PACK, ...ONE_PACK];

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function holds({ commitment, secret, values, deck }) {
  const hashes = await Promise.all(PACK.map((_, place) => sha256([secret, ...values, place].join(":"))));
  const order = [...PACK.keys()].sort((a, b) => (hashes[a] < hashes[b] ? -1 : 1));
  return (await sha256(secret)) === commitment && order.every((place, index) => PACK[place] === deck[index]);
}

export async function checkProofs({ proofs, table, seat }) {
  // Browsers keep crypto.subtle from pages on plain HTTP, such as a hall's.
  if (!crypto.subtle) return;
  const memory = tableMemory({ id: table, seat });
  const [sent, promised] = ["shuffle", "promised"].map((name) => memory.get(name) ?? {});
  for (const badge of document.querySelectorAll("[data-proof]")) {
    const proof = proofs[badge.dataset.proof];
    const mine = sent[proof.commitment];
    const promise = promised[Number(badge.dataset.proof) + 1] ?? proof.commitment;
    if (promise !== proof.commitment || !(await holds(proof)) || (mine && proof.values[seat] !== mine)) {
      badge.className = "badge error";
      badge.textContent = gettext("This does not check out");
    } else {
      badge.textContent = mine ? gettext("Checked here, with your own value") : gettext("Checked by your browser");
    }
  }
}
