// A grid that is wider than the screen opens at its latest night.
for (const region of document.querySelectorAll("[data-latest-first]")) {
  region.scrollLeft = document.dir === "rtl" ? -region.scrollWidth : region.scrollWidth;
}
