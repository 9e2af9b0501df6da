// Doctor Key-Bit's board: the Doctor, his friends, the presents and the bottles.

import { art, box, countryside, part, range, redraw, svg } from "/static/draw.js";
import { GROUND, areaOf, house } from "./house.js";

function moveTo(piece, x, y, label) {
  piece.style.transform = `translate(${x}px, ${y}px)`;
  piece.setAttribute("aria-label", label);
}

function outline(room, attributes) {
  const { x, y, width, height } = areaOf(room);
  return box(x, y, width, height, { rx: 8, ...attributes });
}

function newBottle(flavour) {
  return svg(
    "g",
    { class: "piece", role: "img", "data-bottle": flavour },
    part("burst", 0, 4, 1.12, { fill: "#fff9c9", stroke: "#f2b134" }),
    art(`bottle-${flavour}`, 0, -4, 88),
  );
}

const FRIENDS = { puppy: ["animal-dog", -66, 52], kitten: ["animal-cat", 66, 52], dragon: ["baby", -66, 0] };

function friend(name) {
  const [drawing, x, y] = FRIENDS[name];
  return art(drawing, x, y, 54, { "data-friend": name });
}

function present(room, label) {
  const { right, y } = areaOf(room);
  const meaning = { role: "img", "aria-label": `A present is in the ${label}`, "data-present": room };
  return svg("g", meaning, art("button-present", right - 40, y + 46, 78));
}

function newDoctor(friends) {
  const doctor = svg(
    "g",
    { id: "the-doctor", class: "piece", role: "img" },
    svg("ellipse", { cy: 14, rx: 58, ry: 64, fill: "#fffbe0", opacity: 0.92, stroke: "none" }),
    svg("g", { class: "stride" }, art("doctor", 0, 0, 156)),
    friends,
  );
  doctor.addEventListener("transitionrun", () => doctor.classList.add("walking"));
  doctor.addEventListener("transitionend", () => doctor.classList.remove("walking"));
  return doctor;
}

export function mansion(scene) {
  const [rooms, here, presents, friends, bottles, choices] = range(6).map(() => svg("g"));
  const doctor = newDoctor(friends);
  scene.setAttribute("viewBox", `-68 -200 1088 ${GROUND + 230}`);
  scene.replaceChildren(countryside(GROUND), rooms, here, presents, doctor, bottles, choices);

  return ({ board, question }) => {
    redraw(rooms, [board.rooms, board.doors, board.secret_room], () => house(board));
    for (const door of rooms.querySelectorAll(".door")) {
      door.classList.toggle("near", door.dataset.joins.split(" ").includes(board.doctor));
    }
    redraw(here, board.doctor, () => outline(board.doctor, { class: "here" }));
    const { middle, bottom } = areaOf(board.doctor);
    moveTo(doctor, middle + 10, bottom - 80, `The Doctor is in the ${(board.rooms[board.doctor] ?? board.secret_room).label}`);
    redraw(friends, board.friends, () => board.friends.map(friend));
    redraw(presents, board.presents, () => board.presents.map((room) => present(room, board.rooms[room].label)));
    doctor.dataset.in = board.doctor;

    const flavours = Object.keys(board.bottles).sort();
    redraw(bottles, flavours, () => flavours.map(newBottle));
    for (const bottle of bottles.children) {
      const room = board.bottles[bottle.dataset.bottle];
      const { right, y } = areaOf(room);
      moveTo(bottle, right - 36, y + 46, `${bottle.dataset.bottle} is in the ${board.rooms[room].label}`);
    }

    // A child who is offered a room is as likely to touch the room as its button.
    const offered = (question?.answers ?? []).map(({ id }) => id).filter((id) => id in board.rooms || id === "secret_room");
    redraw(choices, offered, () =>
      offered.map((id) => outline(id, { class: "choice", "data-choice": id })),
    );
  };
}
