// What stands around the felt: the score sheet, the commentary, the watchers and the state of the line.

import { el } from "../../../site/dom.js";
import { drawScoreSheet } from "../position/scoresheet.js";
import { fill, namesApart } from "../../../site/direction.js";

const KEPT_LINES = 300;
const MOST_LATEST = 3;
const byId = (id) => document.getElementById(id);
let latest = [];

export function drawSide({ seats, deals, seat, sheet, scorecard, watchers, fairness }) {
  byId("table-score").replaceChildren(
    drawScoreSheet(scorecard ?? sheet, { seats, deals, first: (seat ?? 0) % 2 }),
  );
  const watching = fill(ngettext("%(count)s watching", "%(count)s watching", watchers), { count: watchers });
  byId("table-watchers").textContent = watchers ? watching : "";
  byId("table-fairness").textContent = [
    fairness.current && fill(gettext("This deal: %(hash)s"), { hash: fairness.current }),
    fairness.next && fill(gettext("Next deal: %(hash)s"), { hash: fairness.next }),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Where a position is tried again, the coach's advice stands until the first move. */
export function drawAdvice({ retry, seats }) {
  if (!retry) return;
  byId("table-advice").textContent = namesApart(retry.advice ?? "", seats);
  byId("table-advice").hidden = !retry.advice;
}

/** Keeps a list at its end, unless the reader has scrolled back. */
export function appendLines(list, items) {
  const atEnd = list.scrollTop + list.clientHeight > list.scrollHeight - 30;
  list.append(...items);
  while (list.children.length > KEPT_LINES) list.firstChild.remove();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

export function addCommentary(lines, { afresh = false } = {}) {
  if (afresh) byId("table-commentary").replaceChildren();
  appendLines(
    byId("table-commentary"),
    lines.map((line) => el("li", {}, line)),
  );
  if (afresh) latest = [];
  showLatest(lines);
}

/** Under the felt: the newest sentence, whole, after as many of those before it as there is room for. */
export function showLatest(lines) {
  const node = byId("table-last-line");
  latest = [...latest, ...lines].slice(-MOST_LATEST);
  node.textContent = latest.at(-1) ?? "";
  const room = node.offsetHeight;
  for (let first = 0; first < latest.length; first += 1) {
    node.textContent = latest.slice(first).join(" ");
    if (node.offsetHeight <= room) break;
  }
}

export function showConnection(status) {
  const words = { offline: gettext("Reconnecting…"), refused: gettext("Cannot connect. Please reload.") };
  byId("table-connection").textContent = words[status] ?? "";
  byId("table-connection").hidden = !words[status];
  document.body.dataset.connection = status;
}
