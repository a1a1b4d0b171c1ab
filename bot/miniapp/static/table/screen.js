// The table's screen: each picture is drawn whole, with the viewer's own move on top.

/** @import {Done, MakeMove, Picture, Refusal, Review, Sheet} from "../wire.js" */
/** @import {Point} from "../dom.js" */
/** @import {Asking, SheetName} from "./sheets.js" */
import { byId, withStyles } from "../dom.js";
import { ask, go, nextId, register } from "../router.js";
import { send } from "../socket.js";
import { sound } from "../sound.js";
import { beatMs } from "../steady.js";
import { askToWrite, offerBack, openLink, savedRoute, share, vibrate } from "../telegram.js";
import { announce, cardName, say } from "../words.js";
import { celebrate } from "./feat.js";
import { fit } from "./fit.js";
import { chosenCard, dropChoice, focusHand, liftCard, onPlay, playChosen, showHand } from "./hand.js";
import { markHint, noteButtons, showPanels } from "./panels.js";
import { isYourTurn, showReaction, showSeats, stopClock } from "./seats.js";
import { showTrick } from "./trick.js";

/** @type {typeof import("./sheets.js") | null} Fetched once the table is showing. */
let sheets = null;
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
let chosenTimer = 0;
let fingerIsLow = true;
/** @type {Asking | null} */
let asking = null;
/** @type {(() => void) | null} */
let withdrawBack = null;
/** @type {string | null} The review that has been asked for, until its remarks come. */
let awaitedReview = null;

function render() {
  if (!picture) return;
  const { game, status, you, seats, hand } = picture;
  const focused = document.activeElement;
  const busy = !live || pending !== null;
  const early = pending?.from ? { card: pending.frame.move, from: pending.from } : null;
  const gone = hand.findIndex(({ card }) => card === early?.card);
  const waiting = game?.phase === "play" && game.turn !== null && !isYourTurn(picture);
  const app = byId("app");
  Object.assign(app.dataset, { status, phase: game?.phase ?? "", at: picture.at });
  app.classList.toggle("your-turn", isYourTurn(picture) && !early);
  app.classList.toggle("holding", you !== null && (status === "playing" || status === "paused"));
  app.classList.toggle("teaching", picture.code.startsWith("lesson-"));
  showPanels(picture, busy);
  showSeats(picture);
  showHand(
    hand.filter((_, index) => index !== gone),
    { busy, players: seats.length, waiting },
  );
  showTrick(picture, game?.phase === "play" ? early : null);
  fit();
  noteButtons();
  renderSheet();
  if (focused && !focused.isConnected && !focusHand()) byId("prompt").focus();
}

function renderSheet() {
  if (!picture || !sheet || !sheets) return;
  const state = { picture, score, review, asking, message: sheetMessage };
  const ways = { act, carryOut, open: openSheet, close: closeSheet };
  if (!sheets.showSheet(sheet, { ...state, ...ways })) closeSheet();
}

async function fetchSheets() {
  sheets = await withStyles(import("./sheets.js")).catch(() => null);
  renderSheet();
}

/** @param {SheetName} name */
function openSheet(name) {
  // A browser does not ask again for a module that it has failed to fetch.
  if (!sheets) fetchSheets().then(() => !sheets && live && location.reload());
  sheet = name;
  render();
}

function closeSheet() {
  sheet = asking = null;
  sheets?.hideSheet();
}

/** Say why something was refused, or hinted. No text takes it away. */
function toast(text = "") {
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, 2500 + 60 * text.length);
  byId("toast").textContent = sheet ? "" : text;
  sheetMessage = sheet ? text : "";
  byId("notes").classList.toggle("telling", Boolean(text) && !sheet);
  render();
}

/** @param {string} move @param {{from?: Point, confirmed?: boolean}} how */
function makeMove(move, { from, confirmed = false } = {}) {
  if (!picture || !live || pending) return;
  pending = { frame: { type: "move", id: nextId(), move, at: picture.at, confirmed }, from };
  send(pending.frame);
  vibrate("play");
  toast();
}

/** @param {Picture} next */
function receivePicture(next) {
  const before = picture;
  const moved = before?.at !== next.at || before.code !== next.code;
  // A move that the table has gone past was either made or is too late. It is never sent again.
  if (moved) pending = null;
  else if (pending && !live) send(pending.frame);
  if (before?.code !== next.code) forgetReview();
  else if (awaitedReview && !live) ask(awaitedReview);
  picture = next;
  live = true;
  if (moved) markHint(null);
  if (moved && before && isYourTurn(before)) toast();
  render();
  if (isYourTurn(next) && (moved || !isYourTurn(before))) {
    vibrate("turn");
    announce(next.prompt);
    if (!chosenCard()) sound("turn");
  }
  if (isYourTurn(next) && chosenCard()) playAfterABeat();
  if (next.game?.feat && before?.game?.phase === "play") celebrate(next.game.feat);
  if (!before) arrive();
  const inCompany = next.seats.some(({ kind }, seat) => kind === "person" && seat !== next.you);
  if (next.you !== null && next.status === "playing" && (inCompany || next.game?.clock)) askToWrite();
  if (next.warning && !before?.warning) byId("choices").querySelector("button")?.focus();
}

function arrive() {
  if (!sheets) setTimeout(fetchSheets, 1500);
  if (savedRoute().startsWith("match/")) withdrawBack = offerBack(() => go("history"));
}

/** As long as a quick player takes, so that nobody can tell that it was chosen before. */
function playAfterABeat() {
  const play = () => {
    const refused = live && picture && isYourTurn(picture) && playChosen();
    if (refused) toast(say("not-chosen", { card: cardName(refused) }));
  };
  clearTimeout(chosenTimer);
  chosenTimer = setTimeout(play, beatMs() * (0.8 + 1.2 * Math.random()));
}

function forgetReview() {
  review = awaitedReview = null;
}

/** It comes twice, and only the first opens the sheet. @param {Review} next */
function receiveReview(next) {
  if (awaitedReview !== `review:${next.number}`) return;
  const isFirst = !review;
  if (next.remarks) awaitedReview = null;
  review = next;
  if (isFirst) openSheet("review");
  else render();
}

/** @param {string} move @param {string} advice */
function showHint(move, advice) {
  if (!picture?.choices.some((each) => each.move === move) && !liftCard(move)) return;
  markHint(move);
  toast(advice);
}

onPlay((card, playable, from) => makeMove(card, playable ? { from } : {}));

/** @param {string} action @returns Whether it was sent. One with a caution is asked about first. */
function act(action) {
  if (!picture || !live) return false;
  const button = [...picture.buttons, ...picture.menu].find((each) => each.do === action);
  vibrate("lift");
  if (!button?.caution) return carryOut(action);
  asking = { button, high: fingerIsLow };
  openSheet("sure");
  return false;
}

/** @param {string} action @returns Whether it was sent. */
function carryOut(action) {
  if (!live) return false;
  dropChoice(); // After taking a card back, it would be played at once.
  if (action.startsWith("review:")) {
    review = null;
    awaitedReview = action;
  }
  ask(action);
  return true;
}

byId("seats").addEventListener("click", ({ target }) => {
  const seat = target instanceof Element && target.closest(".seat.free");
  if (!(seat instanceof HTMLElement) || !picture) return;
  const maySit = picture.buttons.some((each) => /^sit(:|$)/.test(each.do));
  if (maySit) act(`sit:${picture.seats[Number(seat.dataset.seat)].side}`);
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

addEventListener("chosen", () => requestAnimationFrame(render));
addEventListener("pointerdown", ({ clientY }) => {
  fingerIsLow = clientY > innerHeight / 2;
});

/** @param {Done | Refusal} answer */
function receiveAnswer(answer) {
  if (answer.id === pending?.frame.id) pending = null;
  if (answer.type === "done" && answer.move) showHint(answer.move, answer.text ?? "");
  else if (answer.text) toast(answer.text);
  if (answer.type === "done" && answer.link && !share(answer.share)) openLink(answer.link);
  if (answer.type === "done" && answer.go) go(answer.go);
  if (answer.type === "refused") vibrate("refused");
  render();
}

register("table", {
  // A rematch moves the viewer to another table.
  route: ({ code }, askedFor) =>
    askedFor === `match/${code}` || askedFor.startsWith("lesson") ? askedFor : `table/${code}`,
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
    toast();
    withdrawBack?.();
    withdrawBack = null;
    showHand([], { busy: true, players: 0 });
    byId("app").className = byId("banner").className = "";
    delete byId("app").dataset.status;
  },
});
