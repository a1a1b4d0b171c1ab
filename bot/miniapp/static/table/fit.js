// Makes room on a small screen, by giving up one thing after another until all the rest fits.

import { byId } from "../dom.js";

// `table.css` says what each gives up.
const ECONOMIES = ["tight", "wide", "terse", "bare", "whole"];

/** @param {Element} element */
const bottom = (element) => element.getBoundingClientRect().bottom;

function fits() {
  const notes = byId("notes");
  const beside = byId("table").querySelectorAll("#banner, .east, .west");
  return (
    notes.scrollHeight <= notes.clientHeight + 1 &&
    bottom(byId("floor")) <= bottom(byId("felt")) + 0.5 &&
    [...beside].every((each) => bottom(each) <= bottom(byId("middle")) + 0.5)
  );
}

export function fit() {
  const { classList } = byId("app");
  classList.remove(...ECONOMIES);
  for (const economy of ECONOMIES) {
    if (fits()) return;
    classList.add(economy);
  }
}

addEventListener("resize", () => requestAnimationFrame(fit));
