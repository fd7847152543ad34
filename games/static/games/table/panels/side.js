// What stands around the felt: the score sheet, the commentary, the watchers and the state of the line.

import { el } from "../../../site/dom.js";
import { drawScoreSheet } from "../position/scoresheet.js";
import { fill } from "../position/words.js";

const KEPT_LINES = 300;
const byId = (id) => document.getElementById(id);

export function drawSide({ seats, deals, seat, sheet, scorecard, watchers, fairness }) {
  byId("table-score").replaceChildren(drawScoreSheet(scorecard ?? sheet, { seats, deals, first: (seat ?? 0) % 2 }));
  const watching = fill(ngettext("%(count)s watching", "%(count)s watching", watchers), { count: watchers });
  byId("table-watchers").textContent = watchers ? watching : "";
  byId("table-fairness").textContent = [
    fairness.current && fill(gettext("This deal: %(hash)s"), { hash: fairness.current }),
    fairness.next && fill(gettext("Next deal: %(hash)s"), { hash: fairness.next }),
  ].filter(Boolean).join("\n");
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
  appendLines(byId("table-commentary"), lines.map((line) => el("li", {}, line)));
  if (lines.length) byId("table-last-line").textContent = lines.at(-1);
}

export function showConnection(status) {
  const words = { offline: gettext("Reconnecting…"), refused: gettext("Cannot connect. Please reload.") };
  byId("table-connection").textContent = words[status] ?? "";
  byId("table-connection").hidden = !words[status];
  document.body.dataset.connection = status;
}
