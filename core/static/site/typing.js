// Redraws a live region round the fields that its reader is using. They stay in the page, so the text, the caret,
// an open list and a phone's keyboard all stay too.
//
// A form with data-whole is kept or redrawn as one, hidden fields and all; data-whole="typed" starts as edited.
// What is typed in a form with data-about is kept only while that value stays the same.

const FIELDS = "input:not([name=csrfmiddlewaretoken]), textarea, select";
const edited = new WeakSet();

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/** True once the reader has changed this field. */
export function isEdited(field) {
  return edited.has(field);
}

function markEdited(field) {
  edited.add(field);
  for (const other of field.form?.elements ?? []) {
    // core/editing.py must still be told what the field showed before it was changed.
    const belongs =
      other.name === `seen-${field.name}` || (field.type === "radio" && other.name === field.name);
    if (belongs || "whole" in field.form.dataset) edited.add(other);
  }
}

/** Each field of a region, under a key that finds it again in a later drawing. */
function fieldsByKey(region) {
  const fields = new Map();
  const counts = new Map();
  for (const field of region.querySelectorAll(FIELDS)) {
    const form = field.closest("form");
    const owner = ["id", "action", "data-about"].map((name) => form?.getAttribute(name));
    const key = JSON.stringify([owner, field.type, field.name || field.id, isTick(field) && field.value]);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    fields.set(key + counts.get(key), field);
  }
  return fields;
}

/** Gives `to` what the reader has put in `from`. A choice that is no longer offered is let go. */
function copyValue(from, to) {
  if (isTick(from)) {
    to.checked = from.checked;
  } else if (from.options) {
    const chosen = [...from.selectedOptions].map((option) => option.value);
    if (!from.multiple && ![...to.options].some((option) => option.value === chosen[0])) return;
    for (const option of to.options) option.selected = chosen.includes(option.value);
  } else if (from.type === "file") {
    to.files = from.files;
  } else if (to.value !== from.value) {
    to.value = from.value;
  }
}

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

const choicesOf = (select) => JSON.stringify([...select.options].map(({ value, text }) => [value, text]));
const pathTo = (node, root) => (node === root ? [root] : [...pathTo(node.parentElement, root), node]);

/** Makes each element of `path` like its twin, without moving any of them. The last is the field. */
function redrawAlong([node, ...path], [twin, ...twins]) {
  if (path.length) {
    const children = [...twin.childNodes];
    const place = children.indexOf(twins[0]);
    for (const child of [...node.childNodes]) {
      if (child !== path[0]) child.remove();
    }
    path[0].before(...children.slice(0, place));
    path[0].after(...children.slice(place + 1));
    copyAttributes(twin, node);
    redrawAlong(path, twins);
    return;
  }
  if (node.options && choicesOf(node) !== choicesOf(twin)) {
    node.replaceChildren(...[...twin.children].map((option) => option.cloneNode(true)));
  }
  copyAttributes(twin, node);
  copyValue(twin, node);
}

/** Puts `fresh` in the place of `region`, keeping what has been typed. Gives the element that is then there. */
export function replaceKeepingTyped(region, fresh) {
  const twins = fieldsByKey(fresh);
  let inUse = null;
  for (const [key, field] of fieldsByKey(region)) {
    const twin = twins.get(key);
    if (twin && edited.has(field)) {
      copyValue(field, twin);
      edited.add(twin);
    }
    if (twin && field === document.activeElement) inUse = { field, twin };
    const isWanted = edited.has(field) || field === document.activeElement;
    if (isWanted && field.closest("details")?.open) twin?.closest("details")?.setAttribute("open", "");
  }
  const path = inUse ? pathTo(inUse.field, region) : [];
  const twinPath = inUse ? pathTo(inUse.twin, fresh) : [];
  const shapeOf = (nodes) => nodes.map((node) => node.tagName).join();
  if (inUse && shapeOf(path) === shapeOf(twinPath)) {
    redrawAlong(path, twinPath);
    return region;
  }
  region.replaceWith(fresh);
  inUse?.twin.focus({ preventScroll: true });
  return fresh;
}

export function watchTyping() {
  for (const form of document.querySelectorAll("form[data-whole=typed]")) markEdited(form.elements[0]);
  document.addEventListener("input", ({ target }) => markEdited(target), { capture: true });
}
