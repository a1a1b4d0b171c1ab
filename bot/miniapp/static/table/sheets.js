// The sheets that rise over the table: the score, the last trick, a review, the rules and the menu.

/** @import {Child} from "../vendor/preact.mjs" */
/** @import {Button as Offer, Countdown, Picture, Review, Sheet, SheetRow, Trick} from "../wire.js" */
import { suitDrawing, tallyDrawing } from "../art.js";
import {
  BottomSheet, Button, Card, Icon, imageOf, Modal, Options, Sentence, SideSign, Svg,
} from "../components.js";
import { byId } from "../dom.js";
import { go } from "../router.js";
import { SettingsSheet } from "../settings.js";
import { useLayoutEffect, useState } from "../vendor/hooks.mjs";
import { h, render } from "../vendor/preact.mjs";
import { number, say } from "../words.js";
import { notesOf } from "./panels.js";
import { HandReview } from "./review.js";
import { isYourTurn, secondsLeft, sidesInOrder } from "./seats.js";

/** @typedef {"score" | "last" | "review" | "rules" | "menu" | "settings" | "sure"} SheetName */
/** @typedef {(action: string) => boolean} Act Says whether it was sent. */
/** @typedef {{button: Offer, high: boolean}} Asking It is shown `high` if the finger is low. */
/**
 * @typedef {object} SheetProps
 * @property {Picture} picture
 * @property {Sheet | null} score
 * @property {Review | null} review
 * @property {string} message A refusal or a hint, which the sheet would hide on the table.
 * @property {Asking | null} asking
 * @property {Act} act
 * @property {Act} carryOut With no more asking.
 * @property {(name: SheetName) => void} open
 * @property {() => void} close
 */

/** @param {string} action @param {(action: string) => unknown} act */
const doing = (action, act) => ({ key: action, "data-do": action, onClick: () => act(action) });

/** @param {{trump: string}} props */
function Trump({ trump }) {
  const suit = suitDrawing(trump);
  if (!suit) return `\u00a0\u00a0${say(`call-${trump}`)}`;
  return h("span", { class: "token", ...imageOf(say(`suit-${trump}`)) }, h(Svg, suit));
}

/** @param {{hand: SheetRow, nth: number, sides: number[], act: Act}} props */
function ScoreRow({ hand: { trump, about, points, tricks }, nth, sides, act }) {
  return h(
    "tr",
    null,
    h(
      "th",
      null,
      h("b", null, say("hand", { number: nth }), trump && h(Trump, { trump })),
      h("small", null, about),
      h("button", { class: "to-review", ...doing(`review:${nth}`, act) }, say("review")),
    ),
    sides.map((side) =>
      h(
        "td",
        null,
        h("b", null, points[side] ? say("gain", { count: points[side] }) : "–"),
        h("small", null, say("tricks", { count: tricks[side] })),
      ),
    ),
  );
}

/** @param {{picture: Picture, score: Sheet, act: Act}} props */
function ScoreSheet({ picture, score: { names, hands, points, luck }, act }) {
  const sides = sidesInOrder(picture);
  const marks = sides.map((side) => picture.sides[side].marks);
  const headings = sides.map((side) =>
    h("th", null, h(SideSign, { side }), h("span", { class: "names" }, names[side])),
  );
  const tallies = marks.map((count) => h("td", null, h(Svg, tallyDrawing(count))));
  const rows = hands.map((hand, index) => h(ScoreRow, { hand, nth: index + 1, sides, act }));
  const totals = marks.map((count) => h("td", null, h("b", null, number(count))));
  const remarks = luck.map((line) => h("p", null, line));
  const corner = () => h("td", null);
  return [
    remarks.length > 0 && h("div", { class: "luck" }, remarks),
    h(
      "table",
      null,
      // The tallies have a row to themselves: beside a Persian digit, a stroke reads as a one.
      h("thead", null, h("tr", null, corner(), headings), h("tr", null, corner(), tallies)),
      h("tbody", null, rows),
      h("tfoot", null, h("tr", null, h("th", null, say("total", { points })), totals)),
    ),
  ];
}

/** @param {Trick} trick */
function LastTrick({ plays, best }) {
  const cards = plays.map(({ seat, card, name, cut }) =>
    h(
      "li",
      { class: seat === best ? "winning" : undefined },
      h(Card, { card }),
      h("bdi", null, name),
      seat === best && h("b", null, h(Icon, { name: "best" }), say("took-it")),
      cut && h("small", null, h(Icon, { name: "cut" }), say("cut")),
    ),
  );
  return h("ol", { class: `plays of-${plays.length}` }, cards);
}

/** @param {{picture: Picture}} props */
function About({ picture }) {
  const notes = notesOf(picture).map((text) => h("p", null, h(Sentence, { text })));
  return [h("h3", null, picture.title), h("p", null, picture.house_rules), notes];
}

/** @param {SheetProps} props */
function MenuButtons({ picture: { game, menu }, act, open, close }) {
  const buttons = menu.map(({ label, primary, do: action }) =>
    h(Button, { primary, ...doing(action, () => act(action) && close()) }, label),
  );
  return [
    h(
      "div",
      { class: "links paired" },
      h(Button, { onClick: () => go("home") }, say("home")),
      h(Button, { onClick: () => open("settings") }, say("settings")),
    ),
    Boolean(game?.points) && h(Button, { onClick: () => open("score") }, say("score")),
    buttons,
    h("small", null, say("how")),
  ];
}

/** @param {Countdown} countdown */
function Seconds(countdown) {
  const [, setTime] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const count = Math.ceil(secondsLeft(countdown));
  return h("b", { role: "timer", "aria-label": say("seconds", { count }) }, number(count));
}

/** No sheet hides your turn, or your clock. @param {SheetProps} props */
function Meanwhile({ picture, message, close }) {
  const clock = picture.game?.clock;
  return [
    isYourTurn(picture) &&
      h("button", { id: "your-turn", onClick: close }, say("turn-waits"), clock && h(Seconds, clock)),
    h("p", { class: "message", role: "alert" }, message || null),
  ];
}

/** It stands clear of the finger that asked for it, and stays while others play.
 * @param {SheetProps & {asking: Asking}} props */
function Sure(props) {
  const { asking, carryOut, close } = props;
  const { caution, yes, do: action } = asking.button;
  return h(
    Modal,
    { name: "sure", kind: asking.high ? "sure high" : "sure low", onClose: close, stays: true },
    h("h2", { id: "sheet-title" }, caution),
    h(
      "div",
      { class: "links paired" },
      h(Button, { onClick: close }, say("cancel")),
      h(Button, { "data-grave": "", onClick: () => carryOut(action) && close() }, yes),
    ),
    h(Meanwhile, props),
  );
}

/**
 * @type {Record<Exclude<SheetName, "settings" | "sure">,
 *   (props: SheetProps) => {title: string, body: Child, buttons?: Child} | null>}
 */
const SHEETS = {
  score: ({ picture, score, act }) =>
    score && picture.game && { title: say("score"), body: h(ScoreSheet, { picture, score, act }) },
  last({ picture }) {
    const trick = picture.game?.last_trick;
    return trick ? { title: say("last-trick"), body: h(LastTrick, trick) } : null;
  },
  review({ picture, review }) {
    if (!review) return null;
    const sides = picture.seats.map(({ side }) => side);
    const hand = picture.game?.points ? say("hand", { number: review.number }) : picture.title;
    return {
      title: say("review-of", { hand, trump: review.trump_name ?? "–" }),
      body: h(HandReview, { review, sides }),
    };
  },
  rules: ({ picture: { options }, act }) =>
    options.length > 0 ? { title: say("rules"), body: h(Options, { options, act }) } : null,
  menu: (props) => ({ title: say("menu"), body: h(About, props), buttons: h(MenuButtons, props) }),
};

/** @param {SheetName} name @param {SheetProps} props */
function sheetFor(name, props) {
  const { picture, asking, close: onClose } = props;
  const above = h(Meanwhile, props);
  if (name === "settings") return h(SettingsSheet, { onClose, above });
  if (name === "sure") {
    const button = [...picture.buttons, ...picture.menu].find((each) => each.do === asking?.button.do);
    return asking && button && h(Sure, { ...props, asking: { ...asking, button } });
  }
  const contents = SHEETS[name](props);
  if (!contents) return null;
  const { title, body, buttons } = contents;
  return h(BottomSheet, { name, title, onClose, above, buttons }, body);
}

/** @param {SheetName} name @param {SheetProps} props @returns Whether it has anything to show. */
export function showSheet(name, props) {
  const sheet = sheetFor(name, props);
  render(sheet, byId("sheets"));
  return Boolean(sheet);
}

export const hideSheet = () => render(null, byId("sheets"));
