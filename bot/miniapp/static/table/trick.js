// The middle of the table: the trick, the draw for the ace, and the stock.

/** @import {Picture, Played} from "../wire.js" */
/** @import {Point} from "../dom.js" */
/** @typedef {{card: string, from: Point}} Early The viewer's card, not yet accepted. */
import { cardFace, icon, suitSign } from "../art.js";
import { byId, centre, described, fill, flyIn, flyOut, make, styled } from "../dom.js";
import { placeOf, seatPoint } from "./seats.js";
import { sound } from "../sound.js";
import { slowness } from "../taste.js";
import { announce, cardName, say } from "../words.js";

const REST_MS = 1300; // With the last card's flight.
const ACE_DRAW_MS = 2400;

const middle = byId("trick");
/** @type {Map<string, HTMLElement>} The trick that is showing, by seat and card. */
const lying = new Map();
/** @type {{winner: number, timer: number} | null} A finished trick, left out to be read. */
let resting = null;
/** @type {Picture} */
let picture;
/** @type {Early | null} */
let early = null;
/** @type {HTMLElement[]} */
let aceDraw = [];
let seen = { deal: "", tricks: 0, ace: "" };

/** @param {number} seat @param {Node} face @param {number} tilt */
function put(seat, face, tilt) {
  const { x, y } = placeOf(picture, seat);
  return middle.appendChild(styled(make("div.played", face), { x, y, tilt: `${tilt}deg` }));
}

/** @param {Played[]} plays @param {number | null} best */
function lay(plays, best, flying = true) {
  const keys = plays.map(({ seat, card }) => seat + card);
  for (const [key, element] of lying) {
    if (keys.includes(key)) continue;
    lying.delete(key);
    element.remove();
  }
  let arrivals = 0;
  plays.forEach(({ seat, card, name, cut }, index) => {
    let element = lying.get(keys[index]);
    if (!element) {
      element = put(seat, cardFace(card), ((card.charCodeAt(0) + seat * 3) % 7) - 3);
      element.append(icon("cut"), icon("best"));
      element.dataset.played = card;
      lying.set(keys[index], element);
      const text = say("played", { name, card: cardName(card) });
      described(element, text);
      if (flying) announce(text);
      if (flying && !arrivals) sound("card");
      if (early && seat === picture.you) flyIn(element, early.from, 0, 1.1);
      else if (flying) flyIn(element, seatPoint(seat), 70 * arrivals++);
    }
    element.classList.toggle("winning", seat === best && plays.length > 1);
    element.classList.toggle("trumped", cut);
  });
}

/** Send the finished trick to whoever took it. */
function sweep() {
  if (!resting) return;
  clearTimeout(resting.timer);
  sound("trick");
  for (const element of lying.values()) {
    delete element.dataset.played;
    flyOut(element, seatPoint(resting.winner));
  }
  lying.clear();
  resting = null;
  byId("table").classList.remove("resting");
}

function layCurrent(flying = true) {
  const { game, you, seats } = picture;
  const plays = game && game.phase !== "over" ? [...game.trick.plays] : [];
  if (early && you !== null)
    plays.push({ seat: you, card: early.card, name: seats[you].name, cut: false });
  // The rest is cut short for a player who needs to see the next trick.
  if (plays.length > 0 && game?.turn === you) sweep();
  if (!resting) lay(plays, game?.trick.best ?? null, flying);
}

/** Cards go face up round the table until the ace. Schema 0004 did not keep their faces. */
function drawForAce() {
  const ace = picture.game?.ace;
  for (const element of aceDraw) element.remove();
  aceDraw = [];
  if (!ace) return;
  const players = picture.seats.length;
  const shown = Math.min(ace.turned, 4 * players);
  for (let toCome = shown - 1; toCome >= 0; toCome--) {
    const seat = (ace.seat + toCome * (players - 1)) % players;
    const card = ace.faces[ace.turned - 1 - toCome]?.join("") ?? (toCome ? null : "A");
    const element = put(seat, card ? cardFace(card) : make("i.back"), ((toCome * 5) % 13) - 5);
    if (!toCome) described(element, ace.text).classList.add("winning");
    const delay = (shown - 1 - toCome) * Math.min(380, ACE_DRAW_MS / shown);
    flyIn(element, centre(middle), delay).onfinish = () => element.isConnected && sound("card");
    aceDraw.push(element);
  }
}

/** @param {Picture} next @param {Early | null} played */
export function showTrick(next, played) {
  picture = next;
  early = played;
  const { game, code, you, offered } = picture;
  const taken = game?.last_trick;
  const before = seen;
  seen = {
    deal: [code, game?.deal, you].join(),
    tricks: picture.sides.reduce((sum, { tricks }) => sum + tricks, 0),
    ace: game?.ace ? [code, you, game.ace.seat].join() : "",
  };
  const sameDeal = seen.deal === before.deal;
  if (!sameDeal || seen.tricks < before.tricks) {
    sweep();
    lay([], null);
  } else if (taken && taken.best !== null && seen.tricks > before.tricks) {
    sweep();
    lay(taken.plays, taken.best);
    const timer = setTimeout(() => {
      sweep();
      layCurrent();
    }, REST_MS * slowness());
    resting = { winner: taken.best, timer };
    byId("table").classList.add("resting");
    announce(say("took", { name: picture.seats[taken.best].name }));
  }
  layCurrent(sameDeal);
  if (seen.ace !== before.ace) drawForAce();

  fill(byId("medallion"), game?.trump, () => [suitSign(game?.trump ?? null)]);
  const drawing = game?.phase === "draw" || game?.phase === "discard";
  fill(byId("stock"), [drawing, offered], () => [
    drawing && make("i.back"),
    offered && described(make("div.offered", cardFace(offered)), cardName(offered)),
  ]);
}

// Cards are as large as the space between the seats allows.
new ResizeObserver(([{ target, contentRect }]) => {
  const size = Math.min(contentRect.width / 3.25, contentRect.height / 3.4, 100);
  const lone = Math.min(contentRect.height / 1.6, 84);
  const sizes = { card: `${Math.floor(size)}px`, "lone-card": `${Math.floor(lone)}px` };
  styled(/** @type {HTMLElement} */ (target), sizes);
}).observe(byId("middle"));
