// A big button with a picture, for any answer or command.

import { answerDrawing } from "./drawings.js";
import { art, html, picture } from "./elements.js";
import { counted, crowd } from "./people.js";
import { answer } from "./touch.js";

const isNumber = (id) => /^\d+$/.test(id);

/** What an answer means, in a square of 100. */
export function drawingOf(id, { question, players }) {
  if (isNumber(id)) return counted(Number(id), question?.topic);
  if (id === "team" && players.length) return crowd(players);
  return art(answerDrawing(id), 50, 50, 100);
}

function pictureOf(id, view) {
  const about = id === "yes" && view.question?.about;
  if (about) return picture(null, 160, drawingOf(about, view), art("button-yes", 130, 66, 60));
  return picture(null, 100, drawingOf(id, view));
}

export const button = (attributes, drawing, label) =>
  html("button", { type: "button", ...attributes }, drawing, html("span", {}, label));

export function answerButton({ id, label, picture: own, faint, disabled, press }, view) {
  const does = press ? { "data-action": id, click: press } : { "data-answer": id, click: (click) => answer(id, click) };
  const looks = { "data-colour": id, class: faint ? "faint" : undefined, disabled: disabled ? "" : undefined };
  // Many a child who can't read knows the digits.
  return button({ ...does, ...looks }, own ?? pictureOf(id, view), isNumber(id) ? id : label);
}
