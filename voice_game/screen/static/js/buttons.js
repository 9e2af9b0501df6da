// A big button with a picture, for any answer or command.

import { answerDrawing } from "./drawings.js";
import { art, html, icon, picture } from "./elements.js";
import { answer } from "./touch.js";

function pictureOf(id, view) {
  const about = id === "yes" && view.question?.about;
  if (about) return picture(null, 160, art(answerDrawing(about), 50, 50, 100), art("button-yes", 130, 66, 60));
  return icon(answerDrawing(id));
}

export const button = (attributes, drawing, label) =>
  html("button", { type: "button", ...attributes }, drawing, html("span", {}, label));

export function answerButton({ id, label, picture: own, faint, press }, view) {
  const does = press ? { "data-action": id, click: press } : { "data-answer": id, click: (click) => answer(id, click) };
  return button({ ...does, "data-colour": id, class: faint ? "faint" : undefined }, own ?? pictureOf(id, view), label);
}
