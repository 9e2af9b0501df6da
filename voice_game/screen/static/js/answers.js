// The tray of answers to the present question.

import { answerButton } from "./buttons.js";
import { byId, update } from "./elements.js";

const MOST_IN_A_ROW = 4;

/** Children's own buttons stand in the order of their cards, so that they don't swap places between questions. */
function inSeatOrder({ question, players }) {
  const seats = players.map(({ name }) => name);
  const place = ({ id }) => (seats.includes(id) ? seats.indexOf(id) : seats.length);
  return [...(question?.answers ?? [])].sort((a, b) => place(a) - place(b));
}

export function showAnswers(view, scene) {
  const tray = byId("answers");
  const offered = inSeatOrder(view);
  const answers = scene.answers?.(view, offered) ?? offered;
  update(tray, answers.filter(Boolean).map((choice) => answerButton(choice, view)));
  const count = tray.children.length;
  const rows = count > MOST_IN_A_ROW ? 2 : 1;
  tray.dataset.rows = rows;
  tray.style.setProperty("--columns", Math.ceil(count / rows) || 1);
}
