// Ticking who has come, and changing partners by swapping two names.

function countTicks(form) {
  const count = form.querySelectorAll("[name=came]:checked").length;
  const most = Number(form.dataset.most);
  form.querySelector(".tick-bar button").disabled = count > most;
  form.querySelector("output").value =
    count > most
      ? interpolate(gettext("Tick at most %s at a time."), [most])
      : interpolate(ngettext("%s ticked", "%s ticked", count), [count]);
}

function followTicks(form) {
  for (const button of form.querySelectorAll("[data-tick-all]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      const boxes = [...button.parentElement.querySelectorAll("[name=came]")];
      const wanted = boxes.some((box) => !box.checked);
      for (const box of boxes) box.checked = wanted;
      countTicks(form);
    });
  }
  form.addEventListener("change", () => countTicks(form));
  countTicks(form);
}

function followSwaps(form) {
  const held = new Map([...form.querySelectorAll("select")].map((box) => [box, box.value]));
  form.addEventListener("change", ({ target }) => {
    const other = [...held.keys()].find((box) => box !== target && box.value === target.value);
    if (other) other.value = held.get(target);
    for (const box of [target, other].filter(Boolean)) {
      held.set(box, box.value);
      box.parentElement.querySelector(".badge")?.remove();
    }
  });
}

const ticks = document.getElementById("arrivals");
if (ticks) followTicks(ticks);
const pairs = document.getElementById("pair-up");
if (pairs) followSwaps(pairs);
