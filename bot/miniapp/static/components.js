// The parts that screens and sheets are made of.

/** @import {Drawing} from "./art.js" */
/** @import {Attributes, Child} from "./vendor/preact.mjs" */
import { cardDrawing, iconDrawing, suitDrawing } from "./art.js";
import { on, post } from "./telegram.js";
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

/**
 * A sheet that rises over the screen for as long as it is rendered. Escape, Telegram's Back button
 * and a tap outside it all call `onClose`.
 * @param {{title: string, message: string, onClose: () => void, buttons?: Child,
 *   children?: Child}} props
 */
export function BottomSheet({ title, message, onClose, buttons, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    post("web_app_setup_back_button", { is_visible: true });
    return () => {
      element?.close(); // Only removing it would not give the focus back.
      post("web_app_setup_back_button", { is_visible: false });
    };
  }, []);
  useLayoutEffect(() => on("back_button_pressed", onClose), [onClose]);
  return h(
    "dialog",
    {
      id: "sheet",
      ref: dialog,
      "aria-labelledby": "sheet-title",
      onCancel: onClose,
      // Some browsers close it with no "cancel".
      onClose: ({ currentTarget }) => currentTarget.isConnected && onClose(),
      // A click on the backdrop is reported as one on the dialog itself.
      onClick: ({ target, currentTarget }) => target === currentTarget && onClose(),
    },
    h(
      "header",
      null,
      h("h2", { id: "sheet-title" }, title),
      h(
        "button",
        { id: "close", type: "button", onClick: onClose },
        h(Icon, { name: "close" }),
        h("span", { class: "unseen" }, say("close")),
      ),
    ),
    h("p", { id: "sheet-message", role: "alert" }, message || null),
    h("div", { id: "sheet-body" }, children),
    h("div", { id: "sheet-buttons" }, buttons),
  );
}
