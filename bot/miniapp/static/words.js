// The bot's words, in the reader's language.

/** @import {Vocabulary} from "./wire.js" */
/** @typedef {Omit<Vocabulary, "type" | "now" | "beat">} Language */
import { byId } from "./dom.js";
import { userLanguage } from "./telegram.js";

/** @type {Language} */
let current;

/** @param {Language} language */
export function setLanguage(language) {
  current = language;
  document.documentElement.lang = language.language;
  document.documentElement.dir = language.rtl ? "rtl" : "ltr";
  document.title = say("boot-title");
}

/** @param {number} value */
export const number = (value) => String(value).replace(/\d/g, (digit) => current.digits[+digit]);

/**
 * Each text put in is isolated, so that a name cannot turn the sentence round.
 * @param {string} key @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return (current.words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : `\u2068${value}\u2069`;
  });
}

/** @param {string} card */
export function cardName([rank, suit]) {
  return say("card", { rank: say(`rank-${rank}`), suit: say(`suit-${suit}`) }).replace(
    /[\u2068\u2069]/g,
    "",
  );
}

/** Pick out a sentence's suits to be drawn, since an emoji spade is lost on a dark page.
 * @param {string} text */
export function splitSuits(text) {
  return text.split(/((?:10|[2-9JQKA])?[♠♥♦♣])\ufe0f?/).map((part, index) => {
    if (index % 2 === 0) return part;
    const sign = part.slice(-1);
    return { rank: part.slice(0, -1), suit: "SHDC"["♠♥♦♣".indexOf(sign)], sign };
  });
}

/** @param {string} text For a screen reader. */
export function announce(text) {
  const log = byId("spoken");
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > 10) log.children[0].remove();
}

const boot = JSON.parse(byId("boot").textContent ?? "");
const preferred = userLanguage.toLowerCase().split("-")[0];
const language = Object.keys(boot).includes(preferred) ? preferred : "en";
setLanguage({ language, digits: "0123456789", ...boot[language] });
