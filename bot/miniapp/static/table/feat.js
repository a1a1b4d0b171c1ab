// A kot or a bam: its name is stamped on the cloth, and the suits fly.

import { suitSign } from "../art.js";
import { animate, byId, make } from "../dom.js";
import { sound } from "../sound.js";
import { vibrate } from "../telegram.js";

const SPARKS = 28;
const LENGTH_MS = 2000;

/** @param {string} word */
export function celebrate(word) {
  const stamp = make("b", word);
  const sparks = Array.from({ length: SPARKS }, (_, index) => make("i", suitSign("SHCD"[index % 4])));
  const stage = byId("table").appendChild(make("div.feat", ...sparks, stamp));
  stage.setAttribute("aria-hidden", "true");
  sparks.forEach((spark, index) => {
    const transform = `rotate(${index * 137.5}deg) translateY(${90 + ((index * 37) % 110)}px)`;
    const start = { transform: `rotate(${index * 137.5 - 60}deg) translateY(0)`, opacity: 1 };
    animate(spark, [start, { opacity: 1, offset: 0.7 }, { transform, opacity: 0 }], LENGTH_MS * 0.8, 200);
  });
  const stamped = { transform: "rotate(-8deg) scale(1)", opacity: 1 };
  const frames = [
    { transform: "rotate(-8deg) scale(3)", opacity: 0 },
    { ...stamped, offset: 0.4 },
    { ...stamped, offset: 0.97 },
    { ...stamped, opacity: 0 },
  ];
  animate(stamp, frames, LENGTH_MS).onfinish = () => stage.remove();
  sound("feat");
  vibrate("turn");
}
