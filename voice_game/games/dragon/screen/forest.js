// The dragon race's board: the forest, its places, the path so far and the spaces where a tile may go.

import { art, box, disc, part, range, redraw, shape, svg } from "/static/draw.js";
import { chosenPlacement, followLaying, legalSpaces, pickSpace } from "./laying.js";
import { tile } from "./tile.js";
import { TRAIL_HEIGHT, trail } from "./trail.js";

const SPACE = 100;
const MARGIN = 14;
const FAR = 3000;
const UNDERGROWTH = ["pine", "tuft", "oak", "pine", "toadstool", "tuft", "pine"];

const corner = ({ row, column }) => [column * SPACE, row * SPACE];
const at = (row, column) => (thing) => thing.row === row && thing.column === column;
const grid = (rows, columns) => range(rows).flatMap((row) => range(columns).map((column) => [row, column]));

/** Sky, and trees all round the board, to fill any shape of screen. */
function surroundings({ rows, columns }) {
  const beyond = 6;
  const tree = (n, x, y, scale) => part(n % 3 ? "pine" : "oak", x, y, scale, { "stroke-width": 2.2 });
  const outside = grid(rows + beyond, columns + 2 * beyond)
    .map(([row, column]) => [row, column - beyond])
    .filter(([row, column]) => row >= rows || column < 0 || column >= columns);
  return [
    box(-FAR, -FAR, 3 * FAR, FAR, { fill: "#cdecf7", stroke: "none" }),
    [[90, -240], [380, -170], [640, -280], [-200, -150], [900, -160]].map(([x, y]) =>
      part("cloud", x, y, 1.1, { fill: "#fff", stroke: "none" }),
    ),
    shape(`M-900-84${"q75-44 150 0".repeat(18)}V0H-900z`, "#b5df9a", { stroke: "none" }),
    box(-FAR, -70, 3 * FAR, FAR, { fill: "#7dc069", stroke: "none" }),
    outside.map(([row, column]) => {
      const n = Math.abs(row * 5 + column * 7);
      const away = column < 0 ? -22 : column >= columns ? 22 : 0;
      return tree(n, column * SPACE + 50 + away + (n % 3) * 5, row * SPACE + (row < rows ? 36 : 76) + (n % 4) * 5, 1.1);
    }),
    box(-8, -8, columns * SPACE + 16, rows * SPACE + 16, { rx: 18, fill: "#3f7f4a" }),
  ];
}

function ground({ rows, columns, places }) {
  return grid(rows, columns).map(([row, column]) => {
    const [x, y] = corner({ row, column });
    const clearing = row + column === 0 || Object.values(places).some(at(row, column));
    const n = row * 3 + column * 5 + row * column;
    return [
      box(x + 2, y + 2, 96, 96, { rx: 10, stroke: "none", fill: clearing ? "#e4f3bd" : (row + column) % 2 ? "#67b062" : "#5fa85d" }),
      !clearing && part(UNDERGROWTH[n % UNDERGROWTH.length], x + 42 + (n % 3) * 8, y + 52, 0.66, { class: "undergrowth" }),
    ];
  });
}

function place(id, { row, column, holds }, tiles) {
  const [x, y] = corner({ row, column });
  const reached = tiles.some(at(row, column));
  return svg(
    "g",
    { role: "img", "aria-label": holds ? `The ${id}, with a ${holds}` : `The ${id}`, "data-place": id },
    // Once the path runs through it, it steps aside.
    reached ? art(`button-${id}`, x + 76, y + 24, 46) : art(`button-${id}`, x + 48, y + 52, 88),
    holds && [disc(x + 80, y + 20, 22, { fill: "#fff" }), art(`treasure-${holds}`, x + 80, y + 20, 38, { "stroke-width": 5 })],
  );
}

function spaceButton(space) {
  const pick = () => pickSpace(space);
  const [x, y] = corner(space);
  return svg(
    "g",
    {
      role: "button",
      tabindex: 0,
      "aria-label": `Put the tile in row ${space.row + 1}, column ${space.column + 1}`,
      "data-space": `${space.row},${space.column}`,
      click: pick,
      keydown: ({ key }) => ["Enter", " "].includes(key) && pick(),
    },
    box(x, y, SPACE, SPACE, { rx: 12, class: "choice" }),
    part("hand", x + 76, y + 74, 0.5, { fill: "#fff", "stroke-width": 5 }),
  );
}

function offeredPlace(id, space) {
  const [x, y] = corner(space);
  return disc(x + 50, y + 50, 54, { class: "choice goal", "data-choice": id });
}

export function forest(scene) {
  const [land, path, held, landmarks, goals, spaces] = range(6).map(() => svg("g"));
  const dragon = trail();
  land.setAttribute("aria-hidden", "true");
  scene.replaceChildren(land, dragon.element, path, held, landmarks, goals, spaces);

  return ({ board, question }) => {
    followLaying(board, question);
    const { rows, columns, tiles, places } = board;
    const [width, height] = [columns * SPACE, rows * SPACE + TRAIL_HEIGHT];
    scene.setAttribute("viewBox", `${-MARGIN} ${-TRAIL_HEIGHT} ${width + 2 * MARGIN} ${height + MARGIN}`);
    redraw(land, [rows, columns, Object.values(places).map(corner)], () => [surroundings(board), ground(board)]);
    dragon.show(board, width);
    redraw(path, tiles, () => tiles.map((laid) => tile(laid.edges, ...corner(laid), { class: "laid" })));
    const chosen = chosenPlacement();
    redraw(held, chosen, () => chosen && tile(chosen.edges, ...corner(chosen), { class: "held" }));
    const covered = chosen ? [...tiles, chosen] : tiles;
    redraw(landmarks, [places, covered], () => [
      covered.length ? art("start-flag", 24, 24, 46) : art("start-flag", 50, 50, 80),
      Object.entries(places).map(([id, facts]) => place(id, facts, covered)),
    ]);
    const offered = (question?.answers ?? []).map(({ id }) => id).filter((id) => id in places);
    redraw(goals, [offered, places], () => offered.map((id) => offeredPlace(id, places[id])));
    redraw(spaces, legalSpaces(), () => legalSpaces().map(spaceButton));
  };
}
