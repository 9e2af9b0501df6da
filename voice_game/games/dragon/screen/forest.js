// The dragon race's board: the forest, its places, the path so far and the spaces where a tile may go.

import { art, box, disc, part, range, redraw, shape, svg } from "/static/draw.js";
import { heldTile, legalSpaces } from "./laying.js";
import { closeUp, prizeOf } from "./pictures.js";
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

function place(id, board, tiles) {
  const { row, column, keeper, holds } = board.places[id];
  const [x, y] = corner({ row, column });
  const reached = tiles.some(at(row, column));
  return svg(
    "g",
    { role: "img", "aria-label": holds ? `The ${keeper}, with the ${holds}` : `The ${keeper}`, "data-place": id },
    // Once the path runs through it, it steps aside.
    reached ? art(`button-${keeper}`, x + 76, y + 24, 46) : art(`button-${keeper}`, x + 46, y + 54, 84),
    holds && [disc(x + 80, y + 80, 20, { fill: "#fff" }), art(prizeOf(id, board), x + 80, y + 80, 35, { "stroke-width": 5 })],
  );
}

function spaceButton(space) {
  const [x, y] = corner(space);
  return svg(
    "g",
    {
      role: "button",
      tabindex: 0,
      "aria-label": `Put the tile in row ${space.row + 1}, column ${space.column + 1}`,
      "data-space": `${space.row},${space.column}`,
      "data-choice": space.hold,
      keydown: ({ key, target }) => ["Enter", " "].includes(key) && target.dispatchEvent(new MouseEvent("click", { bubbles: true })),
    },
    box(x, y, SPACE, SPACE, { rx: 12, class: "choice" }),
    part("hand", x + 76, y + 74, 0.5, { fill: "#fff", "stroke-width": 5 }),
  );
}

/** A ring round each place on offer, with its steps; or else round the one that the team heads for. */
function rings({ places, goals, goal }) {
  const ring = (id, attributes) => disc(corner(places[id])[0] + 50, corner(places[id])[1] + 50, 54, attributes);
  if (!goals) return goal && ring(goal, { class: "heading", role: "img", "aria-label": `Heading for the ${places[goal].keeper}` });
  return Object.entries(goals).map(([id, steps]) => {
    const [x, y] = corner(places[id]);
    return [
      ring(id, { class: "choice goal", "data-choice": places[id].keeper }),
      disc(x + 14, y + 84, 24, { fill: "#fff" }),
      svg("text", { x: x + 14, y: y + 96, class: "steps" }, `${steps}`),
    ];
  });
}

const pets = ({ pets: own = [], rows }) =>
  own.map((pet, n) => art(`animal-${pet}`, 16 + 44 * n, rows * SPACE - 10, 48, { class: "pet" }));

export function forest(scene) {
  const [land, path, held, landmarks, goals, friends, spaces, event] = range(8).map(() => svg("g"));
  const dragon = trail();
  land.setAttribute("aria-hidden", "true");
  scene.replaceChildren(land, dragon.element, path, held, landmarks, goals, friends, spaces, event);

  return ({ board, question }) => {
    const { rows, columns, tiles, places } = board;
    const [width, height] = [columns * SPACE, rows * SPACE + TRAIL_HEIGHT];
    scene.setAttribute("viewBox", `${-MARGIN} ${-TRAIL_HEIGHT} ${width + 2 * MARGIN} ${height + MARGIN}`);
    redraw(land, [rows, columns, Object.values(places).map(corner)], () => [surroundings(board), ground(board)]);
    dragon.show(board, width);
    redraw(path, tiles, () => tiles.map((laid) => tile(laid.edges, ...corner(laid), { class: "laid" })));
    const chosen = heldTile(board);
    redraw(held, chosen, () => chosen && tile(chosen.edges, ...corner(chosen), { class: "held" }));
    const covered = chosen ? [...tiles, chosen] : tiles;
    redraw(landmarks, [places, covered], () => [
      covered.length ? art("start-flag", 24, 24, 46) : art("start-flag", 50, 50, 80),
      Object.keys(places).map((id) => place(id, board, covered)),
    ]);
    redraw(goals, [board.goals, board.goal, places], () => rings(board));
    redraw(friends, [board.pets, rows], () => pets(board));
    redraw(event, [board.guard, board.shortcut, rows, columns], () => closeUp(board, width, rows * SPACE));
    const legal = question?.topic === "lay" ? legalSpaces(board) : [];
    redraw(spaces, legal, () => legal.map(spaceButton));
  };
}
