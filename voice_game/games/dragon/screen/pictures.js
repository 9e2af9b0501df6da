// Pictures of what is asked and what has just happened, for children who can't read.

import { art, box, disc, picture, range, shape, svg } from "/static/draw.js";
import { tile } from "./tile.js";

const EDGES = { straight: "EW", bend: "SW", fork: "ESW" };
const HIDING_PLACES = ["leaf", "stone", "log"];

const dragonOf = ({ gentle }) => (gentle ? "dragon-gentle" : "dragon");
const smallTile = (edges, x, y, size) => svg("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }, tile(edges, -50, -50));

export function prizeOf(id, { places }) {
  const { holds } = places[id];
  return holds && `treasure-${holds}`;
}

/** Undefined where the answer's own drawing says enough. A rumble shows only while the host speaks of it. */
export function answerPicture(id, board) {
  if (HIDING_PLACES.includes(id)) {
    return picture(null, 100, art(`button-${id}`, 50, 54, 90), id === board.rumbling && art("rumbling", 72, 28, 54));
  }
  if (board.spaces?.[id]) return picture(null, 100, mark(board.spaces[id], 50, 50, 96));
  const place = Object.keys(board.goals ?? {}).find((one) => board.places[one].keeper === id);
  const prize = place && prizeOf(place, board);
  if (!prize) return undefined;
  return picture(null, 140, art(`button-${id}`, 48, 50, 96), disc(108, 66, 30, { fill: "#fff" }), art(prize, 108, 66, 52));
}

export const ROWS = { red: "#e8352e", yellow: "#ffe020", green: "#2fa84a", blue: "#2f7fe8", orange: "#ff9214", purple: "#8e44c9" };
export const COLUMNS = ["circle", "square", "triangle", "heart", "flower", "fish", "diamond"];

/** The coloured shape that names a space of the printed forest. */
export const mark = ([row, column], x, y, size) => art(`button-${COLUMNS[column]}`, x, y, size, { color: Object.values(ROWS)[row] });

/** What the last look found. */
export function outcome(board) {
  const { found } = board;
  if (!found) return board.tile && picture(`A ${board.tile} tile`, 100, tile(EDGES[board.tile], 0, 0));
  const footprint = found.face === "dragon";
  const thing = footprint ? art("footprint", 96, 50, 84, { color: "#7a3a12" }) : smallTile(EDGES[found.face], 96, 50, 80);
  return picture(`Under the ${found.under}: ${footprint ? "a footprint" : "a path"}`, 140, art(`button-${found.under}`, 30, 66, 60), thing);
}

/** Beside it: the tiles that crossing wins, and the step that a splash gives the dragon. */
const shortCut = (saves, board) => [
  art("button-bridge", -85, 0, 250, { "stroke-width": 2 }),
  art("button-yes", 78, -56, 46),
  range(saves).map((n) => smallTile("EW", 132 + n * (saves > 2 ? 34 : 48), -56, saves > 2 ? 36 : 50)),
  shape("M56 0H210", "none", { stroke: "#d9bd8c" }),
  art("splash", 82, 56, 60),
  art(dragonOf(board), 164, 56, 86),
];

const atHome = (place, board) => [
  art(`button-${place}`, -150, 36, 130),
  art(`button-${board.places[place].keeper}`, 0, 0, 210, { "stroke-width": 2.2 }),
  art(prizeOf(place, board), 150, 30, 110),
];

/** A keeper or a bridge, on a card in the middle of a forest of this size. */
export function closeUp(board, width, height) {
  const { guard, shortcut } = board;
  if (!guard && !shortcut) return null;
  const label = guard ? `The ${board.places[guard].keeper} has a key` : `A bridge that saves ${shortcut} steps`;
  return svg(
    "g",
    { transform: `translate(${width / 2} ${height / 2}) scale(${Math.min(1, width / 520)})`, role: "img", "aria-label": label },
    box(-230, -125, 460, 250, { rx: 28, fill: "#fffdf6", "stroke-width": 5 }),
    guard ? atHome(guard, board) : shortCut(shortcut, board),
  );
}
