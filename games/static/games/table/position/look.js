// The reader's choice of cards, which holds at tables, in replays and in broadcasts.

import { preferences } from "../storage.js";

export function applyLook() {
  document.documentElement.toggleAttribute("data-large-cards", Boolean(preferences.get("largeCards")));
  document.documentElement.toggleAttribute("data-four-colour", Boolean(preferences.get("fourColour")));
}
