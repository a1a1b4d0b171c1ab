// The socket. It mends itself until the bot says goodbye.

/** @import {ToPage, FromPage} from "./wire.js" */
/** @typedef {ToPage | {type: "lost"}} News */
import { dial, firstSocket } from "./dial.js";
import { isVisible, launchData, onVisibility, rememberTable, tableCode } from "./telegram.js";

const PING_MS = 5000;
const PONG_MS = 4000;
const OPENING_MS = 10000;
const BACKOFF_MS = [250, 500, 1000, 2000, 3000];
const FRAME_GAP_MS = 125; // The bot allows ten frames a second.

/** @type {WebSocket | null} */
let socket = null;
let seated = false; // This socket has brought a picture.
let ended = false;
let failures = 0;
let retry = 0;
let deadline = 0;
let gap = 0;
let clockOffset = 0;
/** @type {FromPage[]} */
let outbox = [];
/** @type {News[]} */
const unheard = [];
/** @type {(news: News) => void} */
let tell = (news) => void unheard.push(news);

/** The bot's clock, in seconds. */
export const now = () => Date.now() / 1000 + clockOffset;

/** @param {(news: News) => void} listener It first hears whatever came before it listened. */
export function listen(listener) {
  tell = listener;
  for (const news of unheard.splice(0)) listener(news);
}

/** @param {FromPage} frame It is dropped if the link is down. */
export function send(frame) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  outbox.push(frame);
  if (!gap) sendNext();
}

function sendNext() {
  const frame = outbox.shift();
  gap = frame ? setTimeout(sendNext, FRAME_GAP_MS) : 0;
  if (frame) socket?.send(JSON.stringify(frame));
}

/** @param {WebSocket} [dialled] One that was opened before this module ran. */
function connect(dialled) {
  hangUp();
  socket = dialled && dialled.readyState <= WebSocket.OPEN ? dialled : dial();
  deadline = setTimeout(lose, OPENING_MS);
  socket.onopen = greet;
  if (socket.readyState === WebSocket.OPEN) greet();
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lose;
}

function greet() {
  send({ type: "hello", launch: launchData, table: tableCode(), visible: isVisible() });
}

/** @param {ToPage} frame */
function receive(frame) {
  if ("now" in frame) clockOffset = frame.now - Date.now() / 1000;
  if (frame.type === "pong" || (frame.type === "table" && !seated)) {
    clearTimeout(deadline);
    deadline = 0;
  }
  if (frame.type === "table") {
    seated = true;
    failures = 0;
    rememberTable(frame.code);
  } else if (frame.type === "bye") {
    ended = true;
    hangUp();
  }
  tell(frame);
}

/** A dead socket can take minutes to close, so we stop listening to it and move on. */
function hangUp() {
  clearTimeout(retry);
  clearTimeout(deadline);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  seated = false;
  outbox = [];
}

function lose() {
  hangUp();
  // The jitter keeps every page from calling at the same moment after a restart.
  const wait = BACKOFF_MS[Math.min(failures++, BACKOFF_MS.length - 1)] * (0.75 + Math.random() / 2);
  retry = setTimeout(() => connect(), wait);
  tell({ type: "lost" });
}

function ping() {
  if (!seated || deadline) return;
  deadline = setTimeout(lose, PONG_MS);
  send({ type: "ping" });
}

function wake() {
  if (ended) return;
  if (socket?.readyState === WebSocket.OPEN) ping();
  else connect();
}

onVisibility(() => {
  send({ type: "visible", visible: isVisible() });
  if (isVisible()) wake();
});
addEventListener("online", wake);
addEventListener("offline", () => socket && lose());
setInterval(ping, PING_MS);
connect(firstSocket);
