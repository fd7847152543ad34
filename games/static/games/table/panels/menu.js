// The table's menu, and the reader's preferences in it.

import { preferences } from "../storage.js";

const menu = document.getElementById("table-menu");

export function openMenu(sectionId) {
  menu.showModal();
  const section = document.getElementById(sectionId);
  if (!section) return;
  section.open = true;
  section.querySelector("summary").focus();
}

export function setUpMenu(changed) {
  const apply = () => {
    document.documentElement.toggleAttribute("data-large-cards", Boolean(preferences.get("largeCards")));
    document.documentElement.toggleAttribute("data-four-colour", Boolean(preferences.get("fourColour")));
    changed();
  };
  for (const box of menu.querySelectorAll("[data-preference]")) {
    box.checked = Boolean(preferences.get(box.dataset.preference));
    box.addEventListener("change", () => {
      preferences.set(box.dataset.preference, box.checked);
      apply();
    });
  }
  document.getElementById("table-menu-button").addEventListener("click", () => openMenu());
  apply();
}
