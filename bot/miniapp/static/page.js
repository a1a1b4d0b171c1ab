// The screens that are words and links: home, the pages that it leads to, and a notice.

/** @import {Done, Link, Meeting, Page, Round, Section} from "./wire.js" */
import { Button, Card, IconButton, Sentence } from "./components.js";
import { byId } from "./dom.js";
import { ask, go, register } from "./router.js";
import { SettingsSheet } from "./settings.js";
import { standsAt } from "./steady.js";
import { askToWrite, offerBack, openLink } from "./telegram.js";
import { useLayoutEffect } from "./vendor/hooks.mjs";
import { h, render } from "./vendor/preact.mjs";
import { say } from "./words.js";

/** @type {Omit<Page, "type"> | null} */
let page = null;
let message = "";
let inSettings = false;

/** @param {Link} link */
function Row({ label, detail, go: route, do: action, primary, writes }) {
  const under = detail && h("small", null, h(Sentence, { text: detail }));
  const words = [h("b", null, label), under];
  if (!route && !action) return h("div", { class: primary ? "row own" : "row" }, words);
  const onClick = () => {
    if (writes) askToWrite();
    return action ? ask(action) : go(route ?? "");
  };
  return h(Button, { primary, onClick }, words);
}

/** @param {Section} section */
function Part({ heading, lines, links, side_by_side }) {
  const rows = links.map((link) => h(Row, link));
  const paired = links.every(({ label }) => label.length < 9) ? "links paired abreast" : "links paired";
  return h(
    "section",
    null,
    heading && h("h2", null, heading),
    lines.map((line) => h("p", null, line)),
    rows.length > 0 && h("div", { class: side_by_side ? paired : "links" }, rows),
  );
}

/** @param {Meeting} meeting */
function Match({ rivals, own, go: route }) {
  const sides = rivals.map(({ names, note, won }) =>
    h(
      "span",
      { class: won ? "rival won" : "rival" },
      h("span", null, ...names.map((name) => h("span", null, name))),
      h("b", null, won && !note ? "✓" : note),
    ),
  );
  const look = { class: own ? "meeting own" : "meeting" };
  return route ? h("button", { ...look, onClick: () => go(route) }, sides) : h("div", look, sides);
}

/** @param {Round} round */
function Column({ heading, meetings }) {
  const matches = meetings.map((meeting) => h("li", null, h(Match, meeting)));
  return h("div", null, h("h2", null, heading), h("ol", null, matches));
}

function Emblem() {
  const cards = ["KS", "QH", "JC", "AD"].map((card) => h(Card, { card }));
  return h("div", { class: "emblem-fan", "aria-hidden": true }, cards);
}

/** @param {Omit<Page, "type">} props */
function Screen({ title, sections, back, bracket }) {
  useLayoutEffect(() => (back ? offerBack(() => go(back)) : undefined), [back]);
  return [
    h(
      "header",
      null,
      back && h(IconButton, { icon: "arrow", label: say("back"), onClick: () => go(back) }),
      h("h1", null, title),
      h(IconButton, { icon: "settings", label: say("settings"), onClick: () => showSettings(true) }),
    ),
    !back && h(Emblem, {}),
    h("p", { class: "message", role: "alert" }, message || null),
    sections.map((section) => h(Part, section)),
    bracket.length > 0 && h("div", { class: "bracket" }, ...bracket.map((round) => h(Column, round))),
  ];
}

/** @param {boolean} open */
function showSettings(open) {
  inSettings = open;
  draw();
}

function draw() {
  render(page && h(Screen, page), byId("screen"));
  const onClose = () => showSettings(false);
  render(page && inSettings && h(SettingsSheet, { onClose }), byId("sheets"));
}

/** @param {Omit<Page, "type">} next */
function show(next, said = "") {
  const goesOn = next.live && next.title === page?.title;
  if (!goesOn && JSON.stringify(next) !== JSON.stringify(page)) byId("screen").scrollTop = 0;
  // On a live page, other people's taps must not make one's own be passed over.
  const layout = next.sections.map(({ lines, links }) => [lines.length, links.map((each) => each.do ?? each.go)]);
  const place = JSON.stringify(next.live ? layout : next);
  standsAt(byId("screen"), place);
  page = next;
  message = said;
  draw();
}

function close() {
  page = null;
  standsAt(byId("screen"), "");
  showSettings(false);
}

/** @param {Done} frame */
function done({ go: route, link }) {
  if (route) go(route);
  if (link) openLink(link);
}

/** @param {{text: string}} frame */
function refused({ text }) {
  if (page) show(page, text);
}

register("page", {
  on: { page: (next) => show(next), done, refused },
  close,
});
register("notice", {
  on: {
    notice({ text }) {
      const home = { label: say("home"), detail: "", go: "home", do: null, primary: true, writes: false };
      const section = { heading: "", lines: [], links: [home], side_by_side: false };
      show({ title: say("boot-title"), sections: [section], back: null, bracket: [], live: false }, text);
    },
  },
  close,
});
