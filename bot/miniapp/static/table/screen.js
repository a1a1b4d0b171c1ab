// The table's screen: each picture is drawn whole, with the viewer's own move on top.

/** @import {Done, MakeMove, Picture, Refusal, Review, Sheet} from "../wire.js" */
/** @import {Point} from "../dom.js" */
/** @import {SheetName} from "./sheets.js" */
import { byId } from "../dom.js";
import { register } from "../router.js";
import { send } from "../socket.js";
import { openLink, vibrate } from "../telegram.js";
import { announce, cardName, say } from "../words.js";
import { focusHand, liftCard, onPlay, showHand } from "./hand.js";
import { markHint, showPanels } from "./panels.js";
import { isYourTurn, showReaction, showSeats, stopClock } from "./seats.js";
import { hideSheet, showSheet } from "./sheets.js";
import { showTrick } from "./trick.js";

/** @type {Picture | null} */
let picture = null;
/** @type {Sheet | null} */
let score = null;
/** @type {Review | null} */
let review = null;
/** @type {SheetName | null} The one that is open. */
let sheet = null;
let sheetMessage = "";
let toastTimer = 0;
/** @type {{frame: MakeMove, from?: Point} | null} With `from`, a card that has left the hand. */
let pending = null;
let live = false;
let lastId = 0;
/** @type {string | null} The action whose caution has just been shown. */
let cautioned = null;
/** @type {string | null} The review that has been asked for, until its remarks come. */
let awaitedReview = null;

/** @param {string | null} caution The action to show a caution for, until the next drawing. */
function render(caution = null) {
  if (!picture) return;
  cautioned = caution;
  const { game, status, you, seats, hand } = picture;
  const focused = document.activeElement;
  const busy = !live || pending !== null;
  const early = pending?.from ? { card: pending.frame.move, from: pending.from } : null;
  const gone = hand.findIndex(({ card }) => card === early?.card);
  const app = byId("app");
  Object.assign(app.dataset, { status, phase: game?.phase ?? "", at: picture.at });
  app.classList.toggle("your-turn", isYourTurn(picture) && !early);
  app.classList.toggle("holding", you !== null && (status === "playing" || status === "paused"));
  showPanels(picture, busy, cautioned);
  showSeats(picture);
  showHand(
    hand.filter((_, index) => index !== gone),
    { busy, players: seats.length },
  );
  showTrick(picture, game?.phase === "play" ? early : null);
  renderSheet();
  if (focused && !focused.isConnected && !focusHand()) byId("prompt").focus();
}

function renderSheet() {
  if (!picture || !sheet) return;
  const state = { picture, score, review, cautioned, message: sheetMessage };
  if (!showSheet(sheet, { ...state, act, open: openSheet, close: closeSheet })) closeSheet();
}

/** @param {SheetName} name */
function openSheet(name) {
  sheet = name;
  render();
}

function closeSheet() {
  sheet = null;
  hideSheet();
}

/** Say why something was refused, or hinted. No text takes it away. */
function toast(text = "") {
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, 2500 + 60 * text.length);
  byId("toast").textContent = sheet ? "" : text;
  sheetMessage = sheet ? text : "";
  renderSheet();
}

/** @param {string} move @param {{from?: Point, confirmed?: boolean}} how */
function makeMove(move, { from, confirmed = false } = {}) {
  if (!picture || !live || pending) return;
  pending = { frame: { type: "move", id: ++lastId, move, at: picture.at, confirmed }, from };
  send(pending.frame);
  vibrate("play");
  toast();
  render();
}

/** @param {Picture} next */
function receivePicture(next) {
  const before = picture;
  const moved = before?.at !== next.at || before.code !== next.code;
  // A move that the table has gone past was either made or is too late. It is never sent again.
  if (moved) pending = null;
  else if (pending && !live) send(pending.frame);
  if (before?.code !== next.code) forgetReview();
  else if (awaitedReview && !live) send({ type: "act", id: ++lastId, do: awaitedReview });
  picture = next;
  live = true;
  if (moved) markHint(null);
  if (moved && before && isYourTurn(before)) toast();
  render();
  if (isYourTurn(next) && (moved || !isYourTurn(before))) {
    vibrate("turn");
    announce(next.prompt);
  }
  if (next.warning && !before?.warning) byId("choices").querySelector("button")?.focus();
}

function forgetReview() {
  review = awaitedReview = null;
}

/** It comes twice, and only the first opens the sheet. @param {Review} next */
function receiveReview(next) {
  if (awaitedReview !== `review:${next.number}`) return;
  if (!review) sheet = "review";
  if (next.remarks) awaitedReview = null;
  review = next;
  render();
}

/** @param {string} move @param {string} reason */
function showHint(move, reason) {
  const choice = picture?.choices.find((each) => each.move === move);
  if (!choice && !liftCard(move)) return;
  markHint(move);
  toast(say("hint", { move: choice?.label ?? cardName(move), reason }));
}

onPlay((card, playable, from) => makeMove(card, playable ? { from } : {}));

/** @param {string} action @returns Whether it was sent. One with a caution takes a second tap. */
function act(action) {
  if (!picture || !live) return false;
  const caution = [...picture.buttons, ...picture.menu].find((each) => each.do === action)?.caution;
  vibrate("lift");
  if (caution && cautioned !== action) {
    render(action);
    announce(caution);
    return false;
  }
  cautioned = null;
  if (action.startsWith("review:")) {
    review = null;
    awaitedReview = action;
  }
  send({ type: "act", id: ++lastId, do: action });
  return true;
}

byId("seats").addEventListener("click", ({ target }) => {
  const seat = target instanceof Element && target.closest(".seat.free");
  if (!(seat instanceof HTMLElement) || !picture) return;
  const wanted = [`sit:${picture.seats[Number(seat.dataset.seat)].side}`, "sit"];
  const offer = picture.buttons.find((each) => wanted.includes(each.do));
  if (offer) act(offer.do);
});

byId("app").addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { move, confirm, open, do: action } = button.dataset;
  if (move) makeMove(move);
  else if (confirm) makeMove(confirm, { confirmed: true });
  else if (open) openSheet(/** @type {SheetName} */ (open));
  else if (action) act(action);
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !sheet && picture?.warning) {
    byId("choices").querySelector("button")?.click();
  }
});

// A review must not hide a clock that is running out.
addEventListener("hurry", () => sheet === "review" && closeSheet());

/** @param {Done | Refusal} answer */
function receiveAnswer(answer) {
  if (answer.id === pending?.frame.id) pending = null;
  if (answer.type === "done" && answer.move) showHint(answer.move, answer.text ?? "");
  else if (answer.text) toast(answer.text);
  if (answer.type === "done" && answer.link) openLink(answer.link);
  if (answer.type === "refused") vibrate("refused");
  render();
}

register("table", {
  // A rematch moves the viewer to another table.
  route: ({ code }) => `table/${code}`,
  on: {
    table: receivePicture,
    review: receiveReview,
    done: receiveAnswer,
    refused: receiveAnswer,
    sheet(next) {
      score = next;
    },
    reaction({ seat, text }) {
      if (picture?.seats[seat]) showReaction(seat, picture.seats[seat].name, text);
    },
    lost() {
      live = false;
      render();
    },
    bye() {
      live = false;
      pending = null;
      closeSheet();
      render();
    },
  },
  close() {
    picture = pending = null;
    closeSheet();
    forgetReview();
    stopClock();
    showHand([], { busy: true, players: 0 });
    byId("app").className = byId("banner").className = "";
    delete byId("app").dataset.status;
  },
});
