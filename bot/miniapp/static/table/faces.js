// The computers' portraits, by seat, from the Shahnameh. Each is 40 by 40.

import { toElement } from "../art.js";

const INK = "#1d2230";
const GOLD = "#e3b04b";
const STEEL = "#c9d3de";

/** @param {string} d @param {string} fill */
const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
const HEAD = shape("M11 17v7c0 7 5 11 9 11s9-4 9-11v-7z", "#f6d3ab");
const EYES = shape("M14.5 22.5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0m8 0a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0", INK);
/** @param {string} colour */
const moustache = (colour) => shape("M20 26q-4 3-9 0 3 5 9 2.5 6 2.5 9-2.5-5 3-9 0", colour);
/** @param {string} colour @param {string} point */
const beard = (colour, point) => shape(`M11 24q1 6 5 6h8q4 0 5-6 2 9-3 14${point}q-5-5-3-14`, colour);

const FACES = [
  // Giv, in a plumed helmet.
  HEAD + EYES + moustache(INK) +
    shape("M9 27V19q1-9 11-11 10 2 11 11v8l-3-7H12z", STEEL) +
    shape("M20 9q-1-8 8-7-4 2-6 7z", "#c8202f"),
  // Rostam, with his forked beard and the White Div's horns.
  HEAD + EYES + beard("#8a3f16", "l-6-4-6 4") + moustache("#8a3f16") +
    shape("M9 20q0-11 11-11t11 11z", "#f4efe2") +
    shape("M11 14Q4 11 6 3q2 6 9 7m14 4q7-3 5-11-2 6-9 7", GOLD),
  // Tahmineh, the princess of Samangan.
  shape("M20 9C8 9 8 24 6 38h28C32 24 32 9 20 9", INK) + HEAD + EYES +
    shape("M20 14q-3 6-10 7v-7h20v7q-7-1-10-7", INK) +
    shape("M17 29q3-2 6 0-3 3-6 0", "#c8202f") +
    shape("M11 14l-1-7 6 3 4-7 4 7 6-3-1 7q-9-3-18 0", GOLD),
  // Zal, who was born with white hair.
  shape("M20 7C9 7 7 18 7 31h26C33 18 31 7 20 7", "#fff") + HEAD + EYES + beard("#fff", "l-6 2-6-2") + moustache("#dfe3e8") +
    shape("M10 15h20v3H10z", GOLD),
  // The Simorgh.
  shape("M17 12Q8 10 5 3q9 1 15 7-3-5 0-9 4 4 3 11z", GOLD) +
    shape("M8 40q1-12 4-20 3-9 11-9 7 1 8 9l-5 6q-1 7 4 14z", "#35c2ad") +
    shape("M29 17q8 1 8 9-5-3-11-1z", GOLD) +
    shape("M21 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0", INK),
  // Tus, of the golden boots.
  HEAD + EYES + beard(INK, "l-6 1-6-1") + moustache(INK) +
    shape("M10 19l2-13q8-4 16 0l2 13q-10-3-20 0", GOLD) +
    shape("M20 8l2.5 4-2.5 4-2.5-4z", "#c8202f"),
];

/** @param {number} seat */
export const computerFace = (seat) => toElement({ kind: "portrait", box: "0 0 40 40", markup: FACES[seat] });
