// Where each room lies, and the ways between the rooms. A point is [x, y].

/** @typedef {number[]} Point */

export const WIDTH = 176;
export const HEIGHT = 196;
export const WALL = 18;
export const GROUND = 3 * (HEIGHT + WALL);
export const RIGHT = 5 * WIDTH + 4 * WALL;

const SLIDE_OUT = 92; // how far from the house the slide runs
const BEND = 60;

// column, row, columns spanned. Row 3 would lie below the ground.
const PLAN = {
  sun_tower: [0, 0],
  library: [1, 0],
  music_room: [2, 0],
  bedroom: [3, 0],
  rain_tower: [4, 0],
  kitchen: [0, 1],
  saloon: [1, 1, 2],
  bathroom: [3, 1],
  lab: [4, 1],
  ivy_tower: [0, 2],
  hall: [1, 2],
  playroom: [2, 2],
  garden: [3, 2],
  fire_tower: [4, 2],
};

export const BOTTOM = (Math.max(...Object.values(PLAN).map(([, row]) => row)) + 1) * (HEIGHT + WALL);
const SLIDE_UNDER = BOTTOM + 36;

export const isTower = (room) => room.endsWith("_tower");

export function areaOf(room) {
  const [column, row, span = 1] = PLAN[room];
  const width = span * WIDTH + (span - 1) * WALL;
  const [x, y] = [column * (WIDTH + WALL), row * (HEIGHT + WALL)];
  return { x, y, width, height: HEIGHT, middle: x + width / 2, right: x + width, bottom: y + HEIGHT };
}

/** Where the middle of the Doctor is, as he stands in a room. */
export function standingIn(room) {
  const { middle, bottom } = areaOf(room);
  return [middle + 10, bottom - 72];
}

/** Two rooms are joined by a door in their wall, or by a ladder through their floor. */
export function doorBetween(one, other) {
  const [first, second] = [one, other].map(areaOf).sort((a, b) => a.y - b.y || a.x - b.x);
  if (first.y === second.y) return { kind: "door", x: first.right + WALL / 2, y: first.bottom - 42 };
  const narrower = first.width < second.width ? first : second;
  return { kind: "ladder", x: narrower.middle + 34, y: second.y - 2 };
}

export function walk(from, to) {
  const [start, end, { x }] = [standingIn(from), standingIn(to), doorBetween(from, to)];
  return [start, [x, start[1]], [x, end[1]], end];
}

/** Where the slide meets a tower's outer wall. */
export function slideMouth(tower) {
  const { x, right, bottom } = areaOf(tower);
  return [x === 0 ? x + 4 : right - 4, bottom - 58];
}

/** The x at which the slide runs past a tower. */
export const besideTower = (tower) => (areaOf(tower).x === 0 ? -SLIDE_OUT : RIGHT + SLIDE_OUT);

/** The slide runs down the side of the house, and under it to the far side. */
export function slide(from, to) {
  const [start, end] = [slideMouth(from), slideMouth(to)];
  const [out, back] = [from, to].map(besideTower);
  const under = out === back ? [] : [[out, SLIDE_UNDER], [back, SLIDE_UNDER]];
  return rounded([start, [out, start[1]], ...under, [back, end[1]], end]);
}

/** @param {Point} one @param {Point} other */
export const distance = ([x, y], [x2, y2]) => Math.hypot(x2 - x, y2 - y);

/** @param {Point} one @param {Point} other @param {number} share */
const between = ([x, y], [x2, y2], share) => [x + (x2 - x) * share, y + (y2 - y) * share];

/** The same line, with each corner made into a bend of short steps. */
function rounded(points) {
  return points.flatMap((corner, n) => {
    if (n === 0 || n === points.length - 1) return [corner];
    const [before, after] = [points[n - 1], points[n + 1]].map((next) => between(corner, next, BEND / distance(corner, next)));
    return [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => between(between(before, corner, share), between(corner, after, share), share));
  });
}
