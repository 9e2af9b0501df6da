// The forest on paper, the dragon's trail, and the tiles and pieces to lay on them.

import { art, box, disc, part, range, shape, svg } from "/static/draw.js";
import { tile } from "./tile.js";

const TILES = { NS: 8, NE: 12, NES: 15 }; // a few more than the game's pile has
const UNDERGROWTH = ["pine", "tuft", "oak", "toadstool", "tuft"];

const piece = (name) => art(name, 50, 50, 84);

function forest({ rows, columns, places: { chest } }, size) {
  const spaces = range(rows * columns).map((n) => {
    const [row, column] = [Math.floor(n / columns), n % columns];
    const [x, y] = [100 * column, 100 * row];
    const landmark = n === 0 ? "start-flag" : row === chest.row && column === chest.column && "button-chest";
    return [
      box(x, y, 100, 100, { fill: landmark ? "#fff3c4" : (row + column) % 2 ? "#eef8e2" : "#fff", stroke: "#4f8f46", "stroke-width": 2 }),
      landmark ? art(landmark, x + 50, y + 50, 80) : part(UNDERGROWTH[(row * 3 + column) % 5], x + 50, y + 54, 0.5, { opacity: 0.45 }),
    ];
  });
  const transform = `translate(${(1000 - columns * size) / 2} ${(700 - rows * size) / 2}) scale(${size / 100})`;
  return svg("g", { transform }, spaces);
}

function trail() {
  const stops = [[130, 130], [380, 120], [630, 130], [850, 230], [640, 350], [390, 360], [180, 500]];
  const [cave, ...stones] = stops;
  return [
    shape(`M${stops.join("L")}L400 590H560`, "none", { stroke: "#f1e2bd", "stroke-width": 60 }),
    art("cave", ...cave, 210),
    stones.map(([x, y]) => [disc(x, y, 66, { fill: "#fffaf0", class: "stone" }), art("footprint", x, y, 80, { color: "#cdbfa8" })]),
    art("button-chest", 560, 570, 200),
    range(3).map((n) => [
      disc(760 + 85 * n - 25 * (n % 2), 620 - 105 * (n % 2), 54, { fill: "#fff", stroke: "#d9a02c" }),
      art("treasure-key", 760 + 85 * n - 25 * (n % 2), 620 - 105 * (n % 2), 70, { opacity: 0.2 }),
    ]),
  ];
}

export function sheets({ board }) {
  const size = Math.min(116, Math.floor(696 / board.rows), Math.floor(996 / board.columns));
  const places = Object.keys(board.places).filter((place) => place !== "chest");
  const pieces = [
    ...places.map((place) => `button-${place}`),
    ...["dragon", "dragon-gentle", "treasure-sweet", "treasure-key", "treasure-key", "treasure-key"],
    ...(board.places.treehouse ? ["treasure-boots"] : []),
  ];
  const tiles = Object.entries(TILES).flatMap(([edges, count]) => range(count).map(() => tile(edges, 0, 0)));
  return [
    {
      title: "The forest",
      note: "Lay a tile of your own for each that you hear, and put a place where your path reaches it.",
      drawing: forest(board, size),
    },
    { title: "The dragon's trail", note: "Move the dragon one stone for each step. Keep your keys on the rings.", drawing: trail() },
    { title: "Pieces for the forest", note: "Turn a tile any way that you like.", size, pieces: [...pieces.map(piece), ...tiles] },
  ];
}
