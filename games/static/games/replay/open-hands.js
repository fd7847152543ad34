// Plays each deal with open hands, once the players have finished it.

import { pageData } from "../../site/dom.js";
import { Table } from "../table/link/table.js";
import { Board } from "../table/position/board.js";
import { flyCards } from "../table/position/flights.js";

const STEP_MS = 1600;
const data = pageData("table-data");
const table = new Table(data.state, data.key);
const board = new Board(document.getElementById("replay-felt"));
const line = document.getElementById("replay-line");
const seats = () => table.state.seats.map(({ name, bot }) => ({ name, bot }));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const change = () => new Promise((resolve) => table.addEventListener("change", resolve, { once: true }));

async function fetchDeal(deal) {
  while (true) {
    try {
      return await table.get(`broadcast/?deal=${deal}`);
    } catch {
      await pause(STEP_MS);
    }
  }
}

table.connect();
board.draw(null, { seats: seats() });
for (let deal = Math.max(table.state.sheet.deals.length, 1); ; deal += 1) {
  while (table.state.sheet.deals.length < deal && !table.state.result) await change();
  if (table.state.sheet.deals.length < deal) break;
  for (const { view, hands, events, lines } of (await fetchDeal(deal)).frames) {
    board.draw(view, { seats: seats(), hands, deals: table.state.deals });
    flyCards(events, board);
    line.textContent = lines.join(" ");
    await pause(STEP_MS);
  }
  await pause(2 * STEP_MS);
  line.textContent = gettext("The next deal is shown when the players have finished it.");
}
line.textContent = gettext("The match is over.");
