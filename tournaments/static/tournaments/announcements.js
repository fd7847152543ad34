// A phone is often scrolled past the top of the page, so a new announcement also floats above what it shows.
import { el } from "../site/dom.js";

const newest = () => document.querySelector("[data-announcement]");
const numberOf = (announcement) => Number(announcement?.dataset.announcement ?? 0);

let seen = numberOf(newest());
let floating = null;

document.addEventListener("live-update", () => {
  const announcement = newest();
  if (numberOf(announcement) !== seen) floating?.remove();
  if (numberOf(announcement) <= seen) return;
  seen = numberOf(announcement);
  if (announcement.getBoundingClientRect().top >= 0) return;
  floating = el(
    "p",
    { class: "notice warning summons" },
    el("bdi", {}, announcement.querySelector("bdi").textContent),
    el(
      "button",
      { type: "button", class: "button small", onclick: () => floating.remove() },
      gettext("Close"),
    ),
  );
  document.body.append(floating);
});
