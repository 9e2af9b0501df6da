// The mansion on paper, and the pieces to move on it.

import { art, box, range, svg } from "/static/draw.js";
import { GROUND, areaOf, house } from "./house.js";

const STARS = 20;

const piece = (name, attributes) => art(name, 50, 50, 84, attributes);

/** For the grown-up who helps to find a room. */
function nameplate([id, { label }]) {
  const { middle, bottom } = areaOf(id);
  const name = label[0].toUpperCase() + label.slice(1);
  return [
    box(middle - 62, bottom - 12, 124, 22, { rx: 8, fill: "#fffaf0", "stroke-width": 1.5 }),
    svg("text", { x: middle, y: bottom + 4 }, name),
  ];
}

export function sheets({ board, players }) {
  const frame = { viewBox: `-80 -200 1112 ${GROUND + 216}`, width: 1000, height: 700 };
  const flavours = Object.keys(board.bottles);
  return [
    {
      title: "The Doctor's mansion",
      note: "Move the Doctor as he walks. Put each bottle and present in the room that you hear.",
      drawing: svg("svg", frame, house(board), Object.entries(board.rooms).map(nameplate)),
    },
    {
      title: "Pieces for the mansion",
      note: "Each child keeps their colour, the bottle that they want, and a star for each that they win.",
      size: 99,
      pieces: [
        ...["doctor", "player-ghost"].map((name) => piece(name)),
        ...range(4).map(() => piece("button-present")),
        ...["button-skates", "button-skates", "button-lucky_key", "button-egg"].map((name) => piece(name)),
        ...players.map(({ name }) => piece(`player-${name}`)),
        ...["star", "moon", "rocket"].map((name) => piece(`player-${name}`)),
        ...["animal-dog", "animal-cat"].map((name) => piece(name)),
        ...flavours.flatMap((flavour) => range(5).map(() => piece(`bottle-${flavour}`))),
        ...range(STARS).map(() => piece("score-star", { color: "#ffd930" })),
      ],
    },
  ];
}
