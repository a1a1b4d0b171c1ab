// The parts that screens and sheets are made of.

/** @import {Drawing} from "./art.js" */
/** @import {Attributes, Child} from "./vendor/preact.mjs" */
/** @import {Option} from "./wire.js" */
import { cardDrawing, iconDrawing, suitDrawing } from "./art.js";
import { byId } from "./dom.js";
import { standsAt } from "./steady.js";
import { offerBack } from "./telegram.js";
import { useLayoutEffect, useRef } from "./vendor/hooks.mjs";
import { h } from "./vendor/preact.mjs";
import { cardName, say, splitSuits } from "./words.js";

/** What a screen reader says for a picture. @param {string} label */
export const imageOf = (label) => /** @type {const} */ ({ role: "img", "aria-label": label });

/** @param {Drawing} drawing */
export function Svg({ kind, box, markup }) {
  const dangerouslySetInnerHTML = { __html: markup };
  return h("svg", { class: kind, viewBox: box, "aria-hidden": true, dangerouslySetInnerHTML });
}

/** @param {{name: string}} props */
export const Icon = ({ name }) => h(Svg, iconDrawing(name));

/** @param {{card: string}} props */
export const Card = ({ card }) => h("div", imageOf(cardName(card)), h(Svg, cardDrawing(card)));

/** @param {{suit: string}} props */
export function Suit({ suit }) {
  const drawing = suitDrawing(suit);
  return drawing && h(Svg, drawing);
}

/** @param {{side: number}} props */
export const SideSign = ({ side }) => h("i", { class: `sign side-${side}` });

/** A sentence with its suits drawn. @param {{text: string}} props */
export function Sentence({ text }) {
  return splitSuits(text).map((part) => {
    if (typeof part === "string") return part;
    const { rank, suit, sign } = part;
    const spoken = h("span", { class: "unseen" }, sign);
    return h("span", { class: "inline" }, rank, h(Suit, { suit }), spoken);
  });
}

/** @param {Attributes<HTMLButtonElement> & {primary?: boolean, children?: Child}} props */
export function Button({ primary, children, ...attributes }) {
  return h("button", { class: primary ? "button primary" : "button", ...attributes }, children);
}

/** @param {{icon: string, label: string, onClick: () => void, id?: string}} props */
export function IconButton({ icon, label, ...attributes }) {
  const spoken = h("span", { class: "unseen" }, label);
  return h("button", { class: "round", ...attributes }, h(Icon, { name: icon }), spoken);
}

/** @param {{options: Option[], act: (action: string) => void}} props */
export function Options({ options, act }) {
  return options.map(({ name, about, buttons }) => {
    const values = buttons.map(({ label, chosen, do: action }) =>
      h(Button, { "aria-pressed": chosen, "data-do": action, onClick: () => act(action) }, label),
    );
    const group = h("div", { role: "group", "aria-label": name ?? about }, values);
    return h("div", { class: "option" }, name && h("h3", null, name), h("p", null, about), group);
  });
}

/** Tab goes round the sheet. @param {KeyboardEvent} event @param {HTMLElement} sheet */
function keepFocusIn(event, sheet) {
  const stops = [...sheet.querySelectorAll("button")];
  const from = stops.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  stops[(from + (event.shiftKey ? -1 : 1) + stops.length) % stops.length]?.focus();
  event.preventDefault();
}

/**
 * Covers the screen for as long as it is rendered. Escape and Telegram's Back button call
 * `onClose`, as does a tap outside it unless it `stays`. `<dialog>` is too new for old iPhones.
 * @param {{name: string, kind: string, onClose: () => void, stays?: boolean,
 *   children?: Child}} props
 */
export function Modal({ name, kind, onClose, stays, children }) {
  const cover = useRef(/** @type {HTMLDivElement | null} */ (null));
  const close = useRef(onClose);
  close.current = onClose;
  useLayoutEffect(() => {
    const before = /** @type {HTMLElement | null} */ (document.activeElement);
    const behind = [byId("app"), byId("screen")];
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.key === "Escape") close.current();
      if (event.key === "Tab" && cover.current) keepFocusIn(event, cover.current);
    };
    const withdraw = offerBack(() => close.current());
    for (const each of behind) each.setAttribute("aria-hidden", "true");
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      for (const each of behind) each.removeAttribute("aria-hidden");
      withdraw();
      before?.focus();
    };
  }, []);
  useLayoutEffect(() => {
    if (cover.current) standsAt(cover.current, name);
    cover.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [name]);
  return h(
    "div",
    {
      class: `cover ${kind}`,
      ref: cover,
      onClick: ({ target, currentTarget }) => target === currentTarget && !stays && onClose(),
    },
    h(
      "div",
      { id: "sheet", key: name, role: "dialog", "aria-modal": true, "aria-labelledby": "sheet-title" },
      children,
    ),
  );
}

/**
 * `above` stays in sight under its title, however far it is scrolled.
 * @param {{name: string, title: string, onClose: () => void, above?: Child, buttons?: Child,
 *   children?: Child}} props
 */
export function BottomSheet({ name, title, onClose, above, buttons, children }) {
  const close = h(IconButton, { id: "close", icon: "close", label: say("close"), onClick: onClose });
  return h(
    Modal,
    { name, kind: "low", onClose },
    h("header", null, h("h2", { id: "sheet-title" }, title), close),
    above,
    h(
      "div",
      { id: "sheet-scroll" },
      h("div", { id: "sheet-body" }, children),
      h("div", { id: "sheet-buttons" }, buttons),
    ),
  );
}
