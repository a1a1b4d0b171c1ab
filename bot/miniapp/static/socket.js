// The socket. It reconnects until the bot says goodbye.

/** @import {ToPage, FromPage} from "./wire.js" */
/** @typedef {ToPage | {type: "lost"}} SocketEvent */
import { openSocket, earlySocket } from "./early-socket.js";
import { isVisible, launchData, onVisibility, savedRoute } from "./telegram.js";

const QUIET_MS = 8000; // Then we ping. Any frame shows that the link is alive.
const PONG_MS = 10000; // Through a VPN, one can take six seconds.
const OPENING_MS = 15000;
const BACKOFF_MS = [250, 500, 1000, 2000, 3000];
const FRAME_GAP_MS = 125; // The bot allows ten frames a second.

/** @type {WebSocket | null} */
let socket = null;
let answered = false; // This socket has brought a screen.
let ended = false;
let failures = 0;
let retry = 0;
let deadline = 0;
let quiet = 0;
let gap = 0;
let clockOffset = 0;
/** @type {FromPage[]} */
let outbox = [];
/** @type {SocketEvent[]} */
const backlog = [];
/** @type {(event: SocketEvent) => void} */
let emit = (event) => void backlog.push(event);

/** The bot's clock, in seconds. */
export const now = () => Date.now() / 1000 + clockOffset;

/** @param {(event: SocketEvent) => void} listener It first hears whatever it has missed. */
export function listen(listener) {
  emit = listener;
  for (const event of backlog.splice(0)) listener(event);
}

/** @param {FromPage} frame It is dropped if the socket is down. */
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

/** @param {WebSocket} [early] One that was opened before this module ran. */
function connect(early) {
  disconnect();
  socket = early && early.readyState <= WebSocket.OPEN ? early : openSocket();
  deadline = setTimeout(retryLater, OPENING_MS);
  socket.onopen = sendHello;
  if (socket.readyState === WebSocket.OPEN) sendHello();
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = retryLater;
}

function sendHello() {
  send({ type: "hello", launch: launchData, route: savedRoute(), visible: isVisible() });
}

/** @param {ToPage} frame */
function receive(frame) {
  if ("now" in frame) clockOffset = frame.now - Date.now() / 1000;
  // These come before a screen, which may yet fail to open.
  if (answered || (frame.type !== "words" && frame.type !== "settings")) {
    clearTimeout(deadline);
    clearTimeout(quiet);
    quiet = setTimeout(ping, QUIET_MS);
    deadline = 0;
    answered = true;
    failures = 0;
  }
  if (frame.type === "bye") {
    ended = true;
    disconnect();
  }
  emit(frame);
}

/** A dead socket can take minutes to close, so we stop listening to it and move on. */
function disconnect() {
  clearTimeout(retry);
  clearTimeout(deadline);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  answered = false;
  outbox = [];
}

function retryLater() {
  disconnect();
  // The jitter keeps every page from calling at the same moment after a restart.
  const wait = BACKOFF_MS[Math.min(failures++, BACKOFF_MS.length - 1)] * (0.75 + Math.random() / 2);
  retry = setTimeout(() => connect(), wait);
  emit({ type: "lost" });
}

function ping() {
  if (!answered || deadline) return;
  deadline = setTimeout(retryLater, PONG_MS);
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
addEventListener("offline", () => socket && retryLater());
connect(earlySocket);
