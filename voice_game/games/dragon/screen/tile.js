// One path tile, 100 wide. `edges` names its openings, such as "NES".

import { box, part, shape, svg } from "/static/draw.js";

const ENDS = { N: "50 2", E: "98 50", S: "50 98", W: "2 50" };

export function tile(edges, x, y, attributes = {}) {
  const ends = [...edges].map((edge) => ENDS[edge]);
  const way = ends.flatMap((from, n) => ends.slice(n + 1).map((to) => `M${from}Q50 50 ${to}`)).join("");
  const stroke = (colour, width, more) =>
    shape(way, "none", { stroke: colour, "stroke-width": width, "stroke-linecap": "butt", ...more });
  const [flowerX, flowerY] = [edges.includes("W") ? 84 : 16, edges.includes("N") ? 84 : 16];
  return svg(
    "g",
    { transform: `translate(${x} ${y})`, ...attributes },
    box(2, 2, 96, 96, { rx: 10, fill: "#b9e58c", stroke: "#4f8f46" }),
    part("flower", flowerX, flowerY, 0.7, { fill: "#fff" }),
    stroke("#b9834f", 40),
    stroke("#fde6ab", 33),
  );
}
