// Captions, who speaks them, and whether the game is listening.

import { speakerDrawing } from "./drawings.js";
import { byId, html, icon, redraw, update } from "./elements.js";

const STATES = { listening: "Listening", talking: "Talking", away: "Asleep" };
const SMALLEST_TYPE = 0.6;

const lines = byId("captions");

/** Older lines give way, and then the type shrinks, so that the newest line is always whole. */
function fit() {
  const overflows = () => lines.scrollHeight > lines.clientHeight;
  const older = [...lines.children].slice(0, -1);
  lines.style.removeProperty("--shrink");
  for (const line of older) line.hidden = false;
  for (const line of older) line.hidden = overflows();
  for (let shrink = 0.9; shrink >= SMALLEST_TYPE && overflows(); shrink -= 0.1) {
    lines.style.setProperty("--shrink", shrink);
  }
}

new ResizeObserver(fit).observe(lines);

export function showCaptions(captions) {
  const speaker = captions.at(-1)?.character ?? "narrator";
  update(byId("speaker"), [icon(speakerDrawing(speaker), `The ${speaker} says`)]);
  redraw(lines, captions, () => captions.map(({ text }) => html("p", {}, text)));
  fit();
}

export function showListening(state) {
  const sign = byId("listening");
  sign.dataset.state = state;
  redraw(sign, state, () => icon(`state-${state}`, STATES[state]));
}
