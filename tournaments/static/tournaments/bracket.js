// A phone shows one stage at a time, so each half of a bracket opens at the first that is being played.

for (const half of document.querySelectorAll(".bracket")) {
  const stage = half.querySelector(".tie[data-status=ready], .tie[data-status=playing]")?.closest(".stage");
  const start = document.dir === "rtl" ? "right" : "left";
  if (stage) half.scrollLeft += stage.getBoundingClientRect()[start] - half.getBoundingClientRect()[start];
}
