// Turns a touch into an answer, and lets through only the touches that a child meant.

import { send } from "./connection.js";

// Longer than the gap in a double tap, and shorter than a child takes to see something new and reach for it.
const SETTLE_MS = 400;
const SAME_SPOT_PX = 80;

let asked = { id: null, since: 0 };
let seenAtTouch = null;
let lifted = null;
let isRepeat = false;

const seenAt = ({ timeStamp }) => (timeStamp - asked.since >= SETTLE_MS ? asked.id : null);

const byKeyboard = (click) => click.detail === 0;

function fingerDown(finger) {
  const soon = lifted && finger.timeStamp - lifted.at < SETTLE_MS;
  const sameSpot = soon && Math.hypot(finger.x - lifted.x, finger.y - lifted.y) < SAME_SPOT_PX;
  isRepeat = sameSpot && !finger.target.closest("[data-answer=clap]"); // claps are meant to come in a row
  // The next question may arrive before this finger lifts.
  seenAtTouch = seenAt(finger);
}

addEventListener("pointerdown", fingerDown, true);
addEventListener("pointerup", ({ x, y, timeStamp }) => (lifted = { x, y, at: timeStamp }), true);
// Stopped on its way down, so that no listener of the page or of a scene meets it.
addEventListener("click", (click) => isRepeat && !byKeyboard(click) && click.stopImmediatePropagation(), true);

addEventListener("click", (click) => {
  const choice = click.target.closest?.("[data-choice]");
  if (choice) answer(choice.dataset.choice, click);
});

export function setQuestion(question) {
  const id = question?.id ?? null;
  if (id !== asked.id) asked = { id, since: performance.now() };
}

export function answer(id, click) {
  const question = byKeyboard(click) ? seenAt(click) : seenAtTouch;
  if (question !== null) send(id, question);
}
