// Shows only the settings that matter for the chosen format and venue.

const { format, venue, cut } = document.getElementById("id_format").form.elements;

function show() {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").some((word) => word === format.value || word === venue.value);
  }
  cut.disabled = Boolean(cut.closest("[hidden]"));
}

format.addEventListener("change", show);
venue.addEventListener("change", show);
show();
