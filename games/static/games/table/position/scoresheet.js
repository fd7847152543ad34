// The score sheet: one row a deal, and the totals.

import { el } from "../../../site/dom.js";
import { shortNames } from "./names.js";

// About how many letters of a name a column holds.
const ROOM = 12;

/**
 * `sheet` is `{deals: [[0, 85], …], totals}`, with a `winner` once it is final. Rows are left blank up to `deals`.
 * The team `first` has the first column.
 */
export function drawScoreSheet(sheet, { seats, deals = 0, first = 0 }) {
  const teams = [first, 1 - first];
  const names = shortNames(seats).map((short, seat) =>
    seats[seat].name.length > ROOM ? short : seats[seat].name,
  );
  const row = (title, points) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, title),
      ...teams.map((team) => el("td", {}, points ? String(points[team]) : "")),
    );
  const heading = (team) =>
    el(
      "th",
      { scope: "col", "data-team": team },
      [team, team + 2].map((seat) => el("bdi", { title: seats[seat].name }, names[seat], " ")),
      sheet.winner === team ? el("span", { class: "score-winner" }, gettext("Winners")) : "",
    );
  const rows = Array.from({ length: Math.max(deals, sheet.deals.length) }, (_, index) =>
    row(String(index + 1), sheet.deals[index]),
  );
  return el(
    "table",
    { class: "score-sheet" },
    el("caption", {}, gettext("Penalty points: the lower total wins")),
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, gettext("Deal")), ...teams.map(heading))),
    el("tbody", {}, ...rows),
    el("tfoot", {}, row(gettext("Total"), sheet.totals)),
  );
}
