// The chat of the reader's own room. Muting is the reader's affair, and holds at every table.

import { el } from "../../../site/dom.js";
import { announce } from "../alerts/speech.js";
import { apart, fill } from "../../../site/direction.js";
import { preferences } from "../storage.js";
import { appendLines, showLatest } from "./side.js";

const RECENT_MS = 30000;

export class Chat {
  #panel = document.getElementById("table-chat");
  #list = this.#panel.querySelector("ol");
  #lines = new Map();
  #announced = new Set();
  // The spectators are all sent the same lines, so their pages leave out those of the blocked.
  #blocked = JSON.parse(this.#panel.dataset.blocked);
  #table;
  #me;

  constructor(table, me) {
    this.#table = table;
    this.#me = me;
    // A snapshot brings all the lines that still stand. A page that was offline may have missed one.
    table.on("history", () => this.#clear());
    table.on("connection", (status) => status === "online" && this.#lines.size && this.#readAgain());
    const form = this.#panel.querySelector("form");
    if (!form) return;
    const { text, preset } = form.elements;
    preset.append(...table.state.chat.presets.map((one) => el("option", { value: one.preset }, one.text)));
    const sayPreset = async () => {
      const chosen = preset.value;
      preset.value = "";
      if (chosen) await this.#say({ preset: chosen });
    };
    // In a closed list, each arrow or letter changes the value. That is only looking: Enter or Send chooses.
    let looking = false;
    preset.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && preset.value) {
        event.preventDefault();
        sayPreset();
      }
      looking = event.key !== "Enter";
      setTimeout(() => (looking = false));
    });
    preset.addEventListener("change", () => looking || sayPreset());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!text?.value.trim()) await sayPreset();
      else if (await this.#say({ text: text.value })) text.value = "";
    });
  }

  get #muted() {
    return preferences.get("muted") ?? [];
  }

  add(lines) {
    const fresh = lines.filter(({ id, user }) => !this.#lines.has(id) && !this.#blocked.includes(user));
    for (const line of fresh) {
      this.#lines.set(line.id, line);
      if (this.#announced.has(line.id)) continue;
      this.#announced.add(line.id);
      if (
        line.user === this.#me ||
        this.#muted.includes(line.user) ||
        Date.now() - Date.parse(line.at) > RECENT_MS
      )
        continue;
      announce(`${line.name}: ${line.text}`);
      // On a phone the chat is out of sight.
      showLatest([`${apart(line.name)}: “${apart(line.text)}”`]);
    }
    appendLines(
      this.#list,
      fresh.map((line) => this.#draw(line)),
    );
  }

  #clear() {
    this.#lines.clear();
    this.#list.replaceChildren();
  }

  async #readAgain() {
    const known = Math.max(...this.#lines.keys());
    const answer = await this.#table.get("chat/").catch(() => null);
    if (!answer) return;
    const since = [...this.#lines.values()].filter(({ id }) => id > known);
    this.#clear();
    this.add(answer.results);
    this.add(since);
  }

  async #say(body) {
    const fault = this.#panel.querySelector("[role=alert]");
    fault.textContent = "";
    try {
      this.add([await this.#table.post("chat/", body)]);
      return true;
    } catch (error) {
      fault.textContent = error.message;
      return false;
    }
  }

  #draw({ id, user, name, text }) {
    const muted = this.#muted.includes(user);
    const label = fill(muted ? gettext("Unmute %(name)s") : gettext("Mute %(name)s"), { name });
    const toggle = { type: "button", class: "link", "aria-label": label, onclick: () => this.#toggle(user) };
    const report = {
      href: `/report/chat/${id}/`,
      class: "link",
      target: "_blank",
      "aria-label": fill(gettext("Report what %(name)s said"), { name }),
    };
    return el(
      "li",
      {},
      el("strong", {}, el("bdi", {}, name)),
      " ",
      muted ? el("em", {}, gettext("muted")) : el("bdi", {}, text),
      " ",
      user !== this.#me && el("button", toggle, muted ? gettext("Unmute") : gettext("Mute")),
      " ",
      user !== this.#me && el("a", report, gettext("Report")),
    );
  }

  #toggle(user) {
    const others = this.#muted.filter((one) => one !== user);
    preferences.set("muted", this.#muted.includes(user) ? others : [...others, user]);
    this.#list.replaceChildren(...[...this.#lines.values()].map((line) => this.#draw(line)));
  }
}
