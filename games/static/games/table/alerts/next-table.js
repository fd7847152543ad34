// Takes a player who lingers over a finished match of an event to their next table, before they forfeit it.

import { api } from "../../../site/api.js";
import { el } from "../../../site/dom.js";
import { alertToTable } from "./turn.js";

const ASK_EVERY_MS = 5000;
const WATCH_FOR_MS = 3 * 60 * 60 * 1000;
// Time to read the result, and still well inside the shortest no-show wait.
const GO_AFTER_MS = 30000;
let watching = false;

async function waitingTable() {
  try {
    const { results } = await api("GET", "/api/v1/tables/?mine=true&status=waiting");
    return results.find(({ tournament }) => tournament);
  } catch {
    return undefined; // offline: it asks again
  }
}

export async function watchForNextTable() {
  if (watching) return;
  watching = true;
  const until = Date.now() + WATCH_FOR_MS;
  let table = await waitingTable();
  while (!table && Date.now() < until) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    table = await waitingTable();
  }
  if (!table) return;
  const words = gettext("Your next table is ready. This page goes there in half a minute.");
  const link = el("a", { class: "button primary", href: table.url }, gettext("Go to table"));
  document.body.append(el("p", { class: "notice warning summons", role: "alert" }, words, link));
  alertToTable();
  setTimeout(() => location.assign(table.url), GO_AFTER_MS);
}
