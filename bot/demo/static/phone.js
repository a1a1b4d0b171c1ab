// Stands in for one of Telegram's apps. It is served beside the Mini App, so that it can reach
// into that page as an app does, and passes events between it and the demo.
const { address, platform, demo } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const frame = document.querySelector("iframe");
let bridged = null;
let tell = null;

// A reload makes a new document, which needs the bridge again.
setInterval(() => {
  const page = frame.contentWindow;
  if (page.document === bridged || page.location.href === "about:blank") return;
  if (tell && platform === "web") return;
  bridged = page.document;
  tell = window.bridgeTo(page, platform, (name, data) => parent.postMessage({ name, data }, demo));
}, 5);
addEventListener("message", ({ source, data }) => source === parent && tell(data.name, data.data));
addEventListener("focus", () => frame.focus());
if (new URL(address).origin === location.origin) frame.src = address;
