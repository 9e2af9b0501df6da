// The commands: the most pressing stand in a row, and the rest are behind one button.

import { answerButton, button } from "./buttons.js";
import { byId, icon, redraw } from "./elements.js";

const MOST_PRESSING = ["ready", "again", "oops", "help", "wait", "stop"];
const PLACES_IN_ROW = 5;

const row = byId("commands");
const more = byId("more");
more.addEventListener("click", () => more.close());

function layOut(view, scene) {
  const answers = view.question.answers.map(({ id }) => id);
  const commands = view.question.commands.filter(({ id }) => !answers.includes(id));
  const wanted = [...new Set([...(scene.commands?.(view) ?? []), ...MOST_PRESSING])];
  const pressing = wanted.flatMap((one) => commands.filter(({ id }) => id === one));
  const inRow = commands.length > PLACES_IN_ROW ? pressing.slice(0, PLACES_IN_ROW - 1) : commands;
  const rest = commands.filter((command) => !inRow.includes(command));
  redraw(row, [view.game, inRow, rest], () => [
    inRow.map((command) => answerButton(command, view)),
    rest.length > 0 && button({ "data-action": "more", click: () => more.showModal() }, icon("button-more"), "More"),
  ]);
  redraw(more.firstElementChild, [view.game, rest], () => [
    rest.map((command) => answerButton(command, view)),
    button({ "data-action": "close" }, icon("button-no"), "Close"),
  ]);
  if (rest.length === 0) more.close();
}

export function showCommands(view, scene) {
  // They stay in place between questions, so that the row doesn't blink.
  if (view.question) layOut(view, scene);
  for (const command of [...row.children, ...more.querySelectorAll("[data-answer]")]) {
    command.disabled = !view.question;
  }
}
