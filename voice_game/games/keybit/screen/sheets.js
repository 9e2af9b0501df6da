// The mansion on paper, and the pieces that the host calls.

import { art, box, disc, svg } from "/static/draw.js";
import { badge, frameOf, house } from "./house.js";
import { areaOf, isTower } from "./plan.js";

const COLOURS = {
  red: "#f0483e",
  blue: "#4a9bf0",
  green: "#4cbb58",
  yellow: "#ffd930",
  pink: "#ff8fc7",
  star: "#ffa733",
  moon: "#a993ee",
  rocket: "#1fa8a8",
  ghost: "#c5c2dd",
};
const FLAVOURS_OF_SECRETS = ["strawberry", "banana", "chocolate", "mint"];

/** The host names a room by its animal, and a tower by its sign. That hangs high, clear of the pieces. */
function signed(id, key) {
  const { x, y, middle, right, bottom } = areaOf(id);
  if (isTower(id)) return [art(`button-${id}`, x + 62, y + 64, 116), badge(key, right - 30, y + 62, 24)];
  return [art(`button-${id}`, middle + 16, bottom - 52, 76), badge(key, x + 56, y + 56, 52)];
}

/** For the grown-up who helps to find a room. */
function nameplate([id, { label }]) {
  const { x, bottom } = areaOf(id);
  const name = label[0].toUpperCase() + label.slice(1);
  return [
    box(x, bottom - 14, 110, 22, { rx: 8, fill: "#fffaf0", "stroke-width": 1.5 }),
    svg("text", { x: x + 55, y: bottom + 2 }, name),
  ];
}

const ownBottle = ([name, color]) => [
  art("plain-bottle", 50, 50, 92, { color, "data-piece": name }),
  disc(50, 62, 25, { fill: "#fffaf0", stroke: "none" }),
  art(`player-${name}`, 50, 62, 42, { "stroke-width": 4 }),
];

const piece = (name, drawing) => art(drawing, 50, 50, 92, { "data-piece": name });

export function sheets({ board }) {
  // Every room is open, so that one sheet lasts for the whole adventure.
  const rooms = Object.fromEntries(Object.entries(board.rooms).map(([id, room]) => [id, { ...room, open: true }]));
  const frame = { viewBox: frameOf(rooms), width: 1000, height: 700 };
  return [
    {
      title: "The Doctor's house",
      note:
        "The host calls keys from its bag, and a child shouts their colour for the one they need. It opens the room with that " +
        "animal, and the Doctor walks in. The slide joins the towers. The first games use only some of the rooms.",
      drawing: svg("svg", frame, house({ ...board, rooms }, signed), Object.entries(rooms).map(nameplate)),
    },
    {
      title: "Pieces for the house",
      note:
        "Turn on the pieces setting, or play with --pieces. The host then says where each piece goes, and waits for “ready”. " +
        "Each child takes the bottle of their colour, and the Ghost's is for a child who races alone.",
      size: 99,
      pieces: [piece("doctor", "doctor"), ...Object.entries(COLOURS).map(ownBottle)],
    },
    // On a sheet of their own, or a child who hears of "Red's banana drink" would reach for the banana bottle.
    {
      title: "Bottles for secrets",
      note: "Print these only for secrets, where they take the place of the children's own bottles. Keep them off the table in other games.",
      size: 99,
      pieces: FLAVOURS_OF_SECRETS.map((flavour) => piece(flavour, `bottle-${flavour}`)),
    },
  ];
}
