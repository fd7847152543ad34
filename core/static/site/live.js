// Keeps a server-drawn page current, by the socket at each data-live-socket. A live view's socket sends the
// regions that changed. Any other message makes the page fetch itself, and take its regions from that.

import { settle, swap, watchRegions } from "./regions.js";
import { onWaking } from "./waking.js";

const PAGE_SOCKET = "/ws/pages/";
const SHORTEST_GAP_MS = 700;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10000;
const REFUSED = [4403, 4404];

// The digest of each region that the page has, so that a new socket sends only what was missed.
const has = new Map();
// The regions that come by socket. A fetch may be older than they are, so it leaves them alone.
const pushed = new Set();
let clockAheadMs = 0;
let fetching = false;
let stale = false;
// Ends the fetch that is under way, or the wait after one that failed.
let attempt = new AbortController();

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function pause(ms, signal) {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    signal.addEventListener("abort", resolve);
    setTimeout(resolve, ms);
  });
}

/** The server's time in milliseconds, however wrong this device's clock is. */
export function serverNow() {
  return Date.now() - clockAheadMs;
}

function setClock(seconds) {
  if (seconds) clockAheadMs = Date.now() - seconds * 1000;
}

function takeNotes(page) {
  for (const { dataset } of page.querySelectorAll("[data-live-has]")) {
    setClock(dataset.liveNow);
    for (const [id, digest] of Object.entries(JSON.parse(dataset.liveHas))) {
      if (!pushed.has(id)) has.set(id, digest);
    }
  }
}

function redraw(page) {
  const token = "meta[name=csrf-token]";
  document.querySelector(token).content = page.querySelector(token).content;
  for (const { id } of document.querySelectorAll("[data-live][id]")) {
    const fresh = page.getElementById(id);
    if (fresh && !pushed.has(id)) swap(fresh.cloneNode(true));
  }
  takeNotes(page);
  settle();
}

/** The page is no longer there for this reader. It may cancel "live-gone" and say so itself. */
function leave() {
  const isUnhandled = document.dispatchEvent(new CustomEvent("live-gone", { cancelable: true }));
  // Not a reload, which would send a refused form again.
  if (isUnhandled) location.replace(location.pathname + location.search);
}

async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale) {
    stale = false;
    attempt = new AbortController();
    const { signal } = attempt;
    try {
      const response = await fetch(location.href, { headers: { "X-Live-Refresh": "1" }, signal });
      if (response.redirected) return location.assign(response.url);
      if ([403, 404].includes(response.status)) return leave();
      if (response.status >= 500) throw new Error("The site is away.");
      if (response.ok) redraw(parse(await response.text()));
    } catch {
      stale = true;
      await pause(LONGEST_RETRY_MS * Math.random(), signal);
    }
    await pause(SHORTEST_GAP_MS, signal);
  }
  fetching = false;
}

function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  // eslint-disable-next-line compat/compat -- only a browser that has it asks for gzip
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

async function hear(message) {
  if (message.type === "current") {
    setClock(message.now);
  } else if (message.type !== "region") {
    refresh();
  } else if (message.html || message.gzip) {
    swap(parse(message.html ?? (await unpack(message.gzip))).getElementById(message.id));
    pushed.add(message.id);
    has.set(message.id, message.digest);
    settle();
  } else {
    pushed.delete(message.id);
    refresh();
  }
}

function addressOf(path) {
  const address = new URL(path, location.href);
  if (address.pathname === PAGE_SOCKET) {
    for (const [id, digest] of has) address.searchParams.append("has", `${id}:${digest}`);
    if ("DecompressionStream" in window) address.searchParams.set("gzip", "");
  }
  return address.href.replace(/^http/, "ws");
}

function follow(path) {
  let socket;
  let retry;
  let retryMs = FIRST_RETRY_MS;
  // Unpacking takes a while, and messages must keep their order.
  let heard = Promise.resolve();

  function connect() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(addressOf(path));
    socket.onopen = () => {
      if (path.startsWith(PAGE_SOCKET)) return;
      retryMs = FIRST_RETRY_MS;
      // Anything may have happened between drawing the page and now.
      refresh();
    };
    socket.onmessage = ({ data }) => {
      retryMs = FIRST_RETRY_MS;
      heard = heard.then(() => hear(JSON.parse(data))).catch(reportError);
    };
    socket.onclose = ({ code }) => {
      if (REFUSED.includes(code)) refresh();
      retry = setTimeout(connect, retryMs * (0.5 + Math.random()));
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  connect();
  onWaking(() => {
    retryMs = FIRST_RETRY_MS;
    connect();
  });
}

export function followLiveRegions() {
  const followers = document.querySelectorAll("[data-live-socket]");
  if (!followers.length) return;
  takeNotes(document);
  for (const id of has.keys()) {
    if (document.getElementById(id)) pushed.add(id);
  }
  watchRegions();
  // A fetch from before the sleep may never be answered, and would hold up all later ones.
  onWaking(() => attempt.abort());
  for (const { dataset } of followers) follow(dataset.liveSocket);
}
