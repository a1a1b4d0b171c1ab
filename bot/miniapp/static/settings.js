// The sheet of a person's own settings, which opens over any screen.

/** @import {Child} from "./vendor/preact.mjs" */
import { BottomSheet, Button, Options } from "./components.js";
import { ask, go } from "./router.js";
import { settings } from "./taste.js";
import { post, savedRoute } from "./telegram.js";
import { useLayoutEffect, useState } from "./vendor/hooks.mjs";
import { h } from "./vendor/preact.mjs";
import { say } from "./words.js";

/** @param {string} action */
function act(action) {
  ask(action);
  if (action.includes("language")) go(savedRoute()); // The screen's sentences are the bot's.
}

/** @param {{onClose: () => void, above?: Child}} props */
export function SettingsSheet({ onClose, above }) {
  const [options, setOptions] = useState(settings.options);
  useLayoutEffect(() => {
    const follow = () => setOptions(settings.options);
    addEventListener("settings", follow);
    return () => removeEventListener("settings", follow);
  }, []);
  const buttons = h(Button, { onClick: () => post("web_app_add_to_home_screen") }, say("pin"));
  const title = say("settings");
  return h(BottomSheet, { name: "settings", title, onClose, above, buttons }, h(Options, { options, act }));
}
