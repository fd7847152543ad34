// Keeps the screen on during a match. A phone that dozes while the others think would lose its seat to a bot.

export function stayAwake(table) {
  let lock = null;
  async function update() {
    const wanted = table.state.status === "playing" && !document.hidden;
    if (wanted === (lock !== null)) return;
    const held = lock;
    // Browsers offer it only on HTTPS and localhost, and refuse it on a low battery.
    // eslint-disable-next-line compat/compat -- it may be missing
    lock = wanted ? Promise.resolve(navigator.wakeLock?.request("screen")).catch(() => null) : null;
    await (await held)?.release();
  }
  document.addEventListener("visibilitychange", update);
  table.on("change", update);
}
