// Puts fresh [data-live][id] regions in the place of old ones, without disturbing the reader.
// An element with data-live-go="/path" sends the browser there. One with data-live-mine="ID ID" gives those
// elements the class "mine", which is how a personal region marks its reader's rows in a shared one.

import { replaceKeepingTyped, watchTyping } from "./typing.js";

const drawn = new Map();

/** Replaces the region that has `fresh`'s id. What has been typed in it stays. */
export function swap(fresh) {
  const region = document.getElementById(fresh.id);
  // CSRF tokens differ on every fetch, and are no change.
  const html = fresh.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  if (!region || drawn.get(region.id) === html) return;
  drawn.set(region.id, html);
  for (const field of fresh.querySelectorAll("[name=csrfmiddlewaretoken]")) {
    field.value = document.querySelector("meta[name=csrf-token]").content;
  }
  const focusables = (root) => [...root.querySelectorAll("a, button, summary, [tabindex]")];
  const focused = focusables(region).indexOf(document.activeElement);
  const label = document.activeElement?.textContent;
  const scrolls = [...region.querySelectorAll(".scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
  for (const open of region.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${CSS.escape(open.id)}`)?.setAttribute("open", "");
  }
  const redrawn = replaceKeepingTyped(region, fresh);
  redrawn.querySelectorAll(".scroll").forEach((box, index) => box.scrollTo(...(scrolls[index] ?? [0, 0])));
  const successor = focusables(redrawn)[focused];
  if (successor?.textContent === label) successor?.focus({ preventScroll: true });
}

function markOwnRows() {
  for (const row of document.querySelectorAll("[data-live] .mine[id]")) row.classList.remove("mine");
  for (const list of document.querySelectorAll("[data-live-mine]")) {
    for (const id of list.dataset.liveMine.split(" ")) document.getElementById(id)?.classList.add("mine");
  }
}

/** Call it after swapping. It fires "live-update" on the document. */
export function settle() {
  markOwnRows();
  document.dispatchEvent(new CustomEvent("live-update"));
  const destination = document.querySelector("[data-live-go]")?.dataset.liveGo;
  if (destination) location.assign(destination);
}

export function watchRegions() {
  markOwnRows();
  watchTyping();
  // The browser's own autofocus waits for a drawing of the page, which a redrawn region or a busy machine can upset.
  if (document.activeElement === document.body) document.querySelector("[autofocus]")?.focus();
}
