// Offers names under each input that has data-names, the address that finds them. The server does the matching,
// since a browser's own list minds accents and apostrophes.
//
// With data-answer="N", a choice is kept in the form's whoN and askedN, so that a namesake is not asked about.
// With data-submits, a choice sends the form.

import { el } from "../site/dom.js";

const PAUSE_MS = 150;

function offerNames(input) {
  const list = el("ul", { id: `${input.id}-names`, class: "type-ahead", role: "listbox", hidden: true });
  let found = [];
  let active = -1;
  let waiting;

  list.setAttribute("aria-label", gettext("Names"));
  input.after(list);
  input.removeAttribute("list");
  input.autocomplete = "off";
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);

  function show(names) {
    found = names;
    list.replaceChildren(...names.map(option));
    list.hidden = !names.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    activate(-1);
  }

  function option(person, place) {
    const attributes = { id: `${list.id}-${place}`, role: "option", onclick: () => choose(person) };
    return el(
      "li",
      attributes,
      el("bdi", {}, person.name),
      person.hint && el("bdi", { class: "muted small" }, person.hint),
    );
  }

  function activate(place) {
    active = place;
    [...list.children].forEach((item, each) => item.setAttribute("aria-selected", String(each === place)));
    if (place < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[place].id);
  }

  function choose(person) {
    const { form, dataset } = input;
    input.value = person.name;
    clearTimeout(waiting);
    show([]);
    if (dataset.answer) {
      const name = `who${dataset.answer}`;
      // The choice answers any question that was asked about this box.
      form
        .querySelector(`[data-question="${dataset.answer}"]`)
        ?.replaceWith(el("input", { type: "hidden", name }));
      form.elements[name].value = person.id ?? "";
      form.elements[`asked${dataset.answer}`].value = person.name;
    }
    if ("submits" in dataset) form.submit();
  }

  async function look() {
    const words = input.value;
    const address = new URL(input.dataset.names, location.href);
    address.searchParams.set("q", words);
    // Without the list the name can still be typed in full, so a failure needs no message.
    const answer = await fetch(address)
      .then((response) => response.json())
      .catch(() => ({}));
    if (input.value === words && document.activeElement === input) show(answer.names ?? []);
  }

  input.addEventListener("input", () => {
    clearTimeout(waiting);
    activate(-1);
    if (input.value.trim()) waiting = setTimeout(look, PAUSE_MS);
    else show([]);
  });
  input.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (event.key === "ArrowDown") activate((active + 1) % found.length);
    else if (event.key === "ArrowUp") activate((active <= 0 ? found.length : active) - 1);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Enter" && active >= 0) choose(found[active]);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => show([]));
  // Pressing on the list must not take the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  show([]);
}

for (const input of document.querySelectorAll("input[data-names]")) offerNames(input);
