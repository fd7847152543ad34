// Shows the server's clock running down. The server alone decides when it has run out.

const LOW_SECONDS = 15;

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export class Clock {
  #board;
  #clock = null;
  #setAt = 0;
  #paused = false;
  #ticking = null;
  #lowSeat = null;
  #onLow;

  /** `onLow(seat)` hears once that a seat's time is nearly up. */
  constructor(board, onLow) {
    this.#board = board;
    this.#onLow = onLow;
  }

  set({ clock, paused }) {
    if (clock === this.#clock) return;
    this.#clock = clock;
    this.#setAt = Date.now();
    this.#paused = paused;
    if (clock?.seat !== this.#lowSeat) this.#lowSeat = null;
    clearInterval(this.#ticking);
    if (Number.isInteger(clock?.seat) && !paused) this.#ticking = setInterval(() => this.draw(), 250);
  }

  draw() {
    if (!Number.isInteger(this.#clock?.seat)) return;
    const { seat, turn_left: turnLeft, bank_left: bankLeft } = this.#clock;
    const turn = turnLeft - (this.#paused ? 0 : (Date.now() - this.#setAt) / 1000);
    const bank = Math.max(0, Math.ceil(bankLeft + Math.min(turn, 0)));
    const node = this.#board.seat(seat).querySelector(".seat-clock");
    node.textContent = turn > 0 ? `${minutes(Math.ceil(turn))} + ${minutes(bank)}` : minutes(bank);
    const low = node.toggleAttribute("data-low", Math.max(turn, 0) + bank <= LOW_SECONDS);
    if (!low || this.#lowSeat === seat) return;
    this.#lowSeat = seat;
    this.#onLow(seat);
  }
}
