// The pack and the icons. A card is 100 by 140, and only its top half is drawn: the rest is turned.

const INK = "#1d2230";
const RED = "#c8202f";
const GOLD = "#e3b04b";
const IVORY = "#fffdf6";

/** @type {Record<string, string>} Each about 20 across, round the origin. */
const SUITS = {
  S: "M0-11C3-6 9.5-3 9.5 2.2a4.6 4.6 0 0 1-8.4 2.4Q1.5 8.5 4 10.5H-4Q-1.5 8.5-1.1 4.6A4.6 4.6 0 0 1-9.5 2.2C-9.5-3-3-6 0-11Z",
  H: "M0 10C-3 5-10 1-10-4.5a5.1 5.1 0 0 1 10-1.3 5.1 5.1 0 0 1 10 1.3C10 1 3 5 0 10Z",
  D: "M0-11Q3.6-5 8.6 0 3.6 5 0 11-3.6 5-8.6 0-3.6-5 0-11Z",
  C: "M-2.4-1.9a4.8 4.8 0 1 1 4.8 0L2-.8A4.8 4.8 0 1 1 1 3.6Q1.3 8.5 4 10.5H-4Q-1.3 8.5-1 3.6A4.8 4.8 0 1 1-2-.8Z",
};

/** @type {Record<string, string>} Pen strokes, 16 by 24, so that no font can blur an index. */
const RANKS = {
  A: "M0 24 8 0l8 24M3 17h10",
  2: "M1 6a7 6.5 0 0 1 14 .5c0 6-13 10-14 17.5h14",
  3: "M2 0h12L7 9.5c11-1 11 14.5 0 14.5q-4.5 0-6.5-4",
  4: "M12 24V0L0 17h16",
  5: "M14 0H3L2 10.5C18 5 19 24 7 24q-4 0-6-3",
  6: "M12 0C5 2 1 9 1 17a7 7 0 1 0 14 0 7 7 0 0 0-14 0",
  7: "M1 0h14Q7 11 6 24",
  8: "M8 11A5.7 5.5 0 0 1 8 0a5.7 5.5 0 0 1 0 11 7 6.5 0 0 0 0 13 7 6.5 0 0 0 0-13",
  9: "M4 24c7-2 11-9 11-17A7 7 0 1 0 1 7a7 7 0 0 0 14 0",
  T: "M-2 2 .5 0v24M8 6a5 6 0 0 1 10 0v12a5 6 0 0 1-10 0z",
  J: "M7 0h6v17a6 7 0 0 1-12 1",
  Q: "M1 8a7 8 0 0 1 14 0v8a7 8 0 0 1-14 0zM9 18l7 7",
  K: "M2 0v24M15 0 2 14m5-5 8 15",
};

/** @param {number} y */
const pair = (y) => [
  [39.5, y],
  [60.5, y],
];
/** @type {Record<string, number[][][]>} The pips that have a turned twin, then those that do not. */
const PIPS = {
  2: [[[50, 32]], []],
  3: [[[50, 30]], [[50, 70]]],
  4: [pair(32), []],
  5: [pair(32), [[50, 70]]],
  6: [pair(28), pair(70)],
  7: [pair(28), [...pair(70), [50, 49]]],
  8: [[...pair(28), [50, 49]], pair(70)],
  9: [[...pair(22), ...pair(53)], [[50, 70]]],
  T: [[...pair(20), ...pair(57), [50, 38.5]], []],
};

/** @type {Record<string, string>} */
const ROBES = { S: "#24468f", H: RED, C: "#13756c", D: "#d9622b" };

/** @param {string} d @param {string} fill */
const path = (d, fill = "none") => `<path d="${d}" fill="${fill}"/>`;
/** @param {string} d @param {string} colour @param {number} width */
const line = (d, colour, width, more = "") =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" ${more}/>`;
/** @param {string} d */
const pearls = (d, colour = IVORY) => line(d, colour, 2, 'stroke-dasharray="0 3.4"');

// The courts are dressed as in Qajar portraits, each suit in its own colour.
const ROBE = path("M14 70c4-9 22-10 34-18h20c12 3 18 8 18 18z", "currentColor");
const FACE =
  path("M54 46v7l4 4 4-4v-7", "#eec39a") +
  path("M48 29v9c0 7 6 12 10 12s10-5 10-12v-9z", "#fadcb9") +
  path("M50.5 37q2.7-2.4 5.2 0-2.5 1.8-5.2 0m9.8 0q2.5-2.4 5.2 0-2.7 1.8-5.2 0", INK) +
  line("M50 34q4-3 7 0m2 0q3-3 7 0M58 37l-1 4.5h2", INK, 0.8);
/** @type {Record<string, string>} */
const COURTS = {
  K: `${path("M47 28q-7 13-4 22 4 4 8 1h14q4 3 8-1 3-9-4-22z", INK)}${ROBE}
    ${path("M46 53l-7 4 11 13h16l11-14-7-3-12 12z", GOLD)}${pearls("M43 57l9 11m21-11-9 11", RED)}
    ${pearls("M24 66l12-5")}${FACE}
    ${path("M48 38q1 7 4 7 6-4 12 0 3 0 4-7 4 16-10 26-14-10-10-26", INK)}
    ${line("M55.5 47.5q2.5 1.4 5 0", "#e88", 1.3)}${line("M54 53l2 5m6-5-2 5", "#778", 0.7)}
    ${path("M48 22q0-11 10-11t10 11z", "currentColor")}
    ${path("M47 30l-4-15 7 6 3-6 2 4 3-10 3 10 2-4 3 6 7-6-4 15q-11-3-22 0", GOLD)}
    ${pearls("M48 27q10-2.5 21 0")}${path("M58 18l2 3-2 3-2-3z", RED)}
    ${path("M81 54V20l2.5-7 2.5 7v34z", "#dfe6ee")}${path("M77 54h13v3h-5v8h-3v-8h-5z", GOLD)}`,
  Q: `${path("M58 17c-17 0-16 22-23 42h45c-5-20-5-42-22-42", "#bfe3df")}
    ${path("M58 20c-16 0-13 19-15 34h30c-2-15 1-34-15-34", INK)}${ROBE}
    ${path("M48 52l-3 3 9 15h8l9-15-3-3z", IVORY)}${line("M46 54l8 16m16-16-8 16", GOLD, 2.5)}
    ${pearls("M24 66l16-7")}${FACE}${pearls("M52 55q6 9 12 0", RED)}
    ${path("M58 27q-3 6-11 7v-8h22v8q-8-1-11-7", INK)}
    <g stroke="none">${path("M55 45q2-2 3-.8 1-1.2 3 .8-3 3-6 0", RED)}</g>
    ${line("M52 42h0m12 0h0", "#f3a99a", 4)}${line("M47 42v3m22-3v3", GOLD, 2.4)}
    ${path("M46 27l-1-9 7 3q2-7 6-11 4 4 6 11l7-3-1 9q-12-4-24 0", GOLD)}
    ${pearls("M48 24.5q10-3 21 0")}${path("M58 15l2 3-2 3-2-3z", "currentColor")}
    ${line("M80 66q5-12 3-28m0 15q4-2 6-7", "#1c7a4d", 1.8)}
    ${path("M83 40c-7-1-6-9-6-13l4 3 2-5 2 5 4-3c0 4 1 12-6 13", RED)}`,
  J: `${path("M47 29q-7 12-3 18 4 3 7-1h14q3 4 7 1 4-6-3-18z", INK)}${ROBE}
    ${path("M47 53l11 9 11-9-3-3H50z", IVORY)}${path("M70 53l7 3-26 14H38z", GOLD)}
    ${pearls("M72 56 47 69", RED)}${pearls("M24 66l18-8")}${FACE}
    ${path("M58 43q-4 3-8-.5 3 4.5 8 1.5 5 3 8-1.5-4 3.5-8 .5", INK)}${line("M56.5 47h3", RED, 1)}
    ${path("M48 27q0-13 14-17 6 6 6 17z", "currentColor")}
    ${path("M46 31q-2-4 1-7 11-3 22 0 3 3 1 7-12-3-24 0", IVORY)}
    ${line("M50 29l4-5m2 4 4-5m2 5 4-4", "currentColor", 1.3)}
    ${path("M50 25C40 24 36 17 39 11c6 1 11 6 11 14", GOLD)}
    ${line("M83 66V26", "#7a4a22", 2.2)}${path("M83 11q7 11 0 16-7-5 0-16", "#dfe6ee")}
    ${path("M83 28l-4 8h8z", RED)}`,
};

/** @type {Record<string, string>} Pen strokes, 24 by 24. */
const ICONS = {
  crown: "M5 18 3 8l5 4 4-7 4 7 5-4-2 10z",
  computer: "M7 8h10q3 0 3 3v5q0 3-3 3H7q-3 0-3-3v-5q0-3 3-3m5 0V4M9 12.5v2m6-2v2",
  free: "M12 7v10m-5-5h10",
  person: "M12 4a4 4 0 0 0 0 8 4 4 0 0 0 0-8M5 20q7-9 14 0",
  away: "M19 14A7.5 7.5 0 1 1 10 5q-1 10 9 9",
  turn: "M7 12l8-5v10z",
  menu: "M5 7h14M5 12h14M5 17h14",
  arrow: "M15 5l-7 7 7 7",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 .1 0M9 15a2 2 0 1 0 .1 0",
  close: "M6 6l12 12M18 6 6 18",
  best: "M6 13l4 4 8-10",
  cut: "M8 16 17 4M16 16 7 4M8 16a2.5 2.5 0 1 0 .1.1M16 16a2.5 2.5 0 1 1-.1.1",
};

/**
 * An SVG picture. Its markup is only ever ours: what the bot sends picks from the tables above.
 * @typedef {{kind: string, box: string, markup: string}} Drawing
 */

/** @param {string} kind @param {string} box @param {string} markup @returns {Drawing} */
const svg = (kind, box, markup) => ({ kind, box, markup });

/** @param {string} markup */
const bothWays = (markup) => `${markup}<g transform="rotate(180 50 70)">${markup}</g>`;

/** @param {number} radius A sun of sixteen petals, as on a carpet. */
function sun(radius) {
  const petal = `M-5 ${7 - radius}Q-5 ${3 - radius} 0 ${-radius}q5 3 5 7`;
  const petals = Array.from({ length: 16 }, (_, index) =>
    line(petal, GOLD, 1.2, `transform="rotate(${index * 22.5})"`),
  );
  return `<g transform="translate(50 70)">${petals.join("")}<circle r="${radius - 7}" fill="#fbf0d2" stroke="${GOLD}"/></g>`;
}

/** @param {string} card A rank alone gives a card with no suit. */
export function cardDrawing([rank, suit]) {
  /** @param {number[][]} places @param {number} size */
  const pips = (places, size) =>
    places
      .map(
        ([x, y]) =>
          `<path d="${SUITS[suit] ?? ""}" transform="translate(${x} ${y}) scale(${size})"/>`,
      )
      .join("");
  let middle;
  if (rank in COURTS) {
    middle = `${path("M32 7h57q4 0 4 4v69H68v53H11q-4 0-4-4V60h25z", "#faeecf")}
      <g color="${ROBES[suit]}" stroke="${INK}" stroke-width=".7">${bothWays(COURTS[rank])}
      ${path("M14 67.5h72v5H14z", GOLD)}${pearls("M17.5 70h67", "currentColor")}</g>`;
  } else if (rank in PIPS) {
    const [twinned, single] = PIPS[rank];
    const size = rank < "4" ? 1.2 : 0.82;
    middle = bothWays(pips(twinned, size)) + pips(single, size);
  } else {
    const crown = `<path d="${ICONS.crown}" transform="translate(32 52) scale(1.5)"/>`;
    middle = sun(30) + (suit ? pips([[50, 70]], 1.6) : crown);
  }
  const index =
    line(RANKS[rank], "currentColor", 4.2, 'transform="translate(8 9)"') + pips([[16, 48]], 1.05);
  const large =
    line(RANKS[rank], "currentColor", 3.9, 'transform="translate(10 9) scale(1.35)"') +
    pips([[21, 60]], 1.35) +
    pips([[66, 104]], 2.5);
  const markup = `<g class="usual">${middle}${bothWays(index)}</g><g class="large">${large}</g>`;
  return svg(`card in-${suit}`, "0 0 100 140", markup);
}

/** @param {string | null} suit @returns {Drawing | null} Nothing for a no-trump call. */
export function suitDrawing(suit) {
  if (!suit || !(suit in SUITS)) return null;
  return svg(`suit in-${suit}`, "-12 -12 24 24", `<path d="${SUITS[suit]}"/>`);
}

/** @param {string} name */
export const iconDrawing = (name) => svg(`icon ${name}`, "0 0 24 24", path(ICONS[name]));

/** @param {number} count Marks as they are kept on paper, every fifth one across the rest. */
export function tallyDrawing(count) {
  const strokes = Array.from({ length: count }, (_, index) => {
    const x = 5 + index * 7 + Math.floor(index / 5) * 3;
    return index % 5 === 4 ? `M${x - 32} 20q14-8 30-13` : `M${x} ${3 + (index % 2)}q1.5 9-.5 20`;
  });
  const width = 4 + count * 7 + Math.floor(count / 5) * 3;
  return svg("tally", `0 0 ${width} 27`, path(strokes.join("")));
}

// The same as elements, for the table, which is not made of components.

/** @param {Drawing} drawing */
export function toElement({ kind, box, markup }) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.setAttribute("class", kind);
  element.setAttribute("viewBox", box);
  element.setAttribute("aria-hidden", "true");
  element.innerHTML = markup;
  return element;
}

/** @param {string} card */
export const cardFace = (card) => toElement(cardDrawing(card));

/** @param {string} name */
export const icon = (name) => toElement(iconDrawing(name));

/** @param {string | null} suit */
export function suitSign(suit) {
  const drawing = suitDrawing(suit);
  return drawing && toElement(drawing);
}
