// The table's menu, and the reader's preferences in it.

import { applyLook } from "../position/look.js";
import { preferences } from "../storage.js";

const menu = document.getElementById("table-menu");

export function openMenu(sectionId) {
  menu.showModal();
  const section = document.getElementById(sectionId);
  if (!section) return;
  section.open = true;
  section.querySelector("summary").focus();
}

export function setUpMenu(table, changed) {
  for (const box of menu.querySelectorAll("[data-preference]")) {
    box.checked = Boolean(preferences.get(box.dataset.preference));
    box.addEventListener("change", () => {
      preferences.set(box.dataset.preference, box.checked);
      applyLook();
      changed();
    });
  }
  document.getElementById("table-menu-button").addEventListener("click", () => openMenu());
  table.on("change", () => (menu.querySelector("#table-exits").hidden = table.state.status !== "playing"));
}
