// A score card that is quick to type, with running totals and a counter for the cards left in a hand.
// It listens on the document, because a live update may replace the form.

const card = () => document.querySelector("[data-score-card]");
const boxes = () => [...card().querySelectorAll("tr:not([hidden]) [data-team]")];
const totalBoxes = () => [...card().querySelectorAll("[data-total-alone]")];
const totalOf = (inputs, team) =>
  inputs.filter((box) => box.dataset.team === team).reduce((sum, box) => sum + (Number(box.value) || 0), 0);
let counted = [];
let target = null;
let countedFor = "";

function addUp() {
  if (!card()) return;
  let before = [];
  for (const row of card().querySelectorAll("tbody tr")) {
    const inputs = [...row.querySelectorAll("[data-team]")];
    const tied = totalOf(before, "0") === totalOf(before, "1") && before.slice(-2).some((box) => box.value);
    if ("extra" in row.dataset) row.hidden = !tied && !inputs.some((box) => box.value);
    before = [...before, ...inputs];
  }
  // The totals can be typed until a deal is, and then they are its sum.
  const hasDeals = before.some((box) => box.value);
  for (const output of card().querySelectorAll("[data-total]")) {
    output.value = totalOf(before, output.dataset.total);
    output.hidden = !hasDeals;
  }
  for (const box of totalBoxes()) {
    box.hidden = hasDeals;
    box.disabled = hasDeals;
  }
}

function count(action) {
  const dialog = document.getElementById("counter");
  const sum = () => counted.reduce((total, points) => total + points, 0);
  if (action === "open") {
    counted = [];
    countedFor = card().dataset.about;
    target = card().elements[target?.name] ?? boxes().find((box) => !box.value) ?? boxes()[0];
    dialog.querySelector("[data-counting]").textContent = target.getAttribute("aria-label");
    dialog.showModal();
  } else if (action === "undo") {
    counted.pop();
  } else if (action === "use" || action === "cancel") {
    dialog.close();
    // A live update may have drawn the box again while the cards were counted.
    const box = card()?.elements[target.name];
    if (action === "use" && box && card().dataset.about === countedFor) {
      box.value = sum();
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  } else {
    counted.push(Number(action));
  }
  const words = ngettext("%(count)s card: %(sum)s points", "%(count)s cards: %(sum)s points", counted.length);
  dialog.querySelector("output").value = interpolate(words, { count: counted.length, sum: sum() }, true);
}

document.addEventListener("click", ({ target: pressed }) => {
  const { points, counter, openCounter } = pressed.closest("button")?.dataset ?? {};
  const action = openCounter === undefined ? (points ?? counter) : "open";
  if (action) count(action);
});
document.addEventListener("focusin", (event) => {
  if (event.target.matches("[data-team]")) (target = event.target).select();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-team], [data-total-alone]")) return;
  const inOrder = event.target.matches("[data-team]") ? boxes() : totalBoxes();
  const next = inOrder[inOrder.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
document.addEventListener("input", addUp);
document.addEventListener("live-update", addUp);
addUp();
if (card()?.hasAttribute("data-autofocus")) (totalBoxes()[0].value ? totalBoxes() : boxes())[0].focus();
