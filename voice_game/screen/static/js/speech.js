// Captions at the pace of speech, who speaks them, and a look back at all that was said.

import { openDialog } from "./dialogs.js";
import { speakerDrawing } from "./drawings.js";
import { art, byId, html, icon, picture, redraw, update } from "./elements.js";

const LINES_KEPT = 1000;
const SMALLEST_TYPE = 0.8;

const box = byId("captions");
const lookBack = byId("look-back");
let earlier = [];
let speech = [];

/** With no sound, a whole speech arrives at once, and each line says how long it must wait. */
export function takeCaptions(state, afresh) {
  earlier = [...(afresh ? [] : earlier), ...(state.earlier ?? [])].slice(-LINES_KEPT);
  // A line that is sent again keeps its time, or a slow network would make the captions step back.
  const known = (line) => !afresh && speech.find(({ number }) => number === line.number);
  speech = state.captions.map((line) => known(line) || { ...line, due: performance.now() + 1000 * line.wait });
}

/** When the next line is due, if one is still to come. */
export const nextDue = () => speech.find(({ due }) => due > performance.now())?.due;

/** The text of the line that is being said, or was said last. */
export const presentCaption = () => speech.filter(({ due }) => due <= performance.now()).pop()?.text;

/** The present line is always whole. Round it go as many as fit: first those to come, then those just said. */
function fit() {
  const overflows = () => box.scrollHeight > box.clientHeight;
  const lines = [...box.children];
  const present = lines.findIndex((line) => line.className === "present");
  lines.forEach((line, n) => (line.hidden = n !== present));
  box.style.removeProperty("--shrink");
  for (let shrink = 0.9; shrink >= SMALLEST_TYPE && overflows(); shrink -= 0.1) box.style.setProperty("--shrink", shrink);
  for (const side of [lines.slice(present + 1), lines.slice(0, present).reverse()]) {
    for (const line of side) {
      line.hidden = false;
      line.hidden = overflows();
      if (line.hidden) break;
    }
  }
}

new ResizeObserver(fit).observe(box);

function fillLookBack() {
  const lines = [...earlier, ...speech].map(({ text, character }) => [text, character]);
  redraw(lookBack.querySelector("ol"), lines, () =>
    lines.map(([text, character]) => html("li", {}, icon(speakerDrawing(character), character), text)),
  );
}

byId("speech").addEventListener("click", () => {
  fillLookBack();
  openDialog(lookBack);
  lookBack.querySelector("li:last-child")?.scrollIntoView();
});

/** `ahead` lets a reader see the lines that are not yet due. */
export function showCaptions(ahead) {
  const due = speech.filter((line) => line.due <= performance.now());
  const speaker = due[due.length - 1]?.character ?? "narrator";
  const lines = (ahead ? speech : due).map(({ text }) => text);
  update(byId("speaker"), [picture(null, 100, art(speakerDrawing(speaker), 46, 44, 88), art("rewind", 78, 78, 44))]);
  redraw(box, lines, () => lines.map((text) => html("p", {}, text)));
  [...box.children].forEach((line, n) => (line.className = n === due.length - 1 ? "present" : ""));
  fit();
  if (!lookBack.hidden) fillLookBack();
}
