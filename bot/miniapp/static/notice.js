// The screen of a route that leads to nothing: one sentence, over an empty table.

import { registerComponent } from "./router.js";
import { h } from "./vendor/preact.mjs";

registerComponent("notice", ({ text }) => h("p", { id: "notice", role: "alert" }, text));
