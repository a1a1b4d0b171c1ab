// What stands round the table: the score, the prompt, the buttons, results and questions.

/** @import {Button, Picture} from "../wire.js" */
import { cardFace, icon, suitSign } from "../art.js";
import { arrange, byId, fill, make } from "../dom.js";
import { chosenCard } from "./hand.js";
import { sideSign, sidesInOrder } from "./seats.js";
import { standsAt } from "../steady.js";
import { announce, cardName, number, say, splitSuits } from "../words.js";

/**
 * A button, and what pressing it does: an action, a move, a confirmed card, or a sheet to open.
 * @typedef {{label: string, kind: "do" | "move" | "confirm" | "open", value: string,
 *   primary?: boolean, small?: boolean}} Control
 */

/** @param {Button} button @returns {Control} */
const action = ({ label, primary, small, do: value }) => ({ label, primary, small, kind: "do", value });

/** Set an opening emoji apart, so that it can stand above the words. @param {string} text */
function withEmblem(text) {
  const emblem = text.match(/^\p{Extended_Pictographic}\ufe0f?/u)?.[0] ?? "";
  return [emblem && make("span.emblem", emblem), text.slice(emblem.length)];
}

/** Buttons that are there already stay, so that a press or the focus is never lost.
 * @param {Element} parent @param {Control[]} controls */
function showControls(parent, controls) {
  const spare = [...parent.children];
  const buttons = controls.map(({ label, kind, value, primary, small }) => {
    const index = spare.findIndex((old) => old.getAttribute(`data-${kind}`) === value);
    const button = index < 0 ? make("button") : spare.splice(index, 1)[0];
    const suit = kind === "move" ? suitSign(value) : null;
    button.setAttribute(`data-${kind}`, value);
    button.classList.add("button");
    button.classList.toggle("primary", Boolean(primary));
    button.classList.toggle("call", Boolean(suit));
    button.classList.toggle("small", Boolean(small));
    fill(button, label, () => [suit, ...withEmblem(label)]);
    return button;
  });
  arrange(parent, buttons);
}

/** @param {string} text */
function withSuits(text) {
  return splitSuits(text).map((part) =>
    typeof part === "string"
      ? part
      : make("span.inline", part.rank, suitSign(part.suit), make("span.unseen", part.sign)),
  );
}

/** @param {Picture} picture */
function showTop(picture) {
  const { game, sides, title } = picture;
  fill(byId("trump"), [game?.trump_name, title, game?.points], () => {
    if (!game) return [make("h1", title)];
    const suit = suitSign(game.trump);
    const name = game.trump_name ?? say("uncalled");
    const above = game.points ? say("trump", { count: game.points }) : say("trump-in", { title });
    return [
      make("span.token", suit ?? icon("crown")),
      make("span", make("small", above), make("b", name)),
    ];
  });
  const order = sidesInOrder(picture);
  byId("score").hidden = !game?.points;
  fill(byId("score"), [order, sides.map(({ label, marks }) => [label, marks])], () => [
    make("span.unseen", say("score")),
    ...order.map((side) => {
      const { short, marks } = sides[side];
      return make(
        "span.side",
        make("small", sideSign(side), make("bdi", short)),
        make("b", number(marks)),
      );
    }),
  ]);
  fill(byId("more"), null, () => [icon("menu"), make("span.unseen", say("menu"))]);

  const plays = game?.last_trick?.plays ?? [];
  byId("last").classList.toggle("none", plays.length === 0);
  fill(byId("last"), plays, () => [
    make("span.minis", ...plays.map(({ card }) => make("span", cardFace(card)))),
    say("last-trick"),
  ]);
}

/** @param {Picture} picture */
function showBanner({ code, result, game, house_rules }) {
  const banner = byId("banner");
  const of = code + document.documentElement.lang;
  // A hand's result stays up until the next call, since the pause between hands is short.
  const calling = game?.phase === "call" && !game.ace && banner.dataset.of === of;
  banner.dataset.of = of;
  if (calling && result.length === 0 && banner.className === "result") return;
  banner.className = result.length > 0 ? "result" : "";
  byId("app").classList.toggle("ended", result.length > 0);
  fill(banner, [result, !game && house_rules], () => {
    if (result.length === 0)
      return game ? [] : [make("h2", say("boot-title")), make("p", house_rules)];
    announce(result.join("\n"));
    const [headline, ...rest] = result;
    return [make("h2", ...withEmblem(headline)), ...rest.map((text) => make("p", text))];
  });
}

/** @param {Picture} picture @param {boolean} busy A move is on its way, or the socket is down. */
function showQuestion({ warning, choices }, busy) {
  /** @type {Control[]} */
  const controls = warning
    ? [
        { ...action(warning.no), primary: true },
        { label: warning.yes, kind: "confirm", value: warning.card },
      ]
    : choices.map(({ move, label }) => ({ label, kind: "move", value: move }));
  byId("tray").hidden = controls.length === 0;
  byId("app").classList.toggle("asking", controls.length > 0);
  fill(byId("warning"), warning, () =>
    warning ? [cardFace(warning.card), make("span", ...withSuits(warning.text))] : [],
  );
  showControls(byId("choices"), controls);
  for (const button of byId("choices").children) button.setAttribute("aria-disabled", String(busy));
}

/** @param {string | null} move The hinted choice. */
export function markHint(move) {
  for (const button of byId("choices").children) {
    button.classList.toggle("hinted", move !== null && button.getAttribute("data-move") === move);
  }
}

/** The most pressing is last. @param {Picture} picture */
export function notesOf({ notes, game, you }) {
  const card = chosenCard();
  return [
    ...(game && you === null ? [say("watching")] : []),
    ...(game?.ace ? [game.ace.text] : []),
    ...(card ? [say("chosen", { card: cardName(card) })] : []),
    ...notes,
  ];
}

/** @param {Picture} picture @param {boolean} busy */
export function showPanels(picture, busy) {
  const { prompt, options } = picture;
  showTop(picture);
  showBanner(picture);
  showQuestion(picture, busy);
  const notes = notesOf(picture);
  fill(byId("news"), notes, () => notes.map((note) => make("p", ...withSuits(note))));
  fill(byId("prompt"), prompt, () => [prompt]);
  const controls = picture.buttons.map(action);
  if (options.length > 0) controls.unshift({ label: say("rules"), kind: "open", value: "rules" });
  showControls(byId("buttons"), controls);
  showControls(byId("reactions"), picture.reactions.map(action));
  byId("app").classList.toggle("reacting", picture.reactions.length > 0);
  byId("hand").setAttribute("aria-label", say("your-cards"));
}

/** Once everything is in its place. */
export function noteButtons() {
  for (const button of byId("app").querySelectorAll(".button")) {
    const { x, y } = button.getBoundingClientRect();
    standsAt(button, `${Math.round(x / 20)},${Math.round(y / 20)}`);
  }
}
