// Turns a touch into an answer.

import { send } from "./connection.js";

let asked = null;
let askedAtTouch = null;

// A finger that came down on one question must not answer the next, which may arrive before it lifts.
addEventListener("pointerdown", () => (askedAtTouch = asked), true);

addEventListener("click", (click) => {
  const choice = click.target.closest?.("[data-choice]");
  if (choice) answer(choice.dataset.choice, click);
});

export function setQuestion(question) {
  asked = question?.id ?? null;
}

export function answer(id, click) {
  const byKeyboard = click.detail === 0;
  const question = byKeyboard ? asked : askedAtTouch;
  if (question !== null) send(id, question);
}
