// What the browser remembers between visits. Where storage is off, it lasts as long as the page.

export class Stored {
  #key;
  #values;

  constructor(key) {
    this.#key = key;
    this.#values = this.#read();
  }

  #read() {
    try {
      return JSON.parse(localStorage.getItem(this.#key)) ?? {};
    } catch {
      return {};
    }
  }

  get(name) {
    return this.#values[name];
  }

  set(name, value) {
    this.#values[name] = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#values));
    } catch {
      // Off or full.
    }
  }

  /** Follows what other tabs store, and then calls `listener`. */
  follow(listener) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.#key || newValue === null) return;
      this.#values = this.#read();
      listener();
    });
  }
}

/** The reader's choices, which hold at every table. */
export const preferences = new Stored("table-preferences/1");

/** What one seat had arranged and staged at one table. A site with a new data folder uses the same ids again. */
export const tableMemory = ({ id, created_at: made, seat }) => new Stored(`table/1/${id}/${made}/${seat}`);
