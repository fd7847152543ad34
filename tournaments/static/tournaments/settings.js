// Shows only the settings that matter for the chosen format and venue.

const { format, venue } = document.getElementById("id_format").form.elements;
const changeable = document.querySelectorAll("[data-setting] :is(input, select):enabled");

function show() {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").some((word) => word === format.value || word === venue.value);
  }
  // A setting that the format does not take is not sent.
  for (const control of changeable) {
    control.disabled = Boolean(control.closest("[hidden]"));
  }
}

format.addEventListener("change", show);
venue.addEventListener("change", show);
show();
