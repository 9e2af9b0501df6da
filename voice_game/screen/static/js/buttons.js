// A big button with a picture, for any answer or command.

import { art, byId, html, icon, picture } from "./draw.js";
import { answer } from "./touch.js";

const drawingOf = (id) =>
  ["button", "player", "place", "room"].map((kind) => `${kind}-${id}`).find(byId) ?? "button-other";

function pictureOf(id, view) {
  const room = view.board?.rooms?.[id];
  if (room) {
    return picture(null, 160, art(`room-${id}`, 50, 50, 100), art(`animal-${room.key}`, 130, 66, 60));
  }
  const about = id === "yes" && view.question?.about;
  if (about) return picture(null, 160, art(drawingOf(about), 50, 50, 100), art("button-yes", 130, 66, 60));
  return icon(drawingOf(id));
}

export const button = (attributes, drawing, label) =>
  html("button", { type: "button", ...attributes }, drawing, html("span", {}, label));

export const answerButton = ({ id, label }, view, drawing = pictureOf(id, view)) =>
  button({ "data-answer": id, "data-colour": id, click: (click) => answer(id, click) }, drawing, label);
