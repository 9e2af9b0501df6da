// Lays out a game's sheets.

import { box, html, svg } from "./table/draw.js";
import { useDrawingsOf } from "./table/js/drawings.js";

const [WIDTH, HEIGHT] = [1000, 700];
const { game, view } = document.querySelector("[data-view]").dataset;

/** In rows, with one cut between neighbours. Each piece is drawn in a square of 100. */
function cutOuts(pieces, size) {
  const [columns, rows] = [WIDTH, HEIGHT].map((length) => Math.floor((length - 2) / size));
  const square = (piece, n) =>
    svg(
      "g",
      { transform: `translate(${1 + (n % columns) * size} ${1 + Math.floor(n / columns) * size})` },
      svg("g", { transform: `scale(${size / 100})` }, piece),
      box(0, 0, size, size, { class: "cut" }),
    );
  const each = columns * rows;
  return Array.from({ length: Math.ceil(pieces.length / each) }, (_, page) => pieces.slice(page * each, (page + 1) * each).map(square));
}

const pages = ({ title, note, drawing, pieces, size = 100 }) =>
  (pieces ? cutOuts(pieces, size) : [drawing]).map((content) =>
    html("section", {}, html("h2", {}, title), html("p", {}, note), svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title }, content)));

document.getElementById("print").addEventListener("click", () => print());
useDrawingsOf(game);
import(`./games/${game}/sheets.js`)
  .then(({ sheets }) => document.getElementById("sheets").append(...sheets(JSON.parse(view)).flatMap(pages)))
  .catch((error) => {
    document.getElementById("sheets").append(html("p", { role: "alert" }, "This game's sheets can't be drawn. Install the game again."));
    throw error;
  });
