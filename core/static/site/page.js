// What any page gets by an attribute: data-confirm, data-copy, data-print, data-back, data-theme-toggle,
// data-full-screen, data-most-bytes.
import { fillScreen } from "./full-screen.js";
import { followLiveRegions } from "./live.js";

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The server takes a form that comes twice from one visit to a page as one. Coming back to the page is a new visit.
let visit = String(Math.random());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) visit = String(Math.random());
});
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.getAttribute("method") === "post") formData.set("visit", visit);
});

document.addEventListener("change", ({ target }) => {
  const most = Number(target.dataset?.mostBytes);
  if (!most) return;
  const size = Math.floor(most / 1e6);
  const message = interpolate(
    gettext("That file is too large. It may be at most %(size)s MB."),
    { size },
    true,
  );
  target.setCustomValidity(target.files[0]?.size > most ? message : "");
  if (target.validity.customError) target.reportValidity();
});

/** data-copy holds the id of the input to copy. */
async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // A hall's network is plain HTTP, where there is no navigator.clipboard.
  await (navigator.clipboard?.writeText(field.value).catch(() => document.execCommand("copy")) ??
    document.execCommand("copy"));
  button.dataset.label ??= button.textContent;
  button.textContent = gettext("Copied");
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

function toggleTheme() {
  const detail = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  document.dispatchEvent(new CustomEvent("choose-theme", { detail }));
}

const CLICKS = {
  "[data-copy]": copy,
  "[data-full-screen]": ({ dataset }) =>
    fillScreen(document.getElementById(dataset.fullScreen) ?? document.documentElement),
  "[data-print]": () => print(),
  "[data-back]": () => (history.length > 1 ? history.back() : location.assign("/")),
  "[data-theme-toggle]": toggleTheme,
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(CLICKS)) {
    const button = event.target.closest?.(selector);
    if (button) act(button);
  }
});

followLiveRegions();
