// The sheet that rises over the table: the score, the last trick, a review, the rules or the menu.

/** @import {Picture, Sheet} from "../wire.js" */
/** @import {Control} from "./panels.js" */
import { cardFace, icon, suitSign, tally } from "../art.js";
import { arrange, byId, described, fill, make } from "../dom.js";
import { action, showControls } from "./panels.js";
import { reviewed, showReview } from "./review.js";
import { sideSign, sidesInOrder } from "./seats.js";
import { on, post } from "../telegram.js";
import { cardName, number, say } from "../words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const body = byId("sheet-body");
let showing = "";

/** @param {Picture} picture @param {Sheet} sheet */
function scoreSheet(picture, { names, hands, points, luck }) {
  const order = sidesInOrder(picture);
  /** @param {string} tag @param {(side: number) => (Node | string)[]} draw */
  const bySide = (tag, draw) => order.map((side) => make(tag, ...draw(side)));
  /** @param {number} side */
  const marks = (side) => picture.sides[side].marks;
  const rows = hands.map((hand, index) => {
    const suit = suitSign(hand.trump);
    const trump = suit
      ? described(make("span.token", suit), say(`suit-${hand.trump}`))
      : hand.trump && say(`call-${hand.trump}`);
    const review = make("button.to-review", say("review"));
    review.dataset.do = `review:${index + 1}`;
    const about = make(
      "th",
      make("b", say("hand", { number: index + 1 }), trump),
      make("small", hand.about),
      review,
    );
    return make(
      "tr",
      about,
      ...bySide("td", (side) => [
        make("b", hand.points[side] ? say("gain", { count: hand.points[side] }) : "–"),
        make("small", say("tricks", { count: hand.tricks[side] })),
      ]),
    );
  });
  // The tallies have a row to themselves: beside a Persian digit, a stroke reads as a one.
  const head = make(
    "thead",
    make(
      "tr",
      make("td"),
      ...bySide("th", (side) => [sideSign(side), make("span.names", names[side])]),
    ),
    make("tr", make("td"), ...bySide("td", (side) => [tally(marks(side))])),
  );
  const total = make(
    "tr",
    make("th", say("total", { points })),
    ...bySide("td", (side) => [make("b", number(marks(side)))]),
  );
  const table = make("table", head, make("tbody", ...rows), make("tfoot", total));
  return [luck.length > 0 && make("div.luck", ...luck.map((line) => make("p", line))), table];
}

/** @param {Picture} picture */
function lastTrick({ game }) {
  const { plays, best } = game?.last_trick ?? { plays: [], best: null };
  const cards = plays.map(({ seat, card, name, cut }) =>
    make(
      seat === best ? "li.winning" : "li",
      described(make("div", cardFace(card)), cardName(card)),
      make("bdi", name),
      seat === best && make("b", icon("best"), say("took-it")),
      cut && make("small", icon("cut"), say("cut")),
    ),
  );
  return [make(`ol.plays.of-${plays.length}`, ...cards)];
}

/** @param {Picture} picture */
function showOptions({ options }) {
  fill(body, "rules", () => []);
  const rows = options.map(({ about, buttons }, index) => {
    const row = body.children[index] ?? make("div.option", make("p"), make("div"));
    fill(row.children[0], about, () => [about]);
    showControls(
      row.children[1],
      buttons.map((button) => ({ ...action(button), chosen: button.chosen })),
    );
    return row;
  });
  arrange(body, rows);
}

/** Keep an open sheet up to date. @param {Picture} picture @param {Sheet | null} sheet */
export function showSheet(picture, sheet) {
  if (!showing) return;
  const { game, title, house_rules, options, sides, you } = picture;
  /** @type {Control[]} */
  let controls = [];
  let heading = say(showing === "last" ? "last-trick" : showing);
  if (showing === "score" && sheet && game) {
    fill(body, [sheet, sides, you], () => scoreSheet(picture, sheet));
  } else if (showing === "last" && game?.last_trick) {
    fill(body, game.last_trick, () => lastTrick(picture));
  } else if (showing === "review" && reviewed()) {
    heading = showReview(body, picture);
  } else if (showing === "rules" && options.length > 0) {
    showOptions(picture);
  } else if (showing === "menu") {
    fill(body, [title, house_rules], () => [
      make("h3", title),
      make("p", house_rules),
      make("p", say("how")),
    ]);
    controls = picture.menu.map(action);
    if (game) controls.unshift({ label: say("score"), kind: "open", value: "score" });
  } else {
    return closeSheet();
  }
  byId("sheet-title").textContent = heading;
  fill(byId("close"), null, () => [icon("close"), make("span.unseen", say("close"))]);
  showControls(byId("sheet-buttons"), controls);
  if (dialog.open) return;
  dialog.showModal();
  post("web_app_setup_back_button", { is_visible: true });
}

/** @param {string} name It opens at the next `showSheet`. */
export function chooseSheet(name) {
  showing = name;
}

export function closeSheet() {
  showing = "";
  dialog.close();
}

dialog.oncancel = closeSheet;
dialog.onclose = () => {
  if (dialog.open) return;
  showing = "";
  post("web_app_setup_back_button", { is_visible: false });
};
// A click on the backdrop is reported as one on the dialog itself.
dialog.addEventListener("click", ({ target }) => target === dialog && closeSheet());
byId("close").onclick = closeSheet;
// A review must not hide a clock that is running out.
addEventListener("hurry", () => showing === "review" && closeSheet());
on("back_button_pressed", closeSheet);
