// A table's WebSocket, kept open through dropped connections, restarts and sleep.

import { ApiError } from "../../../site/api.js";
import { onWaking } from "../../../site/waking.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;
const ANSWER_WAIT_MS = 7000;
// The server says something at least every four seconds.
const SILENCE_MS = 7000;
const WAKING_WAIT_MS = 1000;
const HANDSHAKE_MS = 15000;
const PING_AFTER_MS = 3000;
const REFUSED_FOR_GOOD = [4403, 4404];
const SIGNED_OUT = 4401;
const RELOAD_AFTER_MS = 1000;

/** The socket closed before a message was answered, so it may or may not have counted. */
export class Unanswered extends Error {}

export class Socket {
  #socket = null;
  #waiting = new Map();
  #retryMs = FIRST_RETRY_MS;
  #retry = null;
  #pings = 0;
  #watchdog = null;
  #pingedAt = 0;
  #heardAt = 0;
  #stopWaking = null;
  #reportsIn;
  #address;
  #onMessage;
  #onStatus;

  /**
   * `address()` gives the path to connect to. `onStatus` hears "online", "offline" and "refused".
   * While `reportsIn()`, it keeps pinging, so that the server can tell a director when it stops.
   */
  constructor({ address, onMessage, onStatus, reportsIn = () => false }) {
    this.#reportsIn = reportsIn;
    this.#address = address;
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
  }

  start() {
    this.#stopWaking = onWaking(() => this.#wake());
    addEventListener("offline", () => this.#check());
    this.#connect();
  }

  stop() {
    clearTimeout(this.#retry);
    this.#retry = null;
    this.#lost(true);
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Sends a message that has an `id`. Resolves when it is accepted; throws ApiError or Unanswered. */
  ask(message) {
    if (!this.isOpen) return Promise.reject(new Unanswered());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#lost(), ANSWER_WAIT_MS);
      this.#waiting.set(message.id, { resolve, reject, timer });
      this.#socket.send(JSON.stringify(message));
    });
  }

  /** A socket that has been silent is replaced. After a mere glance away, it gets a moment to answer a ping. */
  #wake() {
    this.#retryMs = FIRST_RETRY_MS;
    // By the wall clock, since performance.now() stands still while a phone sleeps.
    if (!this.isOpen || Date.now() - this.#heardAt > SILENCE_MS) return this.#replace();
    this.#check();
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#replace(), WAKING_WAIT_MS);
  }

  #replace() {
    this.#lost();
    this.#connect();
  }

  #check() {
    if (this.isOpen) {
      this.#pings += 1;
      this.#pingedAt = performance.now();
      // Silence is dealt with by ask(), which reconnects.
      this.ask({ type: "ping", id: `ping-${this.#pings}` }).catch(() => {});
    } else if (this.#retry !== null) {
      this.#connect();
    }
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#retry = null;
    const address = new URL(this.#address(), location.href);
    address.searchParams.set("language", document.documentElement.lang);
    this.#socket = new WebSocket(address.href.replace(/^http/, "ws"));
    this.#expectWordWithin(HANDSHAKE_MS);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      // The page is drawn again for whoever is signed in now: after a change of password, the same person.
      if (code === SIGNED_OUT) setTimeout(() => location.reload(), RELOAD_AFTER_MS);
      this.#lost(REFUSED_FOR_GOOD.includes(code));
    };
  }

  /** A network that drops silently leaves the socket looking open. */
  #expectWordWithin(ms) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lost(), ms);
  }

  #receive(message) {
    this.#heardAt = Date.now();
    this.#expectWordWithin(SILENCE_MS);
    // On hearing, and not by a timer, which a hidden tab would slow to one a minute.
    if (this.#reportsIn() && performance.now() - this.#pingedAt > PING_AFTER_MS) this.#check();
    const asker = this.#waiting.get(message.id);
    if (asker) {
      this.#waiting.delete(message.id);
      clearTimeout(asker.timer);
      if (message.type === "error") asker.reject(new ApiError(message.status, message));
      else asker.resolve();
    } else if (!["error", "pong"].includes(message.type)) {
      this.#retryMs = FIRST_RETRY_MS;
      this.#onStatus("online");
      this.#onMessage(message);
    }
  }

  #lost(forGood = false) {
    clearTimeout(this.#watchdog);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject, timer } of this.#waiting.values()) {
      clearTimeout(timer);
      reject(new Unanswered());
    }
    this.#waiting.clear();
    this.#onStatus(forGood ? "refused" : "offline");
    if (forGood) return this.#stopWaking();
    // The spread keeps a hall full of phones from all coming back in the same instant.
    this.#retry = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }
}
