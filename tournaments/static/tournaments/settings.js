// Shows only the settings that matter for the chosen format and venue.

const { format, venue } = document.getElementById("id_format").form.elements;
const changeable = document.querySelectorAll("[data-setting] :is(input, select):enabled");

function show() {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").some((word) => word === format.value || word === venue.value);
  }
  for (const part of document.querySelectorAll(`[data-opens-for="${venue.value}"]`)) {
    part.open = true;
  }
  // A setting that the format does not take is not sent.
  for (const control of changeable) {
    control.disabled = Boolean(control.closest("[hidden]"));
  }
}

/** Choosing a format or a venue fills in what suits it, but for what the director has set by hand. */
function preset({ target }) {
  const presets =
    document.querySelector(`[data-presets][data-when="${target.value}"]`)?.dataset.presets ?? "{}";
  for (const [name, value] of Object.entries(JSON.parse(presets))) {
    const control = format.form.elements[name];
    if (control !== venue && control.dataset.chosen) continue;
    control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
}

format.form.addEventListener("input", ({ target }) => (target.dataset.chosen = "yes"));
format.addEventListener("change", preset);
format.addEventListener("change", show);
venue.addEventListener("change", preset);
venue.addEventListener("change", show);
show();
