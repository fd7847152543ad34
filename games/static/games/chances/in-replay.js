// The graph along a replay. It follows replay.js, and moves it, by their events.

import { pageData } from "../../site/dom.js";
import { teamName } from "../table/position/words.js";
import { ChanceGraph } from "./graph.js";

const { chances, names, seat } = pageData("replay-data");
const seats = names.map((name) => ({ name }));

const graph = new ChanceGraph(document.getElementById("replay-chances"), (deal, action) => {
  document.dispatchEvent(new CustomEvent("replay:go", { detail: { at: `${deal}.${action}` } }));
});
graph.draw({
  deals: chances.deals.map((along) => ({ chances: along, length: along.length })),
  turningPoints: chances.turning_points,
  planned: chances.deals.length,
  teams: [0, 1].map((team) => teamName(seats, team)),
  upper: (seat ?? 0) % 2,
});
graph.pointAt(1, 0);
document.addEventListener("replay:shown", ({ detail }) => graph.pointAt(...detail.at.split(".").map(Number)));
