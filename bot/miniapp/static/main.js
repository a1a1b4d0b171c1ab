// Joins the socket to the router, and says when the connection is down.

import "./notice.js";
import "./table/screen.js";
import { byId } from "./dom.js";
import { deliver, hasScreen, opensScreen } from "./router.js";
import { listen } from "./socket.js";
import { say, setLanguage } from "./words.js";

/** @param {"connecting" | "live" | "lost" | "ended"} state */
function showConnection(state, text = "") {
  document.body.dataset.connection = state;
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

showConnection("connecting", say("boot-connecting"));
listen((event) => {
  if (event.type === "words") {
    setLanguage(event);
  } else if (event.type === "lost") {
    showConnection("lost", say(hasScreen() ? "boot-reconnecting" : "boot-connecting"));
  } else if (event.type === "bye") {
    showConnection("ended", event.text);
  } else if (opensScreen(event)) {
    showConnection("live");
  }
  deliver(event);
});
