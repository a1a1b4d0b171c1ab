// Quiet sounds, made on the spot, so that there is nothing to fetch.

import { settings } from "./taste.js";
import { isVisible } from "./telegram.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {AudioContext} at @param {number} start @param {number} length @param {number} peak */
function envelope(at, start, length, peak) {
  const gain = at.createGain();
  gain.gain.setValueAtTime(0.0001, start);
  gain.gain.exponentialRampToValueAtTime(peak, start + Math.min(0.012, length / 4));
  gain.gain.exponentialRampToValueAtTime(0.0001, start + length);
  gain.connect(at.destination);
  return gain;
}

/** Card on cloth: a breath of filtered noise.
 * @param {AudioContext} at @param {number} length @param {number} pitch @param {number} peak */
function rustle(at, length, pitch, peak) {
  const source = at.createBufferSource();
  const filter = at.createBiquadFilter();
  source.buffer = at.createBuffer(1, Math.ceil(at.sampleRate * length), at.sampleRate);
  const samples = source.buffer.getChannelData(0);
  for (const index of samples.keys()) samples[index] = Math.random() * 2 - 1;
  filter.type = "bandpass";
  filter.frequency.value = pitch;
  source.connect(filter);
  filter.connect(envelope(at, at.currentTime, length, peak));
  source.start();
}

/** Struck strings, as on a santur. @param {AudioContext} at @param {number[]} pitches */
function chime(at, pitches) {
  pitches.forEach((pitch, index) => {
    const start = at.currentTime + index * 0.09;
    const string = at.createOscillator();
    string.type = "triangle";
    string.frequency.value = pitch;
    string.connect(envelope(at, start, 0.45, 0.05));
    string.start(start);
    string.stop(start + 0.45);
  });
}

/** @type {Record<"card" | "trick" | "turn" | "feat", (at: AudioContext) => void>} */
const SOUNDS = {
  card: (at) => rustle(at, 0.07, 1900, 0.22),
  trick: (at) => rustle(at, 0.3, 850, 0.1),
  turn: (at) => chime(at, [587, 784]),
  feat: (at) => chime(at, [392, 427, 466, 523, 587, 784]), // Up the first notes of Shur.
};

/** @param {keyof SOUNDS} name */
export function sound(name) {
  if (audio?.state === "running" && settings.taste.sound && isVisible()) SOUNDS[name](audio);
}

// A phone lets a page make sound only once it has been touched.
addEventListener("click", () => {
  const Context = window.AudioContext ?? /** @type {any} */ (window).webkitAudioContext;
  if (!audio && Context && settings.taste.sound) audio = new Context();
  audio?.resume();
});
