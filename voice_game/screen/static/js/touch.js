// Turns a click into an answer to the question that the child saw.

import { send } from "./connection.js";
import { noteAtTouch, seenAt } from "./taps.js";

// Shorter than a child takes to see something new and reach for it.
const SETTLE_MS = 400;

let asked = { id: null, since: 0 };

noteAtTouch(() => (performance.now() - asked.since >= SETTLE_MS ? asked.id : null));

addEventListener("click", (click) => {
  const choice = click.target.closest?.("[data-choice]");
  if (choice) answer(choice.dataset.choice, click);
});

export function setQuestion(question) {
  const id = question?.id ?? null;
  if (id !== asked.id) asked = { id, since: performance.now() };
}

export function answer(id, click) {
  const question = seenAt(click);
  if (question !== null) send(id, question);
}
