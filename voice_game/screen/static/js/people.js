// Children in pictures: how many, how old, and who shares a colour.

import { playerDrawing } from "./drawings.js";
import { art, box, disc, part, range, shape, svg } from "./elements.js";

const HEIGHTS = { little: 0.68, middle: 0.84, big: 1 };
const SHIRTS = ["#f0483e", "#4a9bf0", "#4cbb58", "#ffd930", "#ff8fc7"];
const FRAME = 66;
const CHILD = { width: 32, height: 72, feet: 38 }; // of the part

/** A child who stands on x,y. */
const child = (x, y, scale, attributes) => part("child", x, y - CHILD.feet * scale, scale, attributes);

/** Where so many things go in a box, in even rows of up to `most`: each a middle x, a bottom y and the cell's sides. */
function cells(count, most, width, height) {
  const rows = Math.ceil(count / most);
  const columns = Math.ceil(count / rows);
  return range(count).map((n) => {
    const row = Math.floor(n / columns);
    const inRow = Math.min(columns, count - row * columns);
    const [w, h] = [width / columns, height / rows];
    return { x: width / 2 + ((n % columns) - (inRow - 1) / 2) * w, y: (row + 1) * h, w, h };
  });
}

const numeral = (number, x, y) => svg("text", { x, y, class: "numeral" }, String(number));

const children = (count) =>
  cells(count, count > 6 ? 5 : 3, 100, 100).map(({ x, y, w, h }, n) => {
    const scale = Math.min(1.2, w / CHILD.width, h / CHILD.height);
    return child(x, y - (h - CHILD.height * scale) / 2, scale, { fill: SHIRTS[n % SHIRTS.length] });
  });

/** Too many to count at a glance. */
const party = (count) => [
  SHIRTS.map((fill, n) => child(10 + 20 * n, 48, 0.62, { fill })),
  svg("g", { transform: "translate(50 96) scale(1.4)" }, numeral(count, 0, 0)),
];

/** A birthday cake, with a candle for each year. */
const cake = (age) => [
  cells(age, age, Math.min(96, 17 * age), 0).map(({ x }, n) => {
    const at = x + 50 - Math.min(48, 8.5 * age);
    return [box(at - 3, 20, 6, 26, { fill: SHIRTS[n % SHIRTS.length], "stroke-width": 1.5 }), part("flame", at, 11, 0.24)];
  }),
  box(2, 44, 96, 52, { rx: 9, fill: "#fff3d6" }),
  shape("M2 56V53q0-9 9-9H89q9 0 9 9v3q-8 8-16 0q-8 8-16 0q-8 8-16 0q-8 8-16 0q-8 8-16 0q-8 8-16 0z", "#ffb3d6", { "stroke-width": 2 }),
  numeral(age, 50, 92),
];

/** A number as an answer, in a square of 100. */
export function counted(number, topic) {
  if (topic === "size") return cake(number);
  if (topic === "count") return number > 10 ? party(number) : children(number);
  return [disc(50, 50, 44, { fill: "#fff3d6" }), numeral(number, 50, 64)];
}

/** The players' own shapes, in a square of 100. */
export const crowd = (players) =>
  cells(players.length, players.length > 4 ? 3 : 2, 100, 100).map(({ x, y, w, h }, n) =>
    art(playerDrawing(players[n].name), x, y - h / 2, Math.min(w, h)),
  );

/** The children of one colour side by side, each as tall as their age, in a box 100 high. */
export function members({ name, children: sizes, child: playing }, width, hasTurn) {
  // The one whose turn it is stands in a frame, and the others make room.
  const usual = Math.min(48, hasTurn ? (width - FRAME) / (sizes.length - 1) : width / sizes.length);
  const widths = sizes.map((_, n) => (hasTurn && n === playing ? FRAME : usual));
  let right = (width - widths.reduce((sum, one) => sum + one, 0)) / 2;
  const figures = widths.map((w, n) => {
    right += w;
    const framed = hasTurn && n === playing;
    const scale = HEIGHTS[sizes[n]] * Math.min((framed ? 88 : 100) / CHILD.height, w / CHILD.width);
    const frame = framed && box(right - w, 1, w, 98, { rx: 16, fill: "#fff", "stroke-width": 7, class: "whose-turn" });
    return [frame, child(right - w / 2, framed ? 93 : 98, scale, { opacity: hasTurn && !framed ? 0.45 : 1 })];
  });
  return svg("g", { "data-colour": name, class: "members" }, figures);
}
