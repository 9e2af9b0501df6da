// The mansion as a doll's house: where each room lies, and all that never moves.

import { art, box, disc, part, shape, svg } from "/static/draw.js";

const WIDTH = 176;
const HEIGHT = 196;
const WALL = 18;
const FLOOR = 26;
export const GROUND = 3 * (HEIGHT + WALL);
const RIGHT = 5 * WIDTH + 4 * WALL;

// column, row, wallpaper, pattern, floor, columns spanned
const PLAN = {
  sun_tower: [0, 0, "#fff0b3", "stones", "#d9bf7a"],
  library: [1, 0, "#cfe6c4", "stripes", "#b9834f"],
  music_room: [2, 0, "#f5d3ec", "dots", "#c99a68"],
  bedroom: [3, 0, "#bcc4f2", "dots", "#9288cc"],
  rain_tower: [4, 0, "#b7d7f5", "stones", "#8aa9cc"],
  kitchen: [0, 1, "#ffe3c2", "tiles", "#e08a6a"],
  saloon: [1, 1, "#ffd9cf", "stripes", "#c9606c", 2],
  bathroom: [3, 1, "#c4eef0", "tiles", "#6fbccb"],
  lab: [4, 1, "#e3f2c0", "tiles", "#9db3a0"],
  ivy_tower: [0, 2, "#d5edbd", "stones", "#94b57c"],
  hall: [1, 2, "#fbe8b8", "stripes", "#c99a68"],
  playroom: [2, 2, "#e2d6fa", "dots", "#f29bb8"],
  garden: [3, 2, "#d3f0fc", "dots", "#7cc462"],
  fire_tower: [4, 2, "#ffd2b0", "stones", "#c98f72"],
};

const ROOF = { x: RIGHT / 2 - 110, y: -134, width: 220, height: 116 };

export function areaOf(room) {
  if (room === "secret_room") return { ...ROOF, middle: RIGHT / 2, right: ROOF.x + ROOF.width, bottom: -WALL };
  const [column, row, , , , span = 1] = PLAN[room];
  const width = span * WIDTH + (span - 1) * WALL;
  const [x, y] = [column * (WIDTH + WALL), row * (HEIGHT + WALL)];
  return { x, y, width, height: HEIGHT, middle: x + width / 2, right: x + width, bottom: y + HEIGHT };
}

function room(id, { label, key }) {
  const [, , wallpaper, pattern, floor, span] = PLAN[id];
  const { x, y, width, middle, right, bottom } = areaOf(id);
  const tower = pattern === "stones";
  return svg(
    "g",
    { role: "img", "aria-label": `${label}, with the ${key}`, "data-room": id },
    box(x, y, width, HEIGHT, { fill: wallpaper, stroke: "none" }),
    box(x, y, width, HEIGHT, { fill: `url(#${pattern})`, stroke: "none" }),
    box(x, bottom - FLOOR, width, FLOOR, { fill: floor, stroke: "none" }),
    box(x, y, width, HEIGHT, { fill: "none", rx: 3 }),
    tower ? art("spiral", right - 42, y + 100, 156) : id !== "garden" && art("window", right - 38, y + 42, 56),
    span && [art("chandelier", middle, y + 30, 90), art("button-race", x + 66, bottom - 44, 62)],
    span && part("oak", right - 70, bottom - 50, 0.8),
    art(`button-${id}`, middle - (tower ? 18 : 0), bottom - (span ? 72 : 62), span ? 132 : tower ? 96 : 108),
    disc(x + 41, y + 42, 36, { fill: "#fffaf0", stroke: "#d9a02c", "stroke-width": 4 }),
    art(`animal-${key}`, x + 41, y + 42, 62),
  );
}

function secretRoom({ label, sleeper }) {
  const { x, y, width, height } = ROOF;
  return svg(
    "g",
    { role: "img", "aria-label": `${label}, with the ${sleeper}`, "data-room": "secret_room" },
    box(x, y, width, height, { fill: "#fff0cf", rx: 24 }),
    art(sleeper === "egg" ? "button-egg" : "baby", x + 52, y + 62, 92),
    art("ladder", x + width - 40, y + height + 8, 80, { class: "door", "data-joins": "secret_room" }),
  );
}

/** A door in a wall, or a ladder through a floor. */
function door(rooms) {
  const [first, second] = rooms.map(areaOf).sort((a, b) => a.y - b.y || a.x - b.x);
  const attributes = { class: "door", "data-joins": rooms.join(" ") };
  if (first.y === second.y) return art("door", first.right + WALL / 2, first.bottom - 42, 88, attributes);
  const narrower = first.width < second.width ? first : second;
  return art("ladder", narrower.middle + 4, second.y - 2, 80, attributes);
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
    spire(middle, top, 70, 110, colour),
  ];
}

function shell() {
  const scallops = (y, inset) => shape(`M${190 + inset} ${y}${"q16 18 32 0".repeat(18 - inset / 16)}`, "none", { stroke: "#b04434" });
  return [
    box(640, -150, 44, 80, { fill: "#b5a99a" }),
    shape(`M140 ${-WALL}L240-118H${RIGHT - 240}L${RIGHT - 140} ${-WALL}z`, "#d9604c"),
    scallops(-44, 0),
    scallops(-72, 32),
    scallops(-100, 64),
    disc(RIGHT / 2, -70, 36, { fill: "#fff4dc" }),
    art("treasure-key", RIGHT / 2, -70, 54),
    box(-WALL, -WALL, RIGHT + 2 * WALL, GROUND + WALL, { fill: "#96623c", rx: 5 }),
    turret(-30, "#4fae62"),
    turret(RIGHT + 30, "#f4703a"),
    spire(WIDTH / 2, -WALL, WIDTH + 70, 140, "#f7bd3b"),
    spire(RIGHT - WIDTH / 2, -WALL, WIDTH + 70, 140, "#5d8fe0"),
  ];
}

export const house = ({ rooms, doors, secret_room }) => [
  svg("g", { "aria-hidden": "true" }, shell()),
  Object.entries(rooms).map(([id, facts]) => room(id, facts)),
  svg("g", { "aria-hidden": "true" }, doors.map(door)),
  secret_room && secretRoom(secret_room),
];
