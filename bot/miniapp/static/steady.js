// No button becomes another under a finger: one that has only just come to a place takes no tap.

const AIMING_MS = 450;

/** @type {WeakMap<Element, {at: number, place: string}>} */
const arrivals = new WeakMap();
let beat = 1;

/** The length of the game's pauses, in milliseconds. With 0, nothing guards against slips. */
export const beatMs = () => 1000 * Math.min(beat, 1);

/** @param {number} seconds */
export function setBeat(seconds) {
  beat = seconds;
}

/** It, and all that is in it, counts as new if it is or has moved.
 * @param {Element} element @param {string} place */
export function standsAt(element, place) {
  if (arrivals.get(element)?.place !== place) arrivals.set(element, { at: Date.now(), place });
}

/** @param {number} at */
export const wasJustNow = (at) => Date.now() - at < (AIMING_MS * beatMs()) / 1000;

addEventListener(
  "click",
  (event) => {
    const path = /** @type {Element[]} */ (event.composedPath());
    // A click with no detail comes from the keyboard or a screen reader.
    if (event.detail && path.some((each) => wasJustNow(arrivals.get(each)?.at ?? 0))) {
      event.stopPropagation();
    }
  },
  true,
);
