// The commands: the most pressing stand in a row, and the rest are behind one button.
// Each keeps its place all game, and is greyed while it can't be used.

import { answerButton, button } from "./buttons.js";
import { openDialog } from "./dialogs.js";
import { byId, html, icon, update } from "./elements.js";

const IN_THE_ROW = ["help", "again", "oops", "wait"];
const MOST_OWN = 2; // so Oops and Wait are always in the row

const more = byId("more");

export function showCommands(view, scene) {
  const usable = (view.question ?? view.interrupts)?.commands.map((one) => one.id ?? one) ?? [];
  const command = (one) => answerButton({ ...one, disabled: !usable.includes(one.id) }, view);
  // A game's own take the first places, and leave a gap while it has no use for them.
  const own = scene.commands?.(view).slice(0, MOST_OWN) ?? [];
  const inRow = IN_THE_ROW.map((id, n) => own[n] ?? id);
  const row = inRow.map((wanted) => view.commands.filter(({ id }) => id === wanted).map(command)[0] ?? html("div"));
  const opener = button({ "data-action": "more", click: () => openDialog(more) }, icon("button-more"), "More");
  update(byId("commands"), view.commands.length ? [...row, opener] : []);
  update(more.firstElementChild, [
    button({ "data-action": "close" }, icon("button-no"), "Close"),
    ...view.commands.filter(({ id }) => !inRow.includes(id)).map(command),
  ]);
}
