// Turns the screen to whichever table the server features.

import { Screen } from "../games/replay/screen.js";

const REST_AFTER_MS = 5000;
const stage = document.getElementById("featured-table");
let resting = null;

const screen = new Screen((table) => {
  stage.hidden = !table;
  stage.dataset.table = table?.id ?? "";
  if (table) document.getElementById("featured-title").replaceChildren(...table.title);
});

function follow() {
  const featured = document.querySelector("#featured [data-table]");
  const table = featured && {
    id: featured.dataset.table,
    key: featured.dataset.key,
    title: [...featured.cloneNode(true).childNodes],
    teams: [...featured.querySelectorAll("[data-team-name]")].map(({ content }) =>
      content.textContent.trim(),
    ),
  };
  screen.show(table, { atOnce: featured?.hasAttribute("data-picked") });
}

/** Sends the director's pick without leaving the page, which would end full screen. */
async function pick(event) {
  const form = event.target;
  if (!form.matches("[data-pick]") || !event.submitter) return;
  event.preventDefault();
  const body = new FormData(form);
  body.set("match", event.submitter.value);
  // The page stays, so going back to an earlier pick would look like a form that was sent twice.
  body.set("visit", String(Math.random()));
  form.closest("details").open = false;
  const answer = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString(answer?.ok ? await answer.text() : "", "text/html");
  const refusal = page.querySelector(".messages .error")?.textContent;
  if (refusal || !answer?.ok) alert(refusal ?? gettext("The server cannot be reached just now."));
}

/** The controls fade while nobody reaches for them, so that a stream shows only the play. */
function wake() {
  document.body.removeAttribute("data-resting");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.setAttribute("data-resting", ""), REST_AFTER_MS);
}

follow();
wake();
document.addEventListener("live-update", follow);
document.addEventListener("submit", pick);
for (const name of ["pointermove", "pointerdown", "focusin"]) document.addEventListener(name, wake);
