// Which screen is open. The bot decides where a route leads, so a screen opens only when the
// frame that has its name arrives.

/** @import {SocketEvent} from "./socket.js" */
import { withStyles } from "./dom.js";
import { send } from "./socket.js";
import { savedRoute, saveRoute } from "./telegram.js";

/** @typedef {SocketEvent["type"]} EventType */
/** @template T @typedef {Extract<SocketEvent, {type: T}>} EventOf */
/**
 * @template Name
 * @typedef {object} Screen
 * @property {{[T in EventType]?: (event: EventOf<T>) => void}} on
 * @property {() => void} close
 * @property {(frame: EventOf<Name>, askedFor: string) => string} [route] If it knows better.
 */

/** @type {EventType[]} Each of the others belongs to one screen, whether or not that is open. */
const FOR_THE_OPEN_SCREEN = ["done", "refused", "lost", "bye"];

const RELOAD_MS = 4000;
const table = () => import("./table/screen.js");
const page = () => withStyles(import("./page.js"));
/** @type {Partial<Record<EventType, () => Promise<unknown>>>} By the frames that need them. */
const MODULES = { sheet: table, table, page, notice: page };

/** @type {Map<EventType, Screen<any>>} */
const screens = new Map();
/** @type {Screen<any> | undefined} */
let open;
let askedFor = savedRoute();
/** @type {Promise<unknown>} Frames wait here, in order, while a screen is fetched. */
let inTurn = Promise.resolve();
let waiting = 0;
let lastId = 0;

/** @template {EventType} Name @param {Name} name @param {Screen<Name>} screen */
export function register(name, screen) {
  screens.set(name, screen);
}

/** @param {string} route While the socket is down, its next hello asks for it. */
export function go(route) {
  askedFor = route;
  saveRoute(route);
  send({ type: "go", route });
}

export const nextId = () => ++lastId;

/** @param {string} action A button's. */
export const ask = (action) => send({ type: "act", id: nextId(), do: action });

export const hasScreen = () => open !== undefined;

/** @param {SocketEvent} event */
export const opensScreen = ({ type }) => type in MODULES && type !== "sheet";

/** @param {SocketEvent} event */
export function deliver(event) {
  const needed = !screens.has(event.type === "sheet" ? "table" : event.type) && MODULES[event.type];
  if (!needed && !waiting) return pass(event);
  waiting++;
  // A browser does not ask again for a module that it has failed to fetch.
  const reloadSoon = () => setTimeout(() => location.reload(), RELOAD_MS);
  const fetched = inTurn.then(needed || null).catch(reloadSoon);
  inTurn = fetched.finally(() => waiting--).then(() => pass(event));
}

/** @param {SocketEvent} event */
function pass(event) {
  const { type } = event;
  if (type === "lost") askedFor = savedRoute();
  const named = screens.get(type);
  if (named) {
    if (named !== open) open?.close();
    open = named;
    document.body.dataset.screen = type;
    saveRoute(named.route?.(event, askedFor) ?? askedFor);
  }
  const owner = FOR_THE_OPEN_SCREEN.includes(type)
    ? open
    : [...screens.values()].find(({ on }) => type in on);
  owner?.on[type]?.(/** @type {never} */ (event));
}
