// Pictures of what is asked and what has just happened, for children who can't read.

import { art, box, disc, picture, range, shape, svg } from "/static/draw.js";
import { tile } from "./tile.js";

const EDGES = { straight: "EW", bend: "SW", fork: "ESW" };
const HIDING_PLACES = ["leaf", "stone", "log"];
const GUARDS = { pond: "A goose", beehive: "A bee", windmill: "A parrot", campfire: "A bear", chest: "The lid" };

const dragonOf = ({ gentle }) => (gentle ? "dragon-gentle" : "dragon");
const smallTile = (edges, x, y, size) => svg("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }, tile(edges, -50, -50));

export function prizeOf(id, { places, golden }) {
  const { holds } = places[id];
  if (holds !== "key") return holds && `treasure-${holds}`;
  return id === golden ? "golden-key" : "plain-key";
}

/** A snore or a gust shows only at the pick that it was told for. After that it must be remembered. */
function hidingPlace(id, { snores = [], gust = [], twinkling }) {
  return [
    art(`button-${id}`, 50, 54, 90),
    id === twinkling && art("sparkles", 50, 50, 100),
    gust.includes(id) && art(gust.length === 2 ? "swapping" : "blowing", 24, 24, 46),
    snores.includes(id) && art("snoring", 72, 28, 54),
  ];
}

/** Undefined where the answer's own drawing says enough. */
export function answerPicture(id, board) {
  if (HIDING_PLACES.includes(id)) return picture(null, 100, hidingPlace(id, board));
  const prize = board.goals?.[id] && prizeOf(id, board);
  if (!prize) return undefined;
  return picture(null, 140, art(`button-${id}`, 48, 50, 96), disc(108, 66, 30, { fill: "#fff" }), art(prize, 108, 66, 52));
}

/** What the last answer led to. */
export function outcome(board) {
  const { found, crossed } = board;
  if (found) {
    const thing = found.face === "dragon" ? art(dragonOf(board), 92, 50, 96) : smallTile(EDGES[found.face], 96, 50, 80);
    const label = `Under the ${found.under}: ${found.face === "dragon" ? "the dragon" : "a path"}`;
    return picture(label, 140, art(`button-${found.under}`, 30, 66, 60), thing);
  }
  if (crossed) {
    const mark = { crossed: "button-yes", slipped: "splash", caught: "animal-frog" }[crossed.outcome];
    return picture(`The short cut: ${crossed.outcome}`, 140, art(`button-${crossed.way}`, 50, 50, 100), art(mark, 104, 60, 70));
  }
  return board.tile && picture(`A ${board.tile} tile`, 100, tile(EDGES[board.tile], 0, 0));
}

/** Beside it: the tiles that crossing wins, and the step that a splash gives the dragon. */
function shortCut({ way, saves }, board) {
  return [
    art(`button-${way}`, -85, 0, 250, { "stroke-width": 2 }),
    art("button-yes", 78, -56, 46),
    range(saves).map((n) => smallTile("EW", 132 + n * (saves > 2 ? 34 : 48), -56, saves > 2 ? 36 : 50)),
    shape("M56 0H210", "none", { stroke: "#d9bd8c" }),
    art("splash", 82, 56, 60),
    art(dragonOf(board), 164, 56, 86),
  ];
}

function guarded(place, board) {
  const key = place !== "chest";
  return [
    key && art(`button-${place}`, -150, 36, 130),
    art(`guard-${place}`, 0, 0, 210, { "stroke-width": 2.2 }),
    key && art(prizeOf(place, board), 150, 30, 110),
  ];
}

/** A guard or a short cut, on a card in the middle of the forest. */
export function closeUp(board, x, y) {
  const { guard, shortcut } = board;
  if (!guard && !shortcut) return null;
  const label = guard ? `${GUARDS[guard]} guards the ${guard}` : `A short cut that saves ${shortcut.saves}`;
  return svg(
    "g",
    { transform: `translate(${x} ${y})`, role: "img", "aria-label": label },
    box(-230, -125, 460, 250, { rx: 28, fill: "#fffdf6", "stroke-width": 5 }),
    guard ? guarded(guard, board) : shortCut(shortcut, board),
  );
}
