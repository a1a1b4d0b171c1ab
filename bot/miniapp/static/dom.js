// Small tools for building the page, and for moving things on it.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {{x: number, y: number}} Point */
import { slowness } from "./taste.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {string} name A tag and its classes, as in `p.note`. @param {Child[]} children */
export function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

/** @param {HTMLElement} element @param {Record<string, string | number>} variables */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/** @param {Element} element @param {string} label What a screen reader says for the picture. */
export function described(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

/**
 * Refill an element only if its data has changed, to spare focus, animations and live regions.
 * @param {Element} element @param {unknown} data @param {() => Child[]} draw
 */
export function fill(element, data, draw) {
  const key = document.documentElement.lang + JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.textContent = "";
  element.append(...present(draw()));
}

/** Set the children, leaving alone those already in place.
 * @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {Element} element @returns {Point} */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The transform that puts an element on a point. @param {Element} element @param {Point} to */
export function shift(element, to) {
  const from = centre(element);
  return `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
}

/** Old phones need every property in the first and last frames.
 * @param {Element} element @param {Keyframe[]} frames @param {number} duration */
export function animate(element, frames, duration, delay = 0) {
  const timing = stillness.matches || document.hidden
    ? {}
    : { duration: duration * slowness(), delay: delay * slowness() };
  return element.animate(frames, {
    ...timing,
    easing: "cubic-bezier(.3,.6,.3,1)",
    fill: "backwards",
  });
}

/** @param {Element} element @param {Point} from */
export function flyIn(element, from, delay = 0, scale = 0.45) {
  const start = { transform: `${shift(element, from)} scale(${scale}) rotate(-14deg)`, opacity: 0 };
  const end = { transform: "none", opacity: 1 };
  return animate(element, [start, { opacity: 1, offset: 0.15 }, end], 320, delay);
}

/** Slide an element away, and remove it. @param {Element} element @param {Point} to */
export function flyOut(element, to) {
  const end = { transform: `${shift(element, to)} scale(.35)`, opacity: 0 };
  const frames = [{ transform: "none", opacity: 1 }, { opacity: 1, offset: 0.85 }, end];
  animate(element, frames, 480).onfinish = () => element.remove();
}

/** @type {Promise<unknown> | undefined} */
let styles;

/** With the styles of sheets and pages, which a first table does without.
 * @template T @param {Promise<T>} module */
export async function withStyles(module) {
  const href = new URL("sheets.css", import.meta.url).href;
  styles =
    styles ??
    new Promise((onload, onerror) => {
      const link = { rel: "stylesheet", href, onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), link));
    });
  return (await Promise.all([module, styles]))[0];
}
