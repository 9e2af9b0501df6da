// The tray of answers to the present question.

import { answerButton, button } from "./buttons.js";
import { byId, icon, art, picture, redraw } from "./draw.js";
import { chosenPlacement, turnTile, waysToTurn } from "./laying.js";
import { tile } from "./tile.js";

const MOST_IN_A_ROW = 4;

function layingButtons(placement, view) {
  const drawing = picture(null, 120, tile(placement.edges, 0, 0), art("button-yes", 94, 72, 52));
  return [
    waysToTurn() > 1 && button({ "data-action": "turn", click: turnTile }, icon("button-turn"), "Turn"),
    answerButton({ id: placement.id, label: "Lay it" }, view, drawing),
  ];
}

/** Children's own buttons stand in the order of their cards, so that they don't swap places from key to key. */
function inSeatOrder({ question, players }) {
  const seats = players.map(({ name }) => name);
  const place = ({ id }) => (seats.includes(id) ? seats.indexOf(id) : seats.length);
  return [...(question?.answers ?? [])].sort((a, b) => place(a) - place(b));
}

export function showAnswers(view) {
  const tray = byId("answers");
  const answers = inSeatOrder(view);
  const placement = chosenPlacement();
  const wasTurning = document.activeElement?.dataset.action === "turn";
  redraw(tray, [answers, placement, view.question?.about], () => [
    answers.map((choice) => answerButton(choice, view)),
    placement && layingButtons(placement, view),
  ]);
  if (wasTurning) tray.querySelector("[data-action=turn]")?.focus();
  const owner = view.board?.offer?.player;
  for (const { name } of view.players) {
    // Another child's button claims their last key, late. It must not look like the way to pull this one.
    tray.querySelector(`[data-answer=${name}]`)?.classList.toggle("late", Boolean(owner) && owner !== name);
  }
  const count = tray.children.length;
  const rows = count > MOST_IN_A_ROW ? 2 : 1;
  tray.dataset.rows = rows;
  tray.style.setProperty("--columns", Math.ceil(count / rows) || 1);
}
