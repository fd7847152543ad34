// A classic script in the head, so that a dark page never flashes white.
// To choose from a module: document.dispatchEvent(new CustomEvent("choose-theme", { detail })),
// where detail is "light", "dark" or "auto".
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const show = (choice) => {
    root.dataset.themeChoice = choice;
    root.dataset.theme = choice === "auto" ? (system.matches ? "dark" : "light") : choice;
  };
  let stored = null;
  try {
    stored = localStorage.getItem("theme");
  } catch {
    // Storage is off, so the choice lasts for one page.
  }
  show(stored ?? "auto");
  system.addEventListener("change", () => show(root.dataset.themeChoice));
  document.addEventListener("choose-theme", ({ detail }) => {
    show(detail);
    try {
      localStorage.setItem("theme", detail);
    } catch {
      // As above.
    }
  });
}
