// The graph that a spectator sees beside a live table.

import { teamName } from "../table/position/words.js";
import { ChanceGraph } from "./graph.js";
import { PublicChances } from "./public.js";

/** Keeps the panel of games/luck/spectators.html up with the page's `table`. */
export function followChances(table, key) {
  const panel = document.getElementById("table-chances");
  const graph = new ChanceGraph(panel.querySelector("div"));
  const chances = new PublicChances({ id: table.state.id, key }, draw);

  function draw() {
    const { state } = table;
    chances.hear(state);
    panel.hidden = state.chance === null;
    const teams = [0, 1].map((team) => teamName(state.seats, team));
    graph.draw({ deals: chances.deals, planned: state.deals, teams });
    graph.pointAt();
  }

  table.on("change", draw);
  draw();
}
