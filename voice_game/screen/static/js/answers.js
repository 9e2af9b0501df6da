// The tray of answers to the present question.

import { answerButton } from "./buttons.js";
import { byId, html, update } from "./elements.js";

const MOST_IN_A_ROW = 4;
const SHORT_LABEL = 7; // letters

/** The buttons that have a place even while they are not on offer: those that the game names, or each child's. */
function placesOf({ question, players }, ids) {
  if (question?.places.length) return question.places;
  const seats = players.map(({ name }) => name);
  return ids.length > 1 && seats.some((seat) => ids.includes(seat)) ? seats : [];
}

export function showAnswers(view, scene) {
  const tray = byId("answers");
  const offered = view.question?.answers ?? [];
  const answers = (scene.answers?.(view, offered) ?? offered).filter(Boolean);
  const ids = answers.map(({ id }) => id);
  // A challenge is judged only once it has been set.
  const early = view.question?.challenge && !view.listening;
  const buttons = [...new Set([...placesOf(view, ids), ...ids])].map((id) => {
    const choice = answers[ids.indexOf(id)];
    return choice ? answerButton({ disabled: early, ...choice }, view, answers) : html("div");
  });
  update(tray, buttons);
  tray.className = buttons.length === 5 && answers.every(({ label }) => label.length <= SHORT_LABEL) ? "five" : "";
  const rows = buttons.length > MOST_IN_A_ROW ? 2 : 1;
  tray.dataset.rows = rows;
  tray.style.setProperty("--columns", Math.ceil(buttons.length / rows) || 1);
}
