// Adds this browser's own randomness to each deal, so that the server alone cannot choose the cards.

import { randomHex } from "./random.js";

export class Shuffler {
  #table;
  #memory;
  #tried = null;

  constructor(table, memory) {
    this.#table = table;
    this.#memory = memory;
  }

  /** The first commitment seen for each deal is the one that the replay holds the server to. */
  #notePromises({ view, fairness }) {
    const deal = view?.deal ?? 0;
    const seen = { [deal]: fairness.current ?? undefined, [deal + 1]: fairness.next ?? undefined };
    const before = this.#memory.get("promised") ?? {};
    if (Object.keys(seen).some((number) => seen[number] && !before[number]))
      this.#memory.set("promised", { ...seen, ...before });
  }

  async contribute() {
    const { seat, fairness } = this.#table.state;
    this.#notePromises(this.#table.state);
    const commitment = fairness.next;
    if (seat === null || !commitment || fairness.sent || commitment === this.#tried) return;
    this.#tried = commitment;
    const value = randomHex(16);
    try {
      await this.#table.post("shuffle/", { commitment, value });
      this.#memory.set("shuffle", { ...this.#memory.get("shuffle"), [commitment]: value });
    } catch (error) {
      // A refusal means that the cards were dealt first; only a lost request is worth another try.
      if (error.status === 0) this.#tried = null;
    }
  }
}
