// The mansion as a doll's house: all that never moves.

import { art, box, disc, shape, svg } from "/static/draw.js";
import { BOTTOM, GROUND, HEIGHT, RIGHT, WALL, WIDTH, areaOf, besideTower, doorBetween, isTower, slide, slideMouth } from "./plan.js";

const FLOOR = 26;

// wallpaper, pattern, floor
const DECOR = {
  sun_tower: ["#fff0b3", "stones", "#d9bf7a"],
  library: ["#cfe6c4", "stripes", "#b9834f"],
  music_room: ["#f5d3ec", "dots", "#c99a68"],
  bedroom: ["#bcc4f2", "dots", "#9288cc"],
  rain_tower: ["#b7d7f5", "stones", "#8aa9cc"],
  kitchen: ["#ffe3c2", "tiles", "#e08a6a"],
  saloon: ["#ffd9cf", "stripes", "#c9606c"],
  bathroom: ["#c4eef0", "tiles", "#6fbccb"],
  lab: ["#e3f2c0", "tiles", "#9db3a0"],
  ivy_tower: ["#d5edbd", "stones", "#94b57c"],
  hall: ["#fbe8b8", "stripes", "#c99a68"],
  playroom: ["#e2d6fa", "dots", "#f29bb8"],
  garden: ["#d3f0fc", "dots", "#7cc462"],
  fire_tower: ["#ffd2b0", "stones", "#c98f72"],
};

/** A key is known everywhere by its animal in a gold ring. */
export const badge = (key, x, y, radius) => [
  disc(x, y, radius, { fill: "#fffaf0", stroke: "#d9a02c", "stroke-width": 4 }),
  art(`animal-${key}`, x, y, 1.72 * radius),
];

function furnished(id, key) {
  const { x, y, width, middle, right, bottom } = areaOf(id);
  const wide = width > WIDTH;
  return [
    !isTower(id) && id !== "garden" && art("window", right - 38, y + 42, 56),
    art(`button-${id}`, middle + 8, bottom - (wide ? 72 : 62), wide ? 132 : 108),
    badge(key, x + 43, y + 44, 39),
  ];
}

function openRoom(id, { label, key }, furnish) {
  const [wallpaper, pattern, floor] = DECOR[id];
  const { x, y, width, bottom } = areaOf(id);
  return svg(
    "g",
    { role: "img", "aria-label": `${label}, with the ${key}`, "data-room": id },
    box(x, y, width, HEIGHT, { fill: wallpaper, stroke: "none" }),
    box(x, y, width, HEIGHT, { fill: `url(#${pattern})`, stroke: "none" }),
    box(x, bottom - FLOOR, width, FLOOR, { fill: floor, stroke: "none" }),
    box(x, y, width, HEIGHT, { fill: "none", rx: 3 }),
    furnish(id, key),
  );
}

/** Seen from outside, with its shutters closed. A padlock would look as if a key could open it. */
function shutRoom(id, { label }) {
  const { x, y, width, middle } = areaOf(id);
  return svg(
    "g",
    { role: "img", "aria-label": `${label}, shut`, "data-room": id, stroke: "#75604f" },
    box(x, y, width, HEIGHT, { fill: "#b9a48c", rx: 3 }),
    box(x, y, width, HEIGHT, { fill: "url(#stones)", stroke: "none" }),
    art("shutters", middle, y + HEIGHT / 2, 112),
  );
}

function door([one, other]) {
  const { kind, x, y } = doorBetween(one, other);
  const drawing = art(kind, x, y, kind === "door" ? 88 : 80);
  const way = kind === "door" ? [art("door", x, y, 88, { color: "#5a4034" }), svg("g", { class: "leaf" }, drawing)] : drawing;
  return svg("g", { class: "door", "data-joins": `${one} ${other}` }, way);
}

function slides(towers) {
  const d = towers.flatMap((from, n) => towers.slice(n + 1).map((to) => `M${slide(from, to).join("L")}`)).join("");
  // It carries its key on each side of the house where it runs all the way down.
  const sides = ["sun_tower", "rain_tower"].filter((tower) => towers.includes(tower)).map(besideTower);
  return svg(
    "g",
    { role: "img", "aria-label": "The slide between the towers", "data-slide": towers.join(" ") },
    shape(d, "none", { "stroke-width": 42 }),
    shape(d, "none", { stroke: "#ef5a4c", "stroke-width": 36 }),
    shape(d, "none", { stroke: "#ffb3a6", "stroke-width": 8 }),
    towers.map(slideMouth).map(([cx, cy]) => svg("ellipse", { cx, cy, rx: 17, ry: 30, fill: "#5a4034", stroke: "#ef5a4c", "stroke-width": 8 })),
    sides.map((x) => badge("slide", x, GROUND / 2 - 40, 34)),
  );
}

function spire(middle, base, width, height, colour) {
  const [left, tip] = [middle - width / 2, base - height];
  return [
    shape(`M${middle} ${tip}v-34l36 11-36 11`, "#ef5a4c"),
    shape(`M${left} ${base}Q${middle - width / 8} ${base - height / 2.4} ${middle} ${tip}Q${middle + width / 8} ${base - height / 2.4} ${left + width} ${base}z`, colour),
  ];
}

function turret(middle, colour) {
  const top = GROUND - HEIGHT - 2 * WALL;
  return [
    box(middle - 30, top, 60, GROUND - top, { fill: "#e9dfd0" }),
    box(middle - 30, top, 60, GROUND - top, { fill: "url(#stones)" }),
    art("window", middle, top + 64, 44),
    spire(middle, top, 70, 80, colour),
  ];
}

function shell() {
  const scallops = (y, inset) => shape(`M${190 + inset} ${y}${"q16 18 32 0".repeat(18 - inset / 16)}`, "none", { stroke: "#b04434" });
  return [
    box(640, -130, 44, 60, { fill: "#b5a99a" }),
    shape(`M140 ${-WALL}L220-98H${RIGHT - 220}L${RIGHT - 140} ${-WALL}z`, "#d9604c"),
    scallops(-44, 0),
    scallops(-74, 32),
    disc(RIGHT / 2, -60, 32, { fill: "#fff4dc" }),
    art("treasure-key", RIGHT / 2, -60, 48),
    box(-WALL, -WALL, RIGHT + 2 * WALL, BOTTOM + WALL, { fill: "#96623c", rx: 5 }),
    turret(-30, "#4fae62"),
    turret(RIGHT + 30, "#f4703a"),
    spire(WIDTH / 2, -WALL, WIDTH + 70, 96, "#f7bd3b"),
    spire(RIGHT - WIDTH / 2, -WALL, WIDTH + 70, 96, "#5d8fe0"),
  ];
}

/** The box round the open rooms and their slide, so that a small house is drawn big. Shut rooms run past it. */
export function frameOf(rooms) {
  const right = Math.max(...Object.keys(rooms).filter((id) => rooms[id].open).map((id) => areaOf(id).right));
  return `-132 -156 ${right + 264} ${BOTTOM + 220}`;
}

/** `furnish(room, key)` draws what is in an open room. */
export function house({ rooms, doors }, furnish = furnished) {
  const isOpen = (id) => rooms[id].open;
  return [
    svg("g", { "aria-hidden": "true" }, shell()),
    Object.entries(rooms).map(([id, facts]) => (facts.open ? openRoom(id, facts, furnish) : shutRoom(id, facts))),
    svg("g", { "aria-hidden": "true" }, doors.filter((joined) => joined.every(isOpen)).map(door)),
    slides(Object.keys(rooms).filter(isTower).filter(isOpen)),
  ];
}
