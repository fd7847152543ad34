// On every signed-in page: listens for the reader's calls to a table. What shows them is loaded when one comes.

import "../../site/chime.js"; // it must hear the reader's first tap
import { pageData } from "../../site/dom.js";
import { onWaking } from "../../site/waking.js";

// Someone in no online event may yet be entered in one, but only a page that stays open need listen for that.
const UNEXPECTED_AFTER_MS = 20000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15000;
const SIGNED_OUT = [4401, 4403];

const { expected, calls } = pageData("own-calls");
let banner = null;
let socket = null;
let retry = null;
let retryMs = FIRST_RETRY_MS;

async function show(latest) {
  if (latest.length) banner ??= import("./banner.js");
  (await banner)?.showCalls(latest);
}

/** Where a network blocks WebSockets, asking after each failed try still brings the call. */
async function ask() {
  const response = await fetch("/api/v1/calls/");
  if (response.ok) show((await response.json()).results);
}

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = null;
    socket.close();
  }
  const path = `/ws/calls/?language=${document.documentElement.lang}`;
  socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => {
    retryMs = FIRST_RETRY_MS;
    show(JSON.parse(data).calls);
  };
  socket.onclose = ({ code }) => {
    if (SIGNED_OUT.includes(code)) return;
    if (expected && retryMs > FIRST_RETRY_MS) ask().catch(() => {});
    retry = setTimeout(connect, retryMs * (0.5 + Math.random()));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  };
}

show(calls);
retry = setTimeout(connect, expected ? 0 : UNEXPECTED_AFTER_MS);
onWaking(() => {
  retryMs = FIRST_RETRY_MS;
  connect();
});
