// A live table's chances from public cards: those so far from the API, and then one from each new state.

import { api } from "../../site/api.js";

// The moves that a deal in play is given room for, and how many more it is always thought to have to go.
const USUAL_MOVES = 36;
const MOVES_TO_GO = 4;

export class PublicChances {
  #earlier = { seq: 0, deals: [] };
  #heard = [];
  #finished = 0;

  /** `onLoad()` hears when the chances from before this page have come. */
  constructor({ id, key }, onLoad) {
    api("GET", `/api/v1/tables/${id}/chances/?key=${key}`).then(
      (answer) => {
        this.#earlier = answer;
        onLoad();
      },
      // The graph then starts from now.
      () => {},
    );
  }

  hear({ seq, view, chance, sheet }) {
    this.#finished = sheet.deals.length;
    const isNew = seq > (this.#heard.at(-1)?.seq ?? 0);
    if (isNew && view && chance !== null) this.#heard.push({ seq, deal: view.deal, chance });
  }

  /** As `ChanceGraph.draw` takes them. */
  get deals() {
    const deals = this.#earlier.deals.map((chances) => [...chances]);
    for (const { seq, deal, chance } of this.#heard) {
      while (deals.length < deal) deals.push([]);
      if (seq > this.#earlier.seq) deals[deal - 1].push(chance);
    }
    return deals.map((chances, index) => ({
      chances,
      length: index < this.#finished ? chances.length : Math.max(chances.length + MOVES_TO_GO, USUAL_MOVES),
    }));
  }
}
