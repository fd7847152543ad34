// Says what has changed when a match changes while its card or sheet is open, and what became of any typing.
import { pageData } from "../site/dom.js";
import { isEdited } from "../site/typing.js";

const notice = document.getElementById("card-news");
const card = () => document.querySelector("[data-score-card]");
const isTypedIn = () => Boolean(card()) && isEdited(card().elements.version);
let shown = pageData("match-now");
let typed = "";
let isGone = false;

function noteTyping() {
  const rows = isTypedIn() ? [...card().querySelectorAll("tr")] : [];
  typed = rows
    .map((row) => [...row.querySelectorAll("input:enabled")].map((box) => box.value.trim()))
    .filter((values) => values.some(Boolean))
    .map((values) => values.map((value) => value || "0").join("–"))
    .join(", ");
}

function tell(sentences) {
  if (typed && isTypedIn()) sentences.push(gettext("What you typed is still below."));
  else if (typed) sentences.push(interpolate(gettext("You had typed %s."), [typed]));
  notice.querySelector("p").textContent = sentences.join(" ");
  notice.hidden = false;
  // It was about the match as it stood before.
  document.getElementById("refusal")?.remove();
}

document.addEventListener("live-update", () => {
  if (isGone) return;
  const now = pageData("match-now");
  const sentences = [];
  if (now.sides !== shown.sides) {
    const words = gettext("This match was %(before)s. It is now %(after)s.");
    sentences.push(interpolate(words, { before: shown.sides, after: now.sides }, true));
  }
  if (JSON.stringify(now.gist) !== JSON.stringify(shown.gist)) sentences.push(now.text);
  if (sentences.length || (typed && !isTypedIn())) tell(sentences.length ? sentences : [now.text]);
  // The table's own card is out of the way while theirs is checked, unless it has been typed in.
  if (isTypedIn()) card().hidden = false;
  shown = now;
  noteTyping();
});

document.addEventListener("live-gone", (event) => {
  event.preventDefault();
  if (isGone) return;
  isGone = true;
  document.getElementById("match-now").closest("[data-live]").remove();
  const words = gettext("This card for %s is no longer in use. The draw may have changed.");
  tell([interpolate(words, [shown.sides])]);
  notice.querySelector("button").remove();
});

notice.querySelector("button").addEventListener("click", () => (notice.hidden = true));
document.addEventListener("input", noteTyping);
noteTyping();
