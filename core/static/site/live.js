// Keeps a server-drawn page current. Whenever the socket at data-live-socket speaks, the page is fetched
// again and each [data-live][id] region is swapped; then "live-update" fires on the document.
// A region that holds data-live-go="/path" sends the browser there.

const SHORTEST_GAP_MS = 700;
const LONGEST_RETRY_MS = 10000;

const drawn = new Map();
let fetching = false;
let stale = false;

function isBeingEdited(region) {
  const fields = [...region.querySelectorAll("input:not([type=hidden], [readonly]), textarea, select")];
  return fields.some((field) => field === document.activeElement || field.dataset.edited);
}

function swap(region, fresh) {
  // CSRF tokens differ on every fetch, and are no change.
  const html = fresh.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  if (drawn.get(region.id) === html) return;
  if (isBeingEdited(region)) {
    region.addEventListener("focusout", refresh, { once: true });
    return;
  }
  drawn.set(region.id, html);
  const focusables = (root) => [...root.querySelectorAll("a, button, summary, [tabindex]")];
  const focused = focusables(region).indexOf(document.activeElement);
  const label = document.activeElement?.textContent;
  const scrolls = [...region.querySelectorAll(".scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
  for (const open of region.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${CSS.escape(open.id)}`)?.setAttribute("open", "");
  }
  region.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((box, index) => box.scrollTo(...(scrolls[index] ?? [0, 0])));
  const successor = focusables(fresh)[focused];
  if (successor?.textContent === label) successor?.focus({ preventScroll: true });
}

export async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale) {
    stale = false;
    try {
      const response = await fetch(location.href, { headers: { "X-Live-Refresh": "1" } });
      if (response.redirected) return location.assign(response.url);
      if (response.ok) redraw(new DOMParser().parseFromString(await response.text(), "text/html"));
    } catch {
      // Offline: the socket asks again when it is back.
    }
    await new Promise((resolve) => setTimeout(resolve, SHORTEST_GAP_MS));
  }
  fetching = false;
}

function redraw(page) {
  for (const region of document.querySelectorAll("[data-live][id]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) swap(region, fresh);
  }
  document.dispatchEvent(new CustomEvent("live-update"));
  const destination = document.querySelector("[data-live-go]")?.dataset.liveGo;
  if (destination) location.assign(destination);
}

function listen(path, retryMs) {
  const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
  let nextRetryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  socket.onopen = () => {
    nextRetryMs = 500;
    // Anything may have happened between drawing the page and now.
    refresh();
  };
  socket.onmessage = refresh;
  socket.onclose = () => setTimeout(() => listen(path, nextRetryMs), nextRetryMs * (0.5 + Math.random()));
}

export function followLiveRegions() {
  const path = document.querySelector("[data-live-socket]")?.dataset.liveSocket;
  if (!path) return;
  document.addEventListener("input", (event) => (event.target.dataset.edited = "yes"));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  listen(path, 500);
}
