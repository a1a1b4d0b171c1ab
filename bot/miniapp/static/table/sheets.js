// The sheets that rise over the table: the score, the last trick, a review, the rules and the menu.

/** @import {Child} from "../vendor/preact.mjs" */
/** @import {Option, Picture, Review, Sheet, SheetRow, Trick} from "../wire.js" */
import { suitDrawing, tallyDrawing } from "../art.js";
import { BottomSheet, Button, Card, Icon, imageOf, SideSign, Svg } from "../components.js";
import { byId } from "../dom.js";
import { h, render } from "../vendor/preact.mjs";
import { number, say } from "../words.js";
import { HandReview } from "./review.js";
import { isYourTurn, sidesInOrder } from "./seats.js";

/** @typedef {"score" | "last" | "review" | "rules" | "menu"} SheetName */
/** @typedef {(action: string) => boolean} Act Says whether it was sent. */
/**
 * @typedef {object} SheetProps
 * @property {Picture} picture
 * @property {Sheet | null} score
 * @property {Review | null} review
 * @property {string} message A refusal or a hint, which the sheet would hide on the table.
 * @property {string | null} cautioned The action that is waiting for its second tap.
 * @property {Act} act
 * @property {(name: SheetName) => void} open
 * @property {() => void} close
 */

/** @param {string} action @param {(action: string) => unknown} act */
const doing = (action, act) => ({ key: action, "data-do": action, onClick: () => act(action) });

/** @param {{trump: string}} props */
function Trump({ trump }) {
  const suit = suitDrawing(trump);
  if (!suit) return say(`call-${trump}`);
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

/** @param {{options: Option[], act: Act}} props */
function Rules({ options, act }) {
  return options.map(({ name, about, buttons }) => {
    const values = buttons.map(({ label, primary, chosen, do: action }) =>
      h(Button, { primary, "aria-pressed": chosen, ...doing(action, act) }, label),
    );
    const group = h("div", { role: "group", "aria-label": name ?? about }, values);
    return h("div", { class: "option" }, name && h("h3", null, name), h("p", null, about), group);
  });
}

/** @param {{picture: Picture}} props */
function About({ picture: { title, house_rules } }) {
  return [h("h3", null, title), h("p", null, house_rules), h("p", null, say("how"))];
}

/** @param {SheetProps} props */
function MenuButtons({ picture: { game, menu }, cautioned, act, open, close }) {
  const buttons = menu.map(({ label, primary, caution, do: action }) => {
    const pressing = doing(action, () => act(action) && close());
    return h(Button, { primary, ...pressing }, cautioned === action ? caution : label);
  });
  return [game && h(Button, { onClick: () => open("score") }, say("score")), buttons];
}

/**
 * @type {Record<SheetName,
 *   (props: SheetProps) => {title: string, body: Child, buttons?: Child} | null>}
 */
const SHEETS = {
  score: ({ picture, score, act }) =>
    score && picture.game && { title: say("score"), body: h(ScoreSheet, { picture, score, act }) },
  last({ picture }) {
    const trick = picture.game?.last_trick;
    return trick ? { title: say("last-trick"), body: h(LastTrick, trick) } : null;
  },
  review({ picture, review, close }) {
    if (!review) return null;
    const sides = picture.seats.map(({ side }) => side);
    return {
      title: say("review-of", { number: review.number, trump: review.trump_name ?? "–" }),
      body: h(HandReview, { review, sides, yourTurn: isYourTurn(picture), close }),
    };
  },
  rules: ({ picture: { options }, act }) =>
    options.length > 0 ? { title: say("rules"), body: h(Rules, { options, act }) } : null,
  menu: (props) => ({ title: say("menu"), body: h(About, props), buttons: h(MenuButtons, props) }),
};

/** @param {SheetName} name @param {SheetProps} props @returns Whether it has anything to show. */
export function showSheet(name, props) {
  const contents = SHEETS[name](props);
  if (!contents) return false;
  const { title, body, buttons } = contents;
  const { message, close: onClose } = props;
  render(h(BottomSheet, { title, message, onClose, buttons }, body), byId("sheets"));
  return true;
}

export const hideSheet = () => render(null, byId("sheets"));
