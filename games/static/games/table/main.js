// The table page: joins the connection, the felt, the player's own part and the panels.

import { namesApart } from "../../site/direction.js";
import { pageData } from "../../site/dom.js";
import { stayAwake } from "./alerts/awake.js";
import { announce } from "./alerts/speech.js";
import { alertToLowTime, alertToTurn } from "./alerts/turn.js";
import { Shuffler } from "./link/shuffle.js";
import { Table } from "./link/table.js";
import { Chat } from "./panels/chat.js";
import { Director } from "./panels/director.js";
import { Interlude } from "./panels/interlude.js";
import { setUpMenu } from "./panels/menu.js";
import { addCommentary, drawAdvice, drawSide, showConnection } from "./panels/side.js";
import { Board } from "./position/board.js";
import { Clock } from "./position/clock.js";
import { flyCards } from "./position/flights.js";
import { tableMemory } from "./storage.js";

const data = pageData("table-data");
const table = new Table(data.state, data.key);
const { seat } = data.state;
const board = new Board(document.getElementById("table-felt"));
const clock = new Clock(board, (low) => low === seat && alertToLowTime());
const memory = tableMemory(data.state);
const shuffler = new Shuffler(table, memory);
const interlude = new Interlude(table, data.user);
const director = new Director(memory);
let player = null;

const withNamesApart = (sentence) => namesApart(sentence, table.state.seats);

function redraw() {
  const { state } = table;
  if (player) {
    player.drawHand();
    const prompt = document.getElementById("table-prompt");
    const { text: words, tone } = player.prompt;
    const text = withNamesApart(words);
    // Writing the same words again would have a screen reader say them again.
    if (prompt.textContent !== text) prompt.textContent = text;
    prompt.dataset.tone = tone;
  }
  const view = player?.turn.view ?? state.view;
  board.draw(view, {
    seats: state.seats,
    hands: state.hands,
    bottom: seat ?? 0,
    deals: state.deals,
    me: seat,
  });
  player?.markBoard();
  clock.draw();
  document.body.dataset.seq = state.seq;
  document.dispatchEvent(new CustomEvent("table-drawn"));
}

function follow({ events, lines }) {
  if (table.state.seat !== seat) return location.reload();
  clock.set(table.state);
  player?.turn.follow();
  drawAdvice(table.state);
  redraw();
  drawSide(table.state);
  interlude.draw();
  director.draw(table.state);
  addCommentary(lines.map(withNamesApart));
  announce(lines.join(" "));
  alertToTurn(player?.turn.phase);
  // From an event's finished table, a call to the next one is followed with no tap.
  const lingers = Boolean(table.state.tournament && table.state.result) && seat !== null;
  document.body.toggleAttribute("data-follows-calls", lingers);
  flyCards(events, board, { seat, hand: player?.hand.node });
  return shuffler.contribute();
}

if (seat !== null) {
  const { Player } = await import("./play/player.js");
  player = new Player({ table, board, memory, redraw });
  memory.follow(() => {
    player.turn.follow();
    redraw();
  });
  table.on("connection", (status) => status === "online" && player.turn.reconnected());
  if (data.state.lesson) (await import("./play/guide.js")).guide(table, player, redraw);
}

if (seat === null) (await import("../chances/at-table.js")).followChances(table, data.key);

const chat = new Chat(table, data.user);
setUpMenu(table, () => {
  dispatchEvent(new Event("resize"));
  redraw();
});
table.on("change", follow);
table.on("history", (lines) => addCommentary(lines.map(withNamesApart), { afresh: true }));
table.on("chat", (lines) => chat.add(lines));
table.on("connection", showConnection);
follow({ events: [], lines: [] });
table.connect();
stayAwake(table);
