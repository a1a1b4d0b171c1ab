// The table's screen: each picture is drawn whole, with the viewer's own move on top.

/** @import {Done, MakeMove, Picture, Refusal, Review, Sheet} from "../wire.js" */
/** @import {Point} from "../dom.js" */
import { byId, fill } from "../dom.js";
import { register } from "../router.js";
import { send } from "../socket.js";
import { openLink, vibrate } from "../telegram.js";
import { announce, cardName, say } from "../words.js";
import { focusHand, liftCard, onPlay, showHand } from "./hand.js";
import { markHint, showPanels, toast } from "./panels.js";
import { reviewed, stepTo, takeReview } from "./review.js";
import { showReaction, showSeats, stopClock } from "./seats.js";
import { chooseSheet, closeSheet, showSheet } from "./sheets.js";
import { showTrick } from "./trick.js";

/** @type {Picture | null} */
let picture = null;
/** @type {Sheet | null} */
let sheet = null;
/** @type {{frame: MakeMove, from?: Point} | null} With `from`, a card that has left the hand. */
let pending = null;
let live = false;
let lastId = 0;
/** @type {string | null} The action whose caution has just been shown. */
let cautioned = null;
/** @type {string | null} The review that has been asked for, until its remarks come. */
let awaitedReview = null;

/** @param {Picture} picture */
const isYourTurn = ({ status, game, you }) =>
  status === "playing" && you !== null && game?.turn === you;

function render() {
  if (!picture) return;
  cautioned = null; // Drawing puts its button's label back.
  const { game, status, you, seats, hand } = picture;
  const focused = document.activeElement;
  const busy = !live || pending !== null;
  const early = pending?.from ? { card: pending.frame.move, from: pending.from } : null;
  const gone = hand.findIndex(({ card }) => card === early?.card);
  const app = byId("app");
  Object.assign(app.dataset, { status, phase: game?.phase ?? "", at: picture.at });
  app.classList.toggle("your-turn", isYourTurn(picture) && !early);
  app.classList.toggle("holding", you !== null && (status === "playing" || status === "paused"));
  showPanels(picture, busy);
  showSeats(picture);
  showHand(
    hand.filter((_, index) => index !== gone),
    { busy, players: seats.length },
  );
  showTrick(picture, game?.phase === "play" ? early : null);
  showSheet(picture, sheet);
  if (focused && !focused.isConnected && !focusHand()) byId("prompt").focus();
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
  awaitedReview = null;
  takeReview(null);
}

/** It comes twice, and only the first opens the sheet. @param {Review} review */
function receiveReview(review) {
  if (awaitedReview !== `review:${review.number}`) return;
  if (!reviewed()) chooseSheet("review");
  if (review.remarks) awaitedReview = null;
  takeReview(review);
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

/** @param {string} action @param {Element} button */
function act(action, button) {
  if (!picture || !live) return;
  const caution = [...picture.buttons, ...picture.menu].find((each) => each.do === action)?.caution;
  vibrate("lift");
  if (caution && cautioned !== action) {
    cautioned = action;
    fill(button, caution, () => [caution]);
    announce(caution);
    return;
  }
  cautioned = null;
  if (action.startsWith("review:")) {
    forgetReview();
    awaitedReview = action;
  }
  send({ type: "act", id: ++lastId, do: action });
  if (byId("sheet-buttons").contains(button)) closeSheet();
}

byId("seats").addEventListener("click", ({ target }) => {
  const seat = target instanceof Element && target.closest(".seat.free");
  if (!(seat instanceof HTMLElement) || !picture) return;
  const wanted = [`sit:${picture.seats[Number(seat.dataset.seat)].side}`, "sit"];
  const offer = picture.buttons.find((each) => wanted.includes(each.do));
  if (offer) act(offer.do, seat);
});

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { move, confirm, open, step, do: action } = button.dataset;
  if (move) makeMove(move);
  else if (confirm) makeMove(confirm, { confirmed: true });
  else if (open) {
    chooseSheet(open);
    render();
  } else if (step) {
    stepTo(Number(step));
    render();
  } else if (action) act(action, button);
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || byId("sheet").hasAttribute("open")) return;
  if (picture?.warning) byId("choices").querySelector("button")?.click();
});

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
      sheet = next;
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
