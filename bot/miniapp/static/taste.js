// The person's own settings, as they stand.

/** @import {Settings} from "./wire.js" */

/** @type {Omit<Settings, "type">} */
export const settings = {
  taste: { sound: false, speed: "normal", one_tap: false, four_colours: false, large_cards: false },
  options: [],
};

/** What every motion's time is multiplied by. */
export const slowness = () => ({ calm: 1.5, normal: 1, brisk: 0.55 })[settings.taste.speed];

/** @param {Settings} next */
export function applySettings({ taste, options }) {
  Object.assign(settings, { taste, options });
  document.body.classList.toggle("four-colours", taste.four_colours);
  document.body.classList.toggle("large-cards", taste.large_cards);
  dispatchEvent(new Event("settings"));
}
