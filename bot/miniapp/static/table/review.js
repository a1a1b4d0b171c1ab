// A finished hand with all cards up, a trick at a time, beside what the coach says of it.
// Step 0 is the deal, with every remark, and each step after it is a trick.

/** @import {Remark, Review} from "../wire.js" */
import { Button, Card, Icon, imageOf, Sentence, SideSign, Suit } from "../components.js";
import { byId } from "../dom.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.mjs";
import { h } from "../vendor/preact.mjs";
import { cardName, number, say } from "../words.js";

/** @typedef {(trick: number, from: Element) => void} SeeTrick */

// What goes inside is keyed by the step, so that all of it is read out, not just what differs.
const LIVE = /** @type {const} */ ({ "aria-live": "polite" });

/** @param {{remark: Remark, seeTrick: SeeTrick | null}} props */
function RemarkBox({ remark: { lines, trick, seat, better }, seeTrick }) {
  const box = { class: `remark ${better ? "mistake" : seat === null ? "plain" : "credit"}` };
  const said = lines.map((text, index) => h(index ? "span" : "b", null, h(Sentence, { text })));
  if (trick === null || !seeTrick) return h("div", box, said);
  return h(
    "button",
    { ...box, onClick: ({ currentTarget }) => seeTrick(trick, currentTarget) },
    said,
    h("u", null, say("see-trick")),
  );
}

/** @param {{remarks: Remark[] | null, step: number, seeTrick: SeeTrick}} props */
function Remarks({ remarks, step, seeTrick }) {
  if (!remarks) return h("p", { class: "remark" }, say("reviewing"));
  if (step > 0) {
    const here = remarks.filter(({ trick }) => trick === step);
    return here.map((remark) => h(RemarkBox, { remark, seeTrick: null }));
  }
  const all = remarks.map((remark) => h(RemarkBox, { remark, seeTrick }));
  return [all, h("small", null, say("review-fair"))];
}

/** @param {{card: string, mark: "played" | "better" | false}} props */
function Chip({ card, mark }) {
  const [rank, suit] = card;
  const label = mark ? say(`card-${mark}`, { card: cardName(card) }) : cardName(card);
  return h(
    "span",
    { class: `chip in-${suit}${mark ? ` was-${mark}` : ""}`, ...imageOf(label) },
    h("b", null, rank.replace("T", "10")),
    h(Suit, { suit }),
  );
}

/**
 * What a seat held as the trick began, beside the card that it played.
 * @param {{review: Review, step: number, seat: number, side: number}} props
 */
function OpenHand({ review: { deal, tricks, names, hakem, remarks }, step, seat, side }) {
  const held = [...deal[seat]];
  for (const { plays } of tricks.slice(0, Math.max(0, step - 1))) {
    const gone = plays.find((play) => play.seat === seat);
    if (gone) held.splice(held.indexOf(gone.card), 1);
  }
  const trick = tricks[step - 1];
  const play = trick?.plays.find((each) => each.seat === seat);
  const better = remarks?.find((each) => each.trick === step && each.seat === seat)?.better;
  const chips = held.map((card, index) => {
    const first = held.indexOf(card) === index;
    const mark = first && (card === play?.card ? "played" : card === better && "better");
    return h(Chip, { card, mark });
  });
  const took = play && trick.best === seat;
  return h(
    "section",
    null,
    h("div", { class: "laid" }, play && h(Card, { card: play.card })),
    h(
      "h3",
      null,
      h(SideSign, { side }),
      h("bdi", null, play?.name ?? names[seat]),
      seat === hakem && h("span", imageOf(say("hakem")), h(Icon, { name: "crown" })),
      play?.cut && h("small", null, h(Icon, { name: "cut" }), say("cut")),
      took && h("small", { class: "took" }, h(Icon, { name: "best" }), say("took-it")),
    ),
    h("div", { class: "chips" }, chips),
  );
}

/** @param {{review: Review, step: number, sides: number[]}} props */
function Caption({ review: { tricks }, step, sides }) {
  if (step === 0) return h("b", null, say("deal"));
  const whole = tricks.slice(0, step).filter(({ plays }) => plays.length === sides.length);
  const counts = [...new Set(sides)].map((side) => {
    const count = whole.filter(({ best }) => sides[best ?? -1] === side).length;
    return h("span", null, h(SideSign, { side }), number(count));
  });
  return [h("b", null, say("trick-of", { trick: step, count: tricks.length })), counts];
}

/**
 * `sides` has each seat's.
 * @param {{review: Review, sides: number[]}} props
 */
export function HandReview({ review, sides }) {
  const { remarks, tricks, hakem } = review;
  const [step, setStep] = useState(0);
  const later = useRef(/** @type {HTMLButtonElement | null} */ (null));
  useLayoutEffect(() => void byId("sheet-scroll")?.scrollTo(0, 0), [step]);

  /** @type {SeeTrick} The remark's button is about to go, and must not take the focus with it. */
  const seeTrick = (trick, from) => {
    if (from === document.activeElement) later.current?.focus({ preventScroll: true });
    setStep(trick);
  };
  /** @param {number} to */
  const stepping = (to) => {
    const exists = to >= 0 && to <= tricks.length;
    return { "aria-disabled": !exists, onClick: () => exists && setStep(to) };
  };

  const leader = tricks[step - 1]?.plays[0].seat ?? hakem;
  const hands = sides.map((_, place) => {
    const seat = (leader + place) % sides.length;
    return h(OpenHand, { review, step, seat, side: sides[seat] });
  });
  return [
    h("div", { class: "remarks", ...LIVE }, h(Remarks, { key: step, remarks, step, seeTrick })),
    h("div", { class: step ? "open-hands" : "open-hands dealt" }, hands),
    h(
      "div",
      { class: "stepper" },
      h(Button, stepping(step - 1), say("earlier")),
      h("div", LIVE, h(Caption, { key: step, review, step, sides })),
      h(Button, { ref: later, ...stepping(step + 1) }, say("later")),
    ),
  ];
}
