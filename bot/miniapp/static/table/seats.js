// Who sits where, the tricks that they have won, and the mover's clock.

/** @import {Countdown, Picture} from "../wire.js" */
import { icon } from "../art.js";
import { arrange, byId, centre, described, fill, make, styled } from "../dom.js";
import { now } from "../socket.js";
import { vibrate } from "../telegram.js";
import { announce, number, say } from "../words.js";
import { computerFace } from "./faces.js";

/**
 * By the number of players, anticlockwise from the viewer: the edge that each sits at,
 * and where their card lands, in cards from the middle.
 * @type {Record<number, [string, number, number][]>}
 */
const PLACES = {
  2: [
    ["south", 0.25, 0.5],
    ["north", -0.25, -0.54],
  ],
  3: [
    ["south", 0, 0.6],
    ["east high", 0.62, -0.45],
    ["west high", -0.62, -0.45],
  ],
  4: [
    ["south", 0, 0.56],
    ["east", 1.04, 0],
    ["north", 0, -0.56],
    ["west", -1.04, 0],
  ],
  6: [
    ["south", 0, 0.66],
    ["east low", 1.05, 0.52],
    ["east high", 1.05, -0.52],
    ["north", 0, -0.66],
    ["west high", -1.05, -0.52],
    ["west low", -1.05, 0.52],
  ],
};
const HURRY_SECONDS = 10;
const REACTION_MS = 3500;

/** @type {HTMLElement[]} */
let seats = [];
/** @type {Countdown | null} */
let countdown = null;
let mine = false; // The countdown is the viewer's.
let hurried = false;

/** @param {Picture} picture @param {number} seat */
export function placeOf({ seats: { length }, you }, seat) {
  const [edge, x, y] = PLACES[length][(seat - (you ?? 0) + length) % length];
  return { edge, x, y };
}

/** @param {number} seat */
export const seatPoint = (seat) => centre(seats[seat]?.querySelector(".avatar") ?? byId("felt"));

/** @param {Picture} picture */
export const isYourTurn = ({ status, game, you }) =>
  status === "playing" && you !== null && game?.turn === you;

/** A side's badge has a shape as well as a colour. @param {number} side */
export const sideSign = (side) => make(`i.sign.side-${side}`);

/** The sides' numbers, the viewer's first. @param {Picture} picture */
export function sidesInOrder({ seats, sides, you }) {
  return sides.map((_, index) => (index + seats[you ?? 0].side) % sides.length);
}

/** @param {number} count @param {string} kind */
function backs(count, kind) {
  const cards = Array.from({ length: count }, (_, index) => styled(make("i.back"), { index }));
  return styled(make(`span.${kind}`, ...cards), { count });
}

/** Two letters only where both are capitals: Persian ones would join up. @param {string} name */
function initials(name) {
  const letters = name.split(" ").map((word) => word.match(/\p{L}/u)?.[0].toUpperCase() ?? "");
  return letters.join("").match(/^\p{Lu}{2}|./u)?.[0];
}

/** @param {Picture} picture @param {number} seat */
function drawSeat(picture, seat) {
  const { you, game } = picture;
  const { name, side, kind, away, cards } = picture.seats[seat];
  const hakem = game?.hakem === seat;
  const moving = game?.turn === seat && picture.status === "playing";
  const partner = you !== null && seat !== you && picture.seats[you].side === side && !picture.undrawn;
  const roles = [seat === you && "you", partner && "partner", hakem && "hakem", away && "away"];
  const { edge } = placeOf(picture, seat);
  const element = seats[seat];
  element.className = `seat ${edge} ${kind}`;
  element.classList.toggle("moving", moving);
  element.dataset.seat = String(seat);
  fill(element.children[0], [picture.seats[seat], roles, moving], () => {
    const face = kind === "computer" ? computerFace(seat) : kind === "person" && initials(name);
    const avatar = make(
      `span.avatar.side-${side}`,
      away ? icon("away") : face || icon(kind),
      kind === "computer" && icon("computer"),
      hakem && icon("crown"),
      moving && icon("turn"),
    );
    avatar.setAttribute("aria-hidden", "true");
    const said = roles.flatMap((role) => (role ? say(role) : []));
    return [
      make("span.head", seat !== you && backs(cards, "fan"), avatar),
      make(`bdi.name.of-side-${side}`, name),
      said.length > 0 && make("span.role", said.join(say("comma"))),
      moving && make("span.unseen", say("to-play")),
    ];
  });
}

/** @param {Picture} picture */
export function showSeats(picture) {
  seats = picture.seats.map((_, seat) => seats[seat] ?? make("div", make("div")));
  byId("table").dataset.players = String(seats.length);
  arrange(byId("seats"), seats);
  for (const seat of seats.keys()) drawSeat(picture, seat);

  const { game, sides } = picture;
  const order = game?.phase === "play" || game?.last_trick ? sidesInOrder(picture) : [];
  fill(byId("stacks"), [order, sides], () =>
    order.map((side) => {
      const { label, short, tricks } = sides[side];
      const count = make(
        "span.count",
        sideSign(side),
        make("bdi", short),
        make("b", number(tricks)),
      );
      const stack = make("div.stack", backs(tricks, "won"), count);
      return described(stack, say("tricks-of", { side: label, count: tricks }));
    }),
  );

  countdown = game?.clock ?? null;
  mine = game?.turn === picture.you;
  tick();
}

/** @param {number} seat @param {string} name @param {string} text */
export function showReaction(seat, name, text) {
  const bubble = make("span.bubble", text);
  seats[seat].querySelector(".bubble")?.remove();
  seats[seat].append(bubble);
  setTimeout(() => bubble.remove(), REACTION_MS);
  announce(say("said", { name, text }));
}

export function stopClock() {
  countdown = null;
}

/** @param {Countdown} countdown */
export function secondsLeft({ seconds, ends_at, left }) {
  return Math.min(seconds, Math.max(0, ends_at === null ? (left ?? 0) : ends_at - now()));
}

function tick() {
  const clock = byId("clock");
  clock.hidden = !countdown;
  if (!countdown) return;
  const { seconds, ends_at } = countdown;
  const remaining = secondsLeft(countdown);
  const whole = Math.ceil(remaining);
  const hurry = ends_at !== null && whole <= HURRY_SECONDS;
  fill(clock, whole, () => [described(make("b", number(whole)), say("seconds", { count: whole }))]);
  styled(clock, { share: (remaining / seconds).toFixed(2) }).classList.toggle("hurry", hurry);
  if (hurry && mine && !hurried) {
    vibrate("hurry");
    announce(say("seconds", { count: whole }));
  }
  hurried = hurry;
}

setInterval(tick, 250);
