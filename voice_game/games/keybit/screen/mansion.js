// Doctor Key-Bit's board: the house, the Doctor with his friends, and the bottles.

import { art, box, countryside, range, redraw, svg } from "/static/draw.js";
import { bottlesOf, foundBottles } from "./bottles.js";
import { badge, frameOf, house } from "./house.js";
import { actOut, translate } from "./motion.js";
import { GROUND, RIGHT, areaOf, standingIn } from "./plan.js";

const FRIENDS = { puppy: ["animal-puppy", -62, 46], kitten: ["animal-kitten", 58, 46], dragon: ["baby", -66, -2] };

function outline(room, attributes) {
  const { x, y, width, height } = areaOf(room);
  return box(x, y, width, height, { rx: 8, ...attributes });
}

function friend(name) {
  const [drawing, x, y] = FRIENDS[name];
  return art(drawing, x, y, 54, { "data-friend": name });
}

const newDoctor = (friends) =>
  svg(
    "g",
    { id: "the-doctor", role: "img" },
    svg("ellipse", { cy: 10, rx: 52, ry: 60, fill: "#fffbe0", opacity: 0.92, stroke: "none" }),
    svg("g", { class: "stride" }, art("doctor", 0, 0, 144)),
    friends,
  );

/** One child's secret, turned face up. Touching it hides it again. */
function secretCard({ player, flavour, room }, rooms) {
  const [x, y, fine] = [RIGHT / 2, GROUND / 2 - 40, { "stroke-width": 2 }];
  const label = `${player} wants the ${flavour} drink, in the ${rooms[room].label}`;
  return svg(
    "g",
    { role: "img", "aria-label": label, "data-choice": "ready" },
    box(x - 400, y - 250, 800, 500, { rx: 40, fill: "#fffaf0", stroke: "#8f62cc", "stroke-width": 24 }),
    art(`bottle-${flavour}`, x - 160, y + 10, 380, fine),
    art(`button-${room}`, x + 200, y + 70, 260, fine),
    badge(rooms[room].key, x + 200, y - 140, 76),
    art(`player-${player}`, x - 370, y - 220, 170),
  );
}

export function mansion(frame) {
  const [rooms, here, friends, found, bottles, choices, peek] = range(7).map(() => svg("g"));
  const doctor = newDoctor(friends);
  let before = null;
  frame.replaceChildren(countryside(GROUND), rooms, here, found, bottles, doctor, choices, peek);

  return ({ board, question }) => {
    frame.setAttribute("viewBox", frameOf(board.rooms));
    redraw(rooms, [board.rooms, board.doors], () => house(board));
    for (const door of rooms.querySelectorAll(".door")) {
      door.classList.toggle("near", door.dataset.joins.split(" ").includes(board.doctor));
    }
    redraw(here, board.doctor, () => outline(board.doctor, { class: "here" }));
    doctor.style.transform = translate(standingIn(board.doctor));
    doctor.setAttribute("aria-label", `The Doctor is in the ${board.rooms[board.doctor].label}`);
    doctor.dataset.in = board.doctor;
    redraw(friends, board.friends, () => board.friends.map(friend));
    redraw(found, [board.move, board.doctor], () => foundBottles(board));
    const wants = Object.entries(board.players).map(([name, player]) => [name, player.wants]);
    redraw(bottles, [board.bottles, wants, board.rooms], () => bottlesOf(board));
    if (before && before.move.number !== board.move.number) actOut(frame, { doctor, here, found, bottles }, board, before);
    before = board;

    // A child who is offered a room is as likely to touch the room as its button.
    const offered = (question?.answers ?? []).map(({ id }) => id).filter((id) => id in board.rooms);
    redraw(choices, offered, () => offered.map((id) => outline(id, { class: "choice", "data-choice": id })));
    redraw(peek, board.peek, () => board.peek && secretCard(board.peek, board.rooms));
  };
}
