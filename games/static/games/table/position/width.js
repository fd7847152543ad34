// Tells the stylesheets how wide a felt is, as data-felt and --felt-width. Container queries would, but need iOS 16.

const WIDE_FROM_REM = 44;
// A change of layout may bring a scroll bar, which must not change it back.
const WIDE_DOWN_TO_REM = 42.75;

function measure(felt) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const least = felt.dataset.felt === "wide" ? WIDE_DOWN_TO_REM : WIDE_FROM_REM;
  felt.style.setProperty("--felt-width", `${felt.clientWidth}px`);
  felt.dataset.felt = felt.clientWidth >= least * rem ? "wide" : "narrow";
}

export function followWidth(felt) {
  measure(felt);
  // A new layout changes sizes, which an observer must not do in its own frame.
  new ResizeObserver(() => requestAnimationFrame(() => measure(felt))).observe(felt);
}
