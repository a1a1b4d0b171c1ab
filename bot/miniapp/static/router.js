// Which screen is open. The bot decides where a route leads, so a screen opens only when the
// frame that has its name arrives.

/** @import {SocketEvent} from "./socket.js" */
/** @import {Child} from "./vendor/preact.mjs" */
import { byId } from "./dom.js";
import { send } from "./socket.js";
import { savedRoute, saveRoute } from "./telegram.js";
import { h, render } from "./vendor/preact.mjs";

/** @typedef {SocketEvent["type"]} EventType */
/** @template T @typedef {Extract<SocketEvent, {type: T}>} EventOf */
/**
 * @template Name
 * @typedef {object} Screen
 * @property {{[T in EventType]?: (event: EventOf<T>) => void}} on
 * @property {() => void} close
 * @property {(frame: EventOf<Name>) => string} [route] If it knows better than the one asked for.
 */

/** @type {EventType[]} Each of the others belongs to one screen, whether or not that is open. */
const FOR_THE_OPEN_SCREEN = ["done", "refused", "lost", "bye"];

/** @type {Map<EventType, Screen<any>>} */
const screens = new Map();
/** @type {Screen<any> | undefined} */
let open;
let askedFor = savedRoute();

/** @template {EventType} Name @param {Name} name @param {Screen<Name>} screen */
export function register(name, screen) {
  screens.set(name, screen);
}

/**
 * A screen that is one component, with its latest frame for props.
 * @template {EventType} Name
 * @param {Name} name @param {(frame: EventOf<Name>) => Child} component
 */
export function registerComponent(name, component) {
  /** @param {any} frame */
  const draw = (frame) => render(h(component, frame), byId("screen"));
  register(name, { on: { [name]: draw }, close: () => render(null, byId("screen")) });
}

/** @param {string} route While the socket is down, its next hello asks for it. */
export function go(route) {
  askedFor = route;
  saveRoute(route);
  send({ type: "go", route });
}

export const hasScreen = () => open !== undefined;

/** @param {SocketEvent} event */
export const opensScreen = ({ type }) => screens.has(type);

/** @param {SocketEvent} event */
export function deliver(event) {
  const { type } = event;
  if (type === "lost") askedFor = savedRoute();
  const named = screens.get(type);
  if (named) {
    if (named !== open) open?.close();
    open = named;
    document.body.dataset.screen = type;
    saveRoute(named.route?.(event) ?? askedFor);
  }
  const owner = FOR_THE_OPEN_SCREEN.includes(type)
    ? open
    : [...screens.values()].find(({ on }) => type in on);
  owner?.on[type]?.(/** @type {never} */ (event));
}
