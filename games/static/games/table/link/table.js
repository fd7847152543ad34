// The page's copy of a table, and its one way of talking to the server.
// Fires "change" with the new `events` and `lines`, "chat" with chat lines, and "connection".

import { api } from "../../../site/api.js";
import { randomHex } from "./random.js";
import { Socket, Unanswered } from "./socket.js";

export class Table extends EventTarget {
  /** "connecting", "online", "offline" or "refused". */
  connection = "connecting";
  /** The engine's events of the deal so far. */
  events = [];

  #key;
  #heard = null;
  #news = { events: [], lines: [] };
  #socket = new Socket({
    address: () => `/ws/tables/${this.state.id}/?key=${this.#key}&pulse=1&since=${this.#heard ?? ""}`,
    onMessage: (message) => this.#receive(message),
    reportsIn: () => this.state.tournament && this.state.seat !== null,
    onStatus: (status) => this.#connectionIs(status),
  });

  /** `key` opens a private table. */
  constructor(state, key = "") {
    super();
    this.#key = key;
    this.state = state;
  }

  connect() {
    this.#socket.start();
  }

  on(name, listener) {
    this.addEventListener(name, ({ detail }) => listener(detail));
  }

  get(route) {
    return api("GET", `/api/v1/tables/${this.state.id}/${route}`);
  }

  post(route, body = {}) {
    return api("POST", `/api/v1/tables/${this.state.id}/${route}`, body);
  }

  /** Posts to a route that answers with the state. */
  async request(route, body) {
    this.#accept(await this.post(route, body));
  }

  async refresh() {
    this.#accept(await this.get(""));
  }

  /** Makes a move, and resolves once the state shows it. Its id makes a second sending count for nothing. */
  async move(actions) {
    const move = { seq: this.state.seq, actions, id: randomHex(12) };
    try {
      await this.#socket.ask(move);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      await this.request("actions/", move);
    }
    while (this.state.seq === move.seq) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  #fire(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #connectionIs(status) {
    // Where a network blocks WebSockets, asking after each failed try still keeps the table moving.
    if (status === "offline") this.refresh().catch(() => {});
    if (status === this.connection) return;
    this.connection = status;
    this.#fire("connection", status);
  }

  #receive(message) {
    if (message.type === "chat") {
      this.#fire("chat", message.lines);
    } else if (message.type === "snapshot" && message.seq < this.#heard) {
      // The site was restored from a backup, so all that this page holds is from a future that is gone.
      location.reload();
    } else if (message.type === "snapshot") {
      this.#heard = message.seq;
      this.events = message.events;
      this.#news = { events: [], lines: [] };
      this.#fire("history", message.lines);
      this.#fire("chat", message.chat);
    } else if (message.type === "update") {
      this.#heard = message.seq;
      this.#remember(message);
    }
    if (!message.state) return;
    const news = this.#news;
    this.#news = { events: [], lines: [] };
    this.#accept(message.state, news);
  }

  #remember({ events, lines }) {
    for (const event of events) {
      if (event.type === "deal") this.events = [];
      this.events.push(event);
    }
    this.#news.events.push(...events);
    this.#news.lines.push(...lines);
  }

  #accept(state, news = { events: [], lines: [] }) {
    if (state.revision >= this.state.revision) this.state = state;
    this.#fire("change", news);
  }
}
