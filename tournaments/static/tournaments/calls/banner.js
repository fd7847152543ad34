// Shows a player's calls over any page, in the tab's title and with a chime.
// A page with data-follows-calls, such as an event's finished table, goes to the next table by itself.

import { Stored, preferences } from "../../games/table/storage.js";
import { api } from "../../site/api.js";
import { chime } from "../../site/chime.js";
import { apart } from "../../site/direction.js";
import { el } from "../../site/dom.js";

const CALL = [587, 740, 880, 1175];
const RING_AGAIN_MS = 20000;
// Time to read a result, and still well inside the shortest no-show wait.
const GO_AFTER_MS = 15000;
const KEPT_DISMISSED = 20;

const memory = new Stored("calls/1");
const box = el("div", { class: "calls no-print", role: "alert" });
const sheet = el("link", { rel: "stylesheet", href: new URL("banner.css", import.meta.url) });
let latest = [];
let drawn = "[]";
let heading = "";
let timers = [];
let staying = false;

const isNews = ({ kind }) => kind === "won" || kind === "lost";
const nameOf = ({ table, title, kind }) => `${table}/${title}/${kind}`;
const dismissed = () => memory.get("dismissed") ?? [];

function headline({ kind, cause }) {
  if (kind === "won" && cause === "no_show") return gettext("You have won: the other side did not come.");
  if (kind === "won" && cause === "awarded") return gettext("The director has awarded you the match.");
  if (kind === "lost" && cause === "no_show")
    return gettext("Your side was not there in time, and has lost.");
  return {
    ready: gettext("Your table is ready!"),
    playing: gettext("Your table is playing!"),
    stand_in: gettext("A stand-in is playing for you."),
    won: gettext("You have won by forfeit."),
    lost: gettext("The match has gone to the other side."),
  }[kind];
}

function markRead(call) {
  if (dismissed().includes(nameOf(call))) return;
  memory.set("dismissed", [...dismissed(), nameOf(call)].slice(-KEPT_DISMISSED));
}

/** A table's own page says it by itself, and old news must not push a hand off the screen. */
function isWanted(call) {
  const isHere = call.url === location.pathname;
  if (!isNews(call)) return !isHere;
  // After a correction, the table's page still names the old winner.
  if (isHere && call.cause !== "corrected") markRead(call);
  return !dismissed().includes(nameOf(call)) && (isHere || !document.body.classList.contains("at-table"));
}

function dismiss(call) {
  markRead(call);
  showCalls(latest);
}

function stay() {
  staying = true;
  drawn = null;
  showCalls(latest);
}

/** Calls the table off, and goes to the event's page, where a break is ended. */
async function takeBreak(call) {
  stay();
  try {
    await api("POST", call.break_url);
    location.assign(call.break_url.replace("/api/v1", "").replace(/break\/$/, ""));
  } catch (error) {
    alert(error.message);
  }
}

function card(call, goes) {
  const words = el(
    "p",
    {},
    el("strong", {}, headline(call)),
    // The event's name is all that stands before the last colon.
    el("span", {}, call.title.replace(/^.+(?=: )/, apart)),
    goes && el("span", {}, gettext("This page goes there in a few seconds.")),
  );
  const label = call.kind === "stand_in" ? gettext("Take your seat") : gettext("Go to table");
  const buttons = isNews(call)
    ? [el("button", { class: "button", onclick: () => dismiss(call) }, gettext("OK"))]
    : [
        el("a", { class: "button gold", href: call.url }, label),
        call.break_url
          ? el("button", { class: "button", onclick: () => takeBreak(call) }, gettext("Take a break"))
          : goes && el("button", { class: "button", onclick: stay }, gettext("Stay here")),
      ];
  return el(
    "div",
    { class: "call", "data-kind": call.kind },
    words,
    el("div", { class: "actions" }, buttons),
  );
}

function putInTitle(words) {
  const plain =
    heading && document.title.startsWith(heading) ? document.title.slice(heading.length) : document.title;
  heading = words && `${words} · `;
  if (document.title !== heading + plain) document.title = heading + plain;
}

function ring() {
  if (preferences.get("silent")) return;
  chime(CALL, { hopeful: true });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
}

/** Shows these calls, and no others. */
export function showCalls(calls) {
  latest = calls;
  const shown = calls.filter(isWanted);
  if (JSON.stringify(shown) === drawn) return;
  drawn = JSON.stringify(shown);
  const urgent = shown.find((call) => !isNews(call));
  const goes =
    urgent?.kind === "ready" && !staying && Boolean(document.querySelector("[data-follows-calls]"));
  box.replaceChildren(...shown.map((call) => card(call, goes && call === urgent)));
  timers.forEach(clearTimeout);
  timers = [];
  const first = urgent ?? shown[0];
  putInTitle(first ? headline(first) : "");
  if (!urgent) return;
  if (!staying) ring();
  // The table page writes its own title as play goes on.
  timers.push(setInterval(putInTitle, 1000, headline(urgent)));
  if (urgent.kind === "ready") timers.push(setInterval(ring, RING_AGAIN_MS));
  if (goes) timers.push(setTimeout(() => location.assign(urgent.url), GO_AFTER_MS));
}

document.head.append(sheet);
document.body.prepend(box);
memory.follow(() => showCalls(latest));
