// A link with data-chat-text leads to plain text. This shows that text in a box, and copies it.
import { el } from "../site/dom.js";

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A hall's network is plain HTTP, where there is no navigator.clipboard.
    return document.execCommand("copy");
  }
}

async function offer(text) {
  const field = el(
    "textarea",
    { rows: 10, readonly: true, dir: "auto", "aria-label": gettext("Text to copy") },
    text,
  );
  const status = el("p", { role: "status" });
  // Some browsers copy only during a press, which is over once the text has come. The button is another.
  async function tryToCopy() {
    const isCopied = await copy(field);
    status.className = isCopied ? "notice success" : "notice info";
    status.textContent = isCopied
      ? gettext("Copied. Paste it into your chat.")
      : gettext("Press Copy, and then paste it into your chat.");
  }
  const dialog = el(
    "dialog",
    { class: "chat-text", "aria-label": gettext("Copy as text"), onclose: () => dialog.remove() },
    status,
    field,
    el(
      "div",
      { class: "actions" },
      el("button", { class: "button primary", onclick: tryToCopy }, gettext("Copy")),
      el("button", { class: "button", onclick: () => dialog.close() }, gettext("Close")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  await tryToCopy();
  field.scrollTop = 0;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest?.("a[data-chat-text]");
  if (!link) return;
  event.preventDefault();
  const answer = await fetch(link.href).catch(() => null);
  if (answer?.ok) offer(await answer.text());
  else location.assign(link.href);
});
