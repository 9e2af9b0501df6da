// The drinks in the rooms.

import { art, part, svg } from "/static/draw.js";
import { areaOf } from "./plan.js";

const SPACING = 62;

/** Bottles that share a room hang down its right side, and then to the left, so that each can be seen. */
function shelf(room, place) {
  const { right, y } = areaOf(room);
  return [right - 38 - SPACING * Math.floor(place / 2), y + 48 + 1.4 * SPACING * (place % 2)];
}

function bottle(flavour, owner, point, attributes) {
  return svg(
    "g",
    { transform: `translate(${point.join(" ")})`, ...attributes },
    svg(
      "g",
      {},
      part("burst", 0, 4, 1.12, { fill: "#fff9c9", stroke: "#f2b134" }),
      art(`bottle-${flavour}`, 0, -4, 88),
      owner && art(`player-${owner}`, 28, -28, 56, { "stroke-width": 5 }),
    ),
  );
}

export const ownerOf = ({ players }, flavour) => Object.keys(players).find((name) => players[name].wants === flavour);

export function bottlesOf(board) {
  const flavours = Object.keys(board.bottles).sort();
  return flavours.map((flavour) => {
    const [room, owner] = [board.bottles[flavour], ownerOf(board, flavour)];
    const place = flavours.filter((other) => board.bottles[other] === room).indexOf(flavour);
    const label = `${owner ? `${owner}'s` : "The"} ${flavour} drink is in the ${board.rooms[room].label}`;
    return bottle(flavour, owner, shelf(room, place), { role: "img", "aria-label": label, "data-bottle": flavour });
  });
}

/** The drinks that he has just found. They are seen only while he walks up to them. */
export const foundBottles = ({ move, doctor }) =>
  Object.entries(move.found).map(([owner, flavour], place) =>
    bottle(flavour, owner, shelf(doctor, place), { opacity: 0, "aria-hidden": "true" }),
  );

/** From where a bottle is now, back to the Doctor's room. */
export function hopBack({ bottles, doctor }, flavour) {
  const [from, to] = [shelf(doctor, 0), shelf(bottles[flavour], 0)];
  return [from[0] - to[0], from[1] - to[1]];
}
