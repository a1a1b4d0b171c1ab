// Shows a Mini App as one of Telegram's apps does, and answers what it asks of that app.
const sheet = document.querySelector("#app");
const [back, close] = sheet.querySelectorAll("button");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let shown = null;

export const theme = () => (systemIsDark.matches ? "dark" : "light");

// `answers` has a function for each event that needs the chats.
export function openApp({ address, themes }, answers) {
  closeApp();
  const platform = document.querySelector("#platform").value;
  const src = new URL(`/phone#${new URLSearchParams({ address, platform, demo: origin })}`, address);
  const frame = Object.assign(document.createElement("iframe"), { src, title: "The table" });
  shown = { frame, themes, answers };
  sheet.append(frame);
  sheet.hidden = false;
  frame.focus();
}

// The frame goes, and its socket with it, so that the bot knows that nobody is looking.
export function closeApp() {
  shown?.frame.remove();
  shown = null;
  sheet.hidden = back.hidden = true;
}

function tell(name, data) {
  shown?.frame.contentWindow.postMessage({ name, data }, new URL(shown.frame.src).origin);
}

addEventListener("message", ({ source, data: { name, data } }) => {
  if (source !== shown?.frame.contentWindow) return;
  if (name === "web_app_setup_back_button") back.hidden = !data.is_visible;
  else shown.answers[name]?.(data);
});
back.onclick = () => tell("back_button_pressed");
close.onclick = closeApp;
systemIsDark.onchange = () => tell("theme_changed", { theme_params: shown?.themes[theme()] });
