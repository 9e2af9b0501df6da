// The lobby, where each game has a corner, and the meadow, for a game that draws no board.

import { GAMES, answerDrawing, playerDrawing, useDrawingsOf } from "./drawings.js";
import { art, box, disc, part, range, redraw, shape, svg } from "./elements.js";
import { members } from "./people.js";
import { countryside } from "./scenery.js";
import { dropScene, sceneOf } from "./scenes.js";

const CORNER_WIDTH = 500;
const GROUND = 500;
const FLAGS = ["#f0483e", "#ffd930", "#4a9bf0", "#4cbb58", "#ff8fc7"];

const tent = (game) => [
  box(90, 350, 320, 190, { fill: "#fffaf0" }),
  [90, 218, 346].map((x) => box(x, 350, 64, 190, { fill: "#ef5a4c" })),
  shape("M250 190v-50l50 15-50 15", "#4a9bf0"),
  shape(`M60 350Q200 280 250 190Q300 280 440 350${"q-38 44-76 0".repeat(5)}z`, "#ffd930"),
  disc(250, 458, 68, { fill: "#fffaf0" }),
  art(answerDrawing(game), 250, 458, 100),
];

function corner(game) {
  useDrawingsOf(game);
  try {
    const { drawing = tent(game), label = game } = sceneOf(game).lobby?.() ?? {};
    return svg("g", { role: "img", "aria-label": label, "data-choice": game }, drawing);
  } catch (error) {
    dropScene(game, error);
    return corner(game);
  }
}

/** Two corners fill the picture. More of them shrink, and stay on the ground. */
function corners(games) {
  const scale = Math.min(1, 2 / games.length);
  return games.map((game, n) => {
    const x = 500 + (n - games.length / 2) * CORNER_WIDTH * scale;
    return svg("g", { transform: `translate(${x} ${GROUND * (1 - scale)}) scale(${scale})` }, corner(game));
  });
}

function bunting() {
  const sag = (x) => 84 - (x - 500) ** 2 / 4500;
  const flags = range(26).map((n) => {
    const x = -200 + n * 54;
    return shape(`M${x} ${sag(x)}L${x + 42} ${sag(x + 42)}L${x + 21} ${sag(x + 21) + 46}z`, FLAGS[n % FLAGS.length]);
  });
  return [shape(`M-1500 ${sag(-1500)}Q500 ${2 * sag(500) - sag(-1500)} 2500 ${sag(2500)}`, "none"), flags];
}

function team({ players, turn }) {
  return players.map((player, n) => {
    const x = 500 + (n - (players.length - 1) / 2) * 195;
    return [
      svg("g", { class: player.name === turn ? "hopping" : undefined }, art(playerDrawing(player.name), x, 612, 120)),
      svg("g", { transform: `translate(${x - 90} 672)` }, members(player, 180)),
    ];
  });
}

function outdoors(frame, sunX, gamesIn) {
  const [games, children] = [svg("g"), svg("g")];
  const sky = svg("g", { "aria-hidden": "true" }, part("sun", sunX, 220, 1.5, { "stroke-width": 2.2 }), bunting());
  frame.replaceChildren(countryside(GROUND), sky, games, children);
  return (view) => {
    // A scene that arrives late brings its corner.
    const drawn = gamesIn(view).map((game) => Boolean(sceneOf(game).lobby));
    redraw(games, drawn, () => corners(gamesIn(view)));
    useDrawingsOf(view.game);
    redraw(children, [view.players, view.turn], () => team(view));
  };
}

export const lobby = (frame) => outdoors(frame, 880, () => GAMES.filter((game) => game !== "adventure"));

export const meadow = (frame) => outdoors(frame, 800, ({ game }) => [game]);
