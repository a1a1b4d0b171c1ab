// Telegram's side of the page, spoken directly: its own script is blocked where many players live.

/** @typedef {{hash: string, search: string, route: string, theme?: string}} Launch */

const HEADER_COLOURS = { light: "#f4ecdb", dark: "#0e181b" };
const BRIDGE_MS = 50;
const MOST_HELD = 40;
const root = document.documentElement;
const host = /** @type {any} */ (window);
const events = new EventTarget();

const launch = readLaunch();
const parameters = new URLSearchParams(launch.hash);
export const launchData = parameters.get("tgWebAppData") ?? "";
const user = parse(new URLSearchParams(launchData).get("user"));
/** @type {string} */
export const userLanguage = user.language_code ?? "";
let mayWrite = Boolean(user.allows_write_to_pm);
let minimised = false;
/** @type {[string, object][]} Android may add its bridge after we have started. */
const held = [];
/** @type {(() => void)[]} The last is what Telegram's Back button does. */
const waysBack = [];

/** @param {unknown} text */
function parse(text) {
  try {
    return JSON.parse(String(text)) ?? {};
  } catch {
    return {};
  }
}

/** @returns {Launch} This launch, or after a reload the one that was kept. */
function readLaunch() {
  const { hash, search } = location;
  const table = new URLSearchParams(search).get("table");
  const fresh = { hash: hash.slice(1), search, route: table ? `table/${table}` : "" };
  let kept = history.state;
  try {
    kept = kept ?? parse(sessionStorage.getItem("launch"));
  } catch {
    // Storage is often denied in a frame.
  }
  // Some apps reload by going to the first address again.
  const signed = hash.includes("tgWebAppData=") ? fresh.hash : (kept?.hash ?? "");
  const same = kept?.search === search && kept.hash === signed;
  return same ? { ...fresh, ...kept } : { ...fresh, hash: signed };
}

/** Keep the launch for a reload, and out of the address, where it could be copied. */
function keepLaunch() {
  history.replaceState(launch, "", location.pathname + location.search);
  try {
    sessionStorage.setItem("launch", JSON.stringify(launch));
  } catch {
    // The history's copy serves.
  }
}

/** Where a reconnection or a reload comes back to. */
export const savedRoute = () => launch.route;

/** @param {string} route */
export function saveRoute(route) {
  if (route === launch.route) return;
  launch.route = route;
  keepLaunch();
}

/** @param {string} eventType @param {object} eventData */
export function post(eventType, eventData = {}) {
  if (held.length < MOST_HELD && held.push([eventType, eventData]) === 1) release();
}

function release() {
  const bridge = host.TelegramWebviewProxy;
  if (!bridge && parent === window) return void setTimeout(release, BRIDGE_MS);
  for (const [eventType, eventData] of held.splice(0)) {
    if (bridge) bridge.postEvent(eventType, JSON.stringify(eventData));
    else parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }
}

/** Show Telegram's Back button. @param {() => void} goBack @returns What takes it away. */
export function offerBack(goBack) {
  const show = () => post("web_app_setup_back_button", { is_visible: waysBack.length > 0 });
  waysBack.push(goBack);
  show();
  return () => {
    waysBack.splice(waysBack.indexOf(goBack), 1);
    show();
  };
}

/** A nudge is a private message, which a bot may not send to someone who never started it. */
export function askToWrite() {
  if (!mayWrite) post("web_app_request_write_access");
  mayWrite = true;
}

/** @param {string} name @param {(data: any) => void} listener */
function on(name, listener) {
  events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {string} name @param {unknown} detail */
function receiveEvent(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail: detail ?? {} }));
}

const HAPTICS = {
  lift: { type: "selection_change" },
  play: { type: "impact", impact_style: "light" },
  turn: { type: "impact", impact_style: "heavy" },
  hurry: { type: "notification", notification_type: "warning" },
  refused: { type: "notification", notification_type: "error" },
};

/** @param {keyof HAPTICS} kind */
export const vibrate = (kind) => post("web_app_trigger_haptic_feedback", HAPTICS[kind]);

/** @param {string} link One at t.me. */
export function openLink(link) {
  const { pathname, search } = new URL(link);
  post("web_app_open_tg_link", { path_full: pathname + search });
}

/** The share sheet came with version 8. @param {string | null} id @returns Whether it has opened. */
export function share(id) {
  const able = Boolean(id) && Number.parseInt(parameters.get("tgWebAppVersion") ?? "", 10) >= 8;
  if (able) post("web_app_send_prepared_message", { id });
  return able;
}

export const isVisible = () => !document.hidden && !minimised;

/** @param {() => void} listener */
export function onVisibility(listener) {
  document.addEventListener("visibilitychange", listener);
  on("visibility_changed", listener);
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const background = launch.theme ?? parse(parameters.get("tgWebAppThemeParams")).bg_color;
  const hex = /^#(\w\w)(\w\w)(\w\w)$/.exec(background) ?? [];
  const [red, green, blue] = hex.slice(1).map((pair) => Number.parseInt(pair, 16));
  const dark = hex.length ? 0.3 * red + 0.59 * green + 0.11 * blue < 128 : systemIsDark.matches;
  const theme = dark ? "dark" : "light";
  root.dataset.theme = theme;
  for (const part of ["header", "background", "bottom_bar"]) {
    post(`web_app_set_${part}_color`, { color: HEADER_COLOURS[theme] });
  }
}

// Android calls the first; iOS, macOS and Desktop the second; and Telegram Web sends messages.
host.Telegram = { WebView: { receiveEvent } };
host.TelegramGameProxy = { receiveEvent };
addEventListener("message", (event) => {
  if (event.source !== parent || parent === window) return;
  const { eventType, eventData } = parse(event.data);
  receiveEvent(eventType, eventData);
});
// A new launch of an open page changes nothing but the hash.
addEventListener("hashchange", () => location.reload());
systemIsDark.addEventListener("change", applyTheme);
on("theme_changed", (data) => {
  launch.theme = data.theme_params?.bg_color;
  keepLaunch();
  applyTheme();
});
on("back_button_pressed", () => waysBack[waysBack.length - 1]?.());
on("visibility_changed", (data) => {
  minimised = !data.is_visible;
});

keepLaunch();
post("iframe_ready");
applyTheme();
post("web_app_ready");
post("web_app_expand");
post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
for (const area of ["safe_area", "content_safe_area"]) {
  on(`${area}_changed`, (insets) => {
    for (const edge of ["top", "right", "bottom", "left"]) {
      root.style.setProperty(`--${area}-${edge}`, `${Number(insets[edge]) || 0}px`);
    }
  });
  post(`web_app_request_${area}`);
}
