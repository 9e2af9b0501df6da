// The commands: the most pressing stand in a row, and the rest are behind one button.
// Each keeps its place all game, and is greyed while it can't be used.

import { answerButton, button } from "./buttons.js";
import { openDialog } from "./dialogs.js";
import { byId, icon, update } from "./elements.js";

const IN_THE_ROW = ["again", "help", "oops", "wait"];

const more = byId("more");

export function showCommands(view, scene) {
  const usable = view.question?.commands.map(({ id }) => id) ?? [];
  const command = (one) => answerButton({ ...one, disabled: !usable.includes(one.id) }, view);
  const named = (ids) => ids.flatMap((wanted) => view.commands.filter(({ id }) => id === wanted));
  // A game's own take the first places, so that the others stay where they are.
  const own = named(scene.commands?.(view) ?? []);
  const inRow = named(IN_THE_ROW).map((one, n) => own[n] ?? one);
  const opener = button({ "data-action": "more", click: () => openDialog(more) }, icon("button-more"), "More");
  update(byId("commands"), inRow.length ? [...inRow.map(command), opener] : []);
  update(more.firstElementChild, [
    ...view.commands.filter((one) => !inRow.includes(one)).map(command),
    button({ "data-action": "close" }, icon("button-no"), "Close"),
  ]);
}
