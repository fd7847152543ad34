// What an event's director did and said at this table: over the felt while it is news, and listed beside it.

import { apart, namesApart } from "../../../site/direction.js";
import { el } from "../../../site/dom.js";
import { announce } from "../alerts/speech.js";
import { alertToDirector } from "../alerts/turn.js";
import { sandboxSign, waitsForSandbox } from "./sandbox-sign.js";

// A message stays until it is put away. Anything else goes by itself.
const NEWS_SECONDS = 12;

export class Director {
  #over = el("div", { id: "table-director" });
  #list = el("ol");
  #memory;
  #state = null;
  #drawn = null;
  #latest = null;

  constructor(memory) {
    this.#memory = memory;
    const title = gettext("From the director");
    const panel = { class: "panel table-notices", tabindex: 0, "aria-label": title, hidden: true };
    document.getElementById("table-felt").after(this.#over);
    document.getElementById("table-score").after(el("section", panel, el("h2", {}, title), this.#list));
  }

  draw(state) {
    this.#state = state;
    const { notices, paused, result } = state;
    const newest = notices.at(-1);
    const read = this.#memory.get("notice") ?? 0;
    const sign = (paused && pauseSign) || (waitsForSandbox(state) && sandboxSign);
    const texts = notices.map(({ text }) => text);
    const key = JSON.stringify([texts, newest?.id, paused, Boolean(sign), Boolean(result), read]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const isNews = ({ id, kind, seconds_ago: age }) =>
      id > read && kind !== "paused" && (kind === "message" || age < NEWS_SECONDS);
    const news = result ? [] : notices.filter(isNews).slice(-2);
    this.#over.replaceChildren(...(sign ? [sign()] : []), ...news.map((notice) => this.#card(notice)));
    this.#list.parentNode.hidden = !notices.length;
    this.#list.replaceChildren(...notices.map(({ kind, text }) => el("li", {}, this.#shown(kind, text))));
    if (newest && this.#latest !== null && newest.id > this.#latest) {
      announce(newest.text);
      alertToDirector();
    }
    this.#latest = newest?.id ?? 0;
  }

  #shown(kind, text) {
    // In a message, all that follows the first colon is the director's own.
    if (kind === "message") return text.replace(/: (.+)/, (_, message) => `: ${apart(message)}`);
    return namesApart(text, this.#state.seats);
  }

  #card({ id, kind, text, seconds_ago: age }) {
    const putAway = () => {
      this.#memory.set("notice", id);
      this.draw(this.#state);
    };
    const card = el(
      "p",
      { class: "notice warning", "data-kind": kind },
      el("span", {}, this.#shown(kind, text)),
      el("button", { class: "button small", onclick: putAway }, gettext("OK")),
    );
    if (kind !== "message") setTimeout(() => card.remove(), (NEWS_SECONDS - age) * 1000);
    return card;
  }
}

function pauseSign() {
  return el(
    "p",
    { class: "notice info pause-sign" },
    el("strong", {}, gettext("Paused by the director")),
    el("span", {}, gettext("No clock is running. Play goes on from here.")),
  );
}
