// The forest on paper, the dragon's trail, and the pieces to put on them. `pieces.py` calls them by these names.
// The sheets are the same for every level: a smaller forest leaves some rows and columns empty.

import { art, box, disc, range, shape, svg } from "/static/draw.js";
import { COLUMNS, mark, ROWS } from "./pictures.js";
import { tile } from "./tile.js";

const SPACE = 96;
const [LEFT, TOP] = [164, 62];
const [WIDE, HIGH] = [COLUMNS.length * SPACE, Object.keys(ROWS).length * SPACE];
// Each is drawn with its arrow pointing up.
const TILES = { NS: 12, NE: 14, NEW: 20 };
const STOPS = [
  ["mountain", 120, 110], ["tall tree", 370, 110], ["toadstools", 620, 110], ["waterfall", 860, 170],
  ["muddy puddle", 640, 330, "puddle"], ["big hill", 380, 330, "hill"], ["golden gate", 130, 400, "gate"],
];
const CHEST = [300, 580];

const piece = (name) => art(name, 50, 50, 84);
const caption = (text, x, y) => svg("text", { x, y }, text);

function forest() {
  const spaces = Object.entries(ROWS).map(([colour, fill], row) => [
    COLUMNS.map((_, column) => {
      const [x, y] = [LEFT + SPACE * column, TOP + SPACE * row];
      return [
        box(x, y, SPACE, SPACE, { fill, "fill-opacity": 0.14, stroke: "#4f8f46", "stroke-width": 2, class: "space" }),
        mark([row, column], x + SPACE / 2, y + SPACE / 2, 62),
      ];
    }),
    // For a child who can't tell these colours apart, someone can read their names.
    caption(colour, LEFT - 34, TOP + SPACE * row + 53),
  ]);
  const along = (side, at) => range(3).map((n) => art(`side-${side}`, ...at((2 * n + 1) / 6)));
  const band = (x, y, width, height, fill) => box(x, y, width, height, { rx: 20, fill, stroke: "none" });
  return [
    band(LEFT, 0, WIDE, TOP - 3, "#fff4c2"),
    band(LEFT, TOP + HIGH + 3, WIDE, 58, "#d8eefc"),
    band(2, TOP, 100, HIGH, "#fde6f1"),
    band(LEFT + WIDE + 18, TOP, 104, HIGH, "#ebe7f2"),
    spaces,
    art("start-flag", LEFT + 18, TOP + 20, 34),
    along("sun", (share) => [LEFT + share * WIDE, 30, 58]),
    along("boat", (share) => [LEFT + share * WIDE, TOP + HIGH + 32, 56]),
    along("rainbow", (share) => [52, TOP + share * HIGH, 92]),
    along("castle", (share) => [LEFT + WIDE + 70, TOP + share * HIGH, 92]),
  ];
}

function trail() {
  const way = [...STOPS.map(([, x, y]) => [x, y]), CHEST];
  return [
    shape(`M${way.join("L")}`, "none", { stroke: "#f1e2bd", "stroke-width": 56 }),
    STOPS.map(([name, x, y, id = name.replace(" ", "_")]) => [
      disc(x, y, 76, { fill: "#fffaf0", class: "stone" }),
      art(`stop-${id}`, x, y - 2, 112, { "stroke-width": 2.2 }),
      caption(name, x, y + 96),
    ]),
    art("button-chest", ...CHEST, 170, { "stroke-width": 2 }),
    caption("the treasure", CHEST[0], CHEST[1] + 90),
    shape("M500 560C500 420 760 420 760 560", "none", { stroke: "#b5713c", "stroke-width": 12 }),
    shape("M470 550H790L760 670H500z", "#f3d19a"),
    shape("M480 590H780M490 630H770M550 550l8 120M630 550v120M710 550l-8 120", "none", { stroke: "#d9a05b" }),
    caption("our basket", 630, 692),
    disc(900, 590, 78, { fill: "#fff" }),
    disc(900, 590, 54, { fill: "#eef6ff", stroke: "#9ccdf7" }),
    art("treasure-sweet", 900, 590, 70, { opacity: 0.3 }),
    caption("the dragon's plate", 900, 692),
  ];
}

const arrow = () => art("arrow", 50, 26, 40);
const molehill = () => [art("button-lay_for_me", 50, 68, 60), arrow()];

export function sheets({ board }) {
  const keepers = Object.values(board.places).map(({ keeper }) => `button-${keeper}`);
  const others = ["cave", "dragon", "dragon-gentle", "treasure-sweet", ...range(3).map(() => "treasure-key")];
  const tiles = Object.entries(TILES).flatMap(([edges, count]) => range(count).map(() => [tile(edges, 0, 0), arrow()]));
  return [
    { title: "The forest", note: "With the setting pieces, the host says where everything goes.", drawing: forest() },
    { title: "The dragon's trail", note: "Lay it beside the forest. The host says where his cave goes.", drawing: trail() },
    {
      title: "Pieces for the forest",
      note: "Cut them out, and sort the paths into straight, bendy and forked.",
      size: SPACE,
      pieces: [...[...keepers, ...others].map(piece), ...range(3).map(molehill), ...tiles],
    },
  ];
}
