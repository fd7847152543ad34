// Every live table of an event, each on a socket of its own.

import { Socket } from "../games/table/link/socket.js";
import { Board } from "../games/table/position/board.js";

const following = new Map();

function follow(node) {
  const { table, key } = node.dataset;
  const board = new Board(node);
  const socket = new Socket({
    address: () => `/ws/tables/${table}/?key=${key}&as=spectator&pulse=1`,
    onMessage: ({ state }) =>
      state && board.draw(state.view, { seats: state.seats, hands: state.hands, deals: state.deals }),
    onStatus: () => {},
  });
  socket.start();
  following.set(table, { node, socket });
}

function catchUp() {
  const places = [...document.querySelectorAll("[data-table]")];
  for (const [table, { socket }] of following) {
    if (places.some((place) => place.dataset.table === table)) continue;
    socket.stop();
    following.delete(table);
  }
  for (const place of places) {
    const drawn = following.get(place.dataset.table)?.node;
    if (!drawn) follow(place);
    else if (drawn !== place) place.replaceWith(drawn);
  }
}

catchUp();
document.addEventListener("live-update", catchUp);
