// The viewer's cards. Each button is the strip of its card that shows, and never moves by
// animation, so a tap lands where it is aimed. Only the face inside it moves.

/** @import {Held} from "../wire.js" */
/** @import {Point} from "../dom.js" */
/** @typedef {{card: string, playable: boolean, button: HTMLElement, face: HTMLElement, at?: Point}} Slot */
import { cardFace } from "../art.js";
import { animate, arrange, byId, centre, flyIn, make, styled } from "../dom.js";
import { wasJustNow } from "../steady.js";
import { settings } from "../taste.js";
import { vibrate } from "../telegram.js";
import { cardName } from "../words.js";

const NARROWEST_STRIP = 29; // Any less, and the hand takes two rows.
const FLICK_PIXELS = 36;
const AT_REST = { transform: "none" };

const hand = byId("hand");
/** @type {Slot[]} */
let slots = [];
/** @type {Slot | undefined} */
let lifted;
/** @type {Slot | undefined} To be played when the turn comes. */
let chosen;
let mayChoose = false;
let playedAt = 0;
let cursor = 0; // The card that Tab stops at.
let fullHand = 13;
let locked = false;
/** @type {(card: string, playable: boolean, from: Point) => void} */
let play;

/** @param {typeof play} listener */
export function onPlay(listener) {
  play = listener;
}

/** @param {Slot | undefined} slot */
function lift(slot) {
  lifted = slot;
  for (const each of slots) each.button.setAttribute("aria-pressed", String(each === slot));
}

/** @param {Slot | undefined} slot */
function choose(slot) {
  chosen = slot;
  for (const each of slots) each.button.classList.toggle("chosen", each === slot);
  dispatchEvent(new Event("chosen"));
}

export const chosenCard = () => chosen?.card;

export function dropChoice() {
  lift(undefined);
  if (chosen) choose(undefined);
}

/** @returns The card that was chosen, if it cannot be played. */
export function playChosen() {
  const slot = chosen;
  choose(undefined);
  if (slot?.playable) release(slot);
  return slot?.playable ? undefined : slot?.card;
}

/** @param {string} card @returns Whether it is held. */
export function liftCard(card) {
  lift(slots.find((slot) => slot.card === card));
  return lifted !== undefined;
}

export function focusHand() {
  slots[cursor]?.button.focus();
  return slots.length > 0;
}

/** @param {number} index */
function moveCursor(index) {
  cursor = Math.max(0, Math.min(index, slots.length - 1));
  slots.forEach(({ button }, each) => {
    button.tabIndex = each === cursor ? 0 : -1;
  });
}

/** @param {Slot} slot */
function release(slot) {
  if (locked) return;
  lift(undefined);
  choose(mayChoose ? slot : undefined);
  if (mayChoose) return;
  playedAt = Date.now();
  // Of two twins, the one that was touched must be the one to leave.
  slots = [...slots.filter((each) => each !== slot), slot];
  play(slot.card, slot.playable, centre(slot.face));
}

/** @param {Slot} slot */
function tap(slot) {
  // The rest have just closed up under the thumb.
  const atOnce = settings.taste.one_tap && !wasJustNow(playedAt);
  const putBack = slot === chosen;
  if (chosen) dropChoice();
  if (putBack) return;
  // A card that cannot be played on one's turn is sent at once, to hear why not.
  if (slot === lifted || atOnce || slot.button.classList.contains("barred")) return release(slot);
  lift(slot);
  vibrate("lift");
}

/** @param {string} card @returns {Slot} */
function newSlot(card) {
  const face = make("span.face", cardFace(card));
  const button = make("button", face);
  const slot = { card, playable: false, button, face };
  button.dataset.card = card;
  /** @type {number | null} */
  let grip = null;
  let flicked = false;
  const letGo = () => {
    grip = null;
    face.style.transform = "";
  };
  button.onfocus = () => moveCursor(slots.indexOf(slot));
  button.onpointerdown = (event) => {
    if (event.button !== 0) return;
    grip = event.clientY;
    flicked = false;
    button.setPointerCapture(event.pointerId);
  };
  button.onpointermove = ({ clientY }) => {
    if (grip !== null) face.style.transform = `translateY(${Math.min(0, clientY - grip)}px)`;
  };
  button.onpointerup = ({ clientY }) => {
    flicked = grip !== null && grip - clientY > FLICK_PIXELS;
    if (flicked) release(slot);
    letGo();
  };
  button.onpointercancel = letGo;
  // A click with no detail comes from the keyboard or a screen reader.
  button.onclick = ({ detail }) => (flicked && detail ? null : tap(slot));
  return slot;
}

/** Break between suits, if there is a break near the middle. @param {number} most A row's cards. */
function inTwoRows(most) {
  const half = Math.ceil(slots.length / 2);
  const split = [half, half - 1, half + 1].find(
    (at) =>
      Math.max(at, slots.length - at) <= most && slots[at]?.card[1] !== slots[at - 1]?.card[1],
  );
  return [slots.slice(0, split ?? half), slots.slice(split ?? half)];
}

function layOut(moving = true) {
  const room = hand.clientWidth - 20;
  const width = Math.round(
    Math.max(52, Math.min(room / 4.8, innerHeight / (room > 500 ? 8.5 : 4.6), 104)),
  );
  const height = width * 1.4;
  const most = Math.floor((room - width) / NARROWEST_STRIP) + 1;
  // The height is set by a full hand, so that the table stays put as cards are played.
  const depth = height * (fullHand > most ? 1.24 : 1) + 16;
  styled(byId("dock"), { card: `${width}px`, depth: `${depth}px` });
  const rows = slots.length > most ? inTwoRows(most) : [slots];
  const longest = Math.max(...rows.map((row) => row.length));
  const step = Math.min(width * 0.66, (room - width) / Math.max(1, longest - 1));
  let dealt = 0;
  rows.forEach((row, rowIndex) => {
    const left = 10 + (room - width - step * (row.length - 1)) / 2;
    const y = rows.length > 1 ? 16 + rowIndex * height * 0.56 : Math.max(16, depth - height - 12);
    const tall = rowIndex < rows.length - 1 ? height * 0.56 : Math.min(height, depth - y);
    row.forEach((slot, index) => {
      const { button, face, at } = slot;
      const x = left + index * step;
      const wide = index === row.length - 1 ? width : step;
      button.style.cssText = `left:${x}px;top:${y}px;width:${wide}px;height:${tall}px`;
      const bend = ((index - (row.length - 1) / 2) * step * 2) / room;
      styled(button, { tilt: `${bend * 5}deg`, sag: `${bend * bend * width * 0.11}px` });
      slot.at = { x, y };
      if (!moving) return;
      if (!at) flyIn(face, centre(byId("felt")), 28 * dealt++);
      else if (at.x !== x || at.y !== y) {
        animate(face, [{ transform: `translate(${at.x - x}px, ${at.y - y}px)` }, AT_REST], 220);
      }
    });
  });
}

/**
 * @param {Held[]} held
 * @param {{busy: boolean, players: number, waiting?: boolean}} state While `busy`, no card can be
 *   played. While `waiting` for the turn, one can be chosen.
 */
export function showHand(held, { busy, players, waiting = false }) {
  const spare = [...slots];
  slots = held.map(({ card, playable }) => {
    const index = spare.findIndex((slot) => slot.card === card);
    return Object.assign(index < 0 ? newSlot(card) : spare.splice(index, 1)[0], { playable });
  });
  locked = busy;
  mayChoose = waiting;
  const inPlay = waiting || held.some(({ playable }) => playable);
  if (chosen && !(inPlay && slots.includes(chosen))) choose(undefined);
  fullHand = players === 3 ? 17 : 13;
  const onTurn = held.some(({ playable }) => playable);
  for (const { card, playable, button } of slots) {
    button.setAttribute("aria-label", cardName(card));
    button.setAttribute("aria-disabled", String(busy || !playable));
    button.classList.toggle("barred", onTurn && !playable);
  }
  arrange(
    hand,
    slots.map(({ button }) => button),
  );
  lift(slots.find((slot) => slot === lifted && (slot.playable || !onTurn)));
  const focused = slots.findIndex(({ button }) => button === document.activeElement);
  moveCursor(focused < 0 ? cursor : focused);
  layOut();
}

addEventListener("keydown", (event) => {
  if (slots.length === 0 || document.querySelector(".cover")) return;
  if (event.altKey || event.metaKey) return;
  if (event.key === "Escape") dropChoice();
  const far = slots.length;
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -far, End: far, ArrowUp: 0, ArrowDown: 0 }[
    event.key
  ];
  if (step === undefined) return;
  event.preventDefault();
  if (hand.contains(document.activeElement)) moveCursor(cursor + step);
  focusHand();
  lift(event.key === "ArrowUp" ? slots[cursor] : undefined);
});
addEventListener("resize", () => layOut(false));
new ResizeObserver(() => requestAnimationFrame(() => layOut(false))).observe(hand);
