// A big button with a picture, for any answer or command.

import { answerDrawing } from "./drawings.js";
import { art, html, picture, svg } from "./elements.js";
import { counted, crowd } from "./people.js";
import { answer } from "./touch.js";

const isNumber = (id) => /^\d+$/.test(id);

/** What an answer means, in a square of 100. */
export function drawingOf(id, { question, players }) {
  if (isNumber(id)) return counted(Number(id), question?.topic);
  if (id === "team" && players.length) return crowd(players);
  return art(answerDrawing(id), 50, 50, 100);
}

/** A yes shows what it would mean, and as that answer's own button does if it has one. */
function pictureOf(id, view, others) {
  const about = id === "yes" && view.question?.about;
  if (!about) return picture(null, 100, drawingOf(id, view));
  const own = others.find((other) => other.id === about)?.picture;
  const meant = own ? svg("svg", { width: 100, height: 100 }, own.cloneNode(true)) : drawingOf(about, view);
  return picture(null, 160, meant, art("button-yes", 130, 66, 60));
}

export const button = (attributes, drawing, label) =>
  html("button", { type: "button", ...attributes }, drawing, html("span", {}, label));

export function answerButton({ id, label, picture: own, faint, disabled, press }, view, others = []) {
  const does = press ? { "data-action": id, click: press } : { "data-answer": id, click: (click) => answer(id, click) };
  const looks = { "data-colour": id, class: faint ? "faint" : undefined, disabled: disabled ? "" : undefined };
  const digits = isNumber(id) && view.question?.topic === "count"; // many a child who can't read knows those
  return button({ ...does, ...looks }, own ?? pictureOf(id, view, others), digits ? id : label);
}
