// Joins the socket to the router, and says when the connection is down.

import { byId } from "./dom.js";
import { deliver, hasScreen, opensScreen } from "./router.js";
import { listen } from "./socket.js";
import { setBeat } from "./steady.js";
import { applySettings } from "./taste.js";
import { say, setLanguage } from "./words.js";

/** @param {"connecting" | "live" | "lost" | "ended"} state */
function showConnection(state, text = "") {
  document.body.dataset.connection = state;
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

// Old phones have no `:focus-visible`, so the focus shows from a key until the next touch.
addEventListener("keydown", () => document.body.classList.add("keyed"));
addEventListener("pointerdown", () => document.body.classList.remove("keyed"));

showConnection("connecting", say("boot-connecting"));
listen((event) => {
  if (event.type === "words") {
    setLanguage(event);
    setBeat(event.beat);
  } else if (event.type === "settings") {
    applySettings(event);
  } else if (event.type === "lost") {
    showConnection("lost", say(hasScreen() ? "boot-reconnecting" : "boot-connecting"));
  } else if (event.type === "bye") {
    showConnection("ended", event.text);
  } else if (opensScreen(event)) {
    showConnection("live");
  }
  deliver(event);
});
