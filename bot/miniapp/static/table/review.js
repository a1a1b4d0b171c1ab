// A finished hand with all cards up, a trick at a time, beside what the coach says of it.

/** @import {Picture, Remark, Review} from "../wire.js" */
import { cardFace, icon, suitSign } from "../art.js";
import { arrange, described, fill, make } from "../dom.js";
import { withSuits } from "./panels.js";
import { sideSign } from "./seats.js";
import { cardName, number, say } from "../words.js";

/** @type {Review | null} */
let review = null;
let step = 0; // 0 is the deal, with every remark.
const [said, stepper, hands] = ["remarks", "stepper", "open-hands"].map((n) => make(`div.${n}`));
const caption = make("div");
const waiting = make("button.button.primary");
waiting.dataset.open = "table";
caption.setAttribute("aria-live", "polite");
said.setAttribute("aria-live", "polite");
const [back, forward] = [make("button.button"), make("button.button")];
stepper.append(waiting, back, caption, forward);

export const reviewed = () => review;

/** @param {Review | null} next */
export function takeReview(next) {
  if (next?.number !== review?.number) step = 0;
  review = next;
}

/** @param {number} to */
export function stepTo(to) {
  if (!review || to < 0 || to > review.tricks.length) return;
  step = to;
  if (said.contains(document.activeElement)) forward.focus({ preventScroll: true });
}

/** @param {Remark} remark */
function remarkOn({ lines, trick, better }) {
  const kind = better ? "mistake" : trick ? "credit" : "plain";
  const [headline, ...rest] = lines.map(withSuits);
  const linked = trick !== null && step === 0;
  const box = make(
    `${linked ? "button" : "div"}.remark.${kind}`,
    make("b", ...headline),
    ...rest.map((line) => make("span", ...line)),
    linked && make("u", say("see-trick")),
  );
  if (linked) box.dataset.step = String(trick);
  return box;
}

/** What a seat held as the trick began, with the card that it played raised.
 * @param {Review} review @param {number} seat @param {number} side */
function openHand({ deal, tricks, names, hakem, remarks }, seat, side) {
  const held = [...deal[seat]];
  for (const { plays } of tricks.slice(0, Math.max(0, step - 1))) {
    const gone = plays.find((play) => play.seat === seat);
    if (gone) held.splice(held.indexOf(gone.card), 1);
  }
  const trick = tricks[step - 1];
  const play = trick?.plays.find((each) => each.seat === seat);
  const better = remarks?.find((each) => each.trick === step && each.seat === seat)?.better;
  const cards = held.map((card, index) => {
    const first = held.indexOf(card) === index;
    const mark = first && (card === play?.card ? "played" : card === better && "better");
    const label = mark ? say(`card-${mark}`, { card: cardName(card) }) : cardName(card);
    const face = [make("b", card[0].replace("T", "10")), suitSign(card[1])];
    return described(make(`span.chip.suit-${card[1]}${mark ? `.was-${mark}` : ""}`, ...face), label);
  });
  return make(
    "section",
    make("div.laid", play && described(make("div", cardFace(play.card)), cardName(play.card))),
    make(
      "h3",
      sideSign(side),
      make("bdi", play?.name ?? names[seat]),
      seat === hakem && described(make("span", icon("crown")), say("hakem")),
      play?.cut && make("small", icon("cut"), say("cut")),
      play && trick.best === seat && make("small.took", icon("best"), say("took-it")),
    ),
    make("div.chips", ...cards),
  );
}

/** @param {HTMLElement} body @param {Picture} picture @returns {string} Its title. */
export function showReview(body, { seats, status, game, you }) {
  const [shown, sides] = [review, seats.map(({ side }) => side)];
  if (!shown) return "";
  const { remarks, tricks, hakem, trump_name } = shown;
  fill(body, "review", () => []);
  fill(said, [remarks, step], () => {
    if (!remarks) return [make("p.remark", say("reviewing"))];
    const here = remarks.filter(({ trick }) => step === 0 || trick === step);
    return [...here.map(remarkOn), step === 0 && make("small", say("review-fair"))];
  });
  const leader = tricks[step - 1]?.plays[0].seat ?? hakem;
  fill(hands, [shown, step], () =>
    sides.map((_, place) => {
      const seat = (leader + place) % sides.length;
      return openHand(shown, seat, sides[seat]);
    }),
  );
  hands.classList.toggle("dealt", step === 0);
  const whole = tricks.slice(0, step).filter(({ plays }) => plays.length === sides.length);
  fill(caption, [shown.number, step], () => [
    make("b", step ? say("trick-of", { trick: step, count: tricks.length }) : say("deal")),
    ...[...new Set(step ? sides : [])].map((side) => {
      const count = whole.filter(({ best }) => sides[best ?? -1] === side).length;
      return make("span", sideSign(side), number(count));
    }),
  ]);
  waiting.hidden = !(status === "playing" && you !== null && game?.turn === you);
  waiting.textContent = say("turn-waits");
  [back.textContent, forward.textContent] = [say("earlier"), say("later")];
  [back.dataset.step, forward.dataset.step] = [String(step - 1), String(step + 1)];
  back.setAttribute("aria-disabled", String(step === 0));
  forward.setAttribute("aria-disabled", String(step === tricks.length));
  arrange(body, [said, hands, stepper]);
  return say("review-of", { number: shown.number, trump: trump_name ?? "–" });
}
