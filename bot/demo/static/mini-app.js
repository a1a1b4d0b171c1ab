// Shows a Mini App in a frame, and tells it of the theme, as Telegram Web does.
const sheet = document.querySelector("#app");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let shown = null;

export const theme = () => (systemIsDark.matches ? "dark" : "light");

export function openApp({ address, themes }) {
  closeApp();
  const frame = Object.assign(document.createElement("iframe"), { src: address, title: "The table" });
  shown = { frame, themes };
  sheet.append(frame);
  sheet.hidden = false;
  frame.focus();
}

// The frame goes, and its socket with it, so that the bot knows that nobody is looking.
export function closeApp() {
  shown?.frame.remove();
  shown = null;
  sheet.hidden = true;
}

sheet.querySelector("button").onclick = closeApp;
systemIsDark.onchange = () => {
  if (!shown) return;
  const { frame, themes } = shown;
  const event = { eventType: "theme_changed", eventData: { theme_params: themes[theme()] } };
  frame.contentWindow.postMessage(JSON.stringify(event), new URL(frame.src).origin);
};
