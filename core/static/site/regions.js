// Puts fresh [data-live][id] regions in the place of old ones, without disturbing the reader.
// An element with data-live-go="/path" sends the browser there. One with data-live-mine="ID ID" gives those
// elements the class "mine", which is how a personal region marks its reader's rows in a shared one.

const drawn = new Map();
const heldBack = new Map();

function isBeingEdited(region) {
  const fields = [...region.querySelectorAll("input:not([type=hidden], [readonly]), textarea, select")];
  return fields.some((field) => field === document.activeElement || field.dataset.edited);
}

/** Replaces the region that has `fresh`'s id. One that is being typed in waits. */
export function swap(fresh) {
  const region = document.getElementById(fresh.id);
  heldBack.delete(fresh.id);
  // CSRF tokens differ on every fetch, and are no change.
  const html = fresh.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  if (!region || drawn.get(region.id) === html) return;
  if (isBeingEdited(region)) {
    heldBack.set(region.id, fresh);
    return;
  }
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
  region.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((box, index) => box.scrollTo(...(scrolls[index] ?? [0, 0])));
  const successor = focusables(fresh)[focused];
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

function swapHeldBack() {
  if (!heldBack.size) return;
  for (const fresh of [...heldBack.values()]) swap(fresh);
  settle();
}

export function watchRegions() {
  markOwnRows();
  document.addEventListener("input", (event) => (event.target.dataset.edited = "yes"));
  // After a moment, so that the press which took the focus away still lands on its button.
  document.addEventListener("focusout", () => heldBack.size && setTimeout(swapHeldBack, 300));
}
