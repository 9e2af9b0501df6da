// Acts out the Doctor's last move. It changes no element, so the picture at rest is the same without it.

import { hopBack, ownerOf } from "./bottles.js";
import { distance, slide, standingIn, walk } from "./plan.js";

const KEY_TURNS_MS = 900; // the host first says that the key fits
const WALK_MS = 2000;
const SLIDE_MS = 3200;
const STEP_MS = 250;
const DRINK_MS = 1400;
const SIZE_ON_THE_SLIDE = 0.7;

export const translate = (point) => `translate(${point.join("px, ")}px)`;

/** Keyframes along a line, at an even speed. `pose(n)` adds to the transform at its nth point. */
function along(points, pose) {
  let far = 0;
  const reached = points.map((point, n) => (far += distance(points[Math.max(n - 1, 0)], point)));
  return points.map((point, n) => ({ offset: reached[n] / far, transform: `${translate(point)} ${pose(n)}` }));
}

function walkThroughDoor(frame, doctor, from, to) {
  const timing = { delay: KEY_TURNS_MS, duration: WALK_MS, fill: "backwards" };
  doctor.animate(along(walk(from, to), () => ""), timing);
  const strides = ["rotate(-6deg)", "rotate(6deg)"].map((transform) => ({ transform }));
  const steps = { delay: KEY_TURNS_MS, duration: STEP_MS, iterations: WALK_MS / STEP_MS, direction: "alternate" };
  doctor.querySelector(".stride").animate(strides, steps);
  const swings = [1, 0.12, 0.12, 0.12, 1].map((width) => ({ transform: `scaleX(${width})` }));
  frame.querySelector(`[data-joins~=${from}][data-joins~=${to}] .leaf`)?.animate(swings, KEY_TURNS_MS + WALK_MS);
  return KEY_TURNS_MS + WALK_MS;
}

function rideSlide(doctor, from, to) {
  const points = [standingIn(from), ...slide(from, to), standingIn(to)];
  const pose = (n) => (n % (points.length - 1) ? `rotate(-25deg) scale(${SIZE_ON_THE_SLIDE})` : "rotate(0deg) scale(1)");
  doctor.animate(along(points, pose), { delay: KEY_TURNS_MS, duration: SLIDE_MS, easing: "ease-in-out", fill: "backwards" });
  return KEY_TURNS_MS + SLIDE_MS;
}

/** Once he is there, he drinks what he has found and the next drinks appear. In secrets, a bottle hops away. */
function moveBottles({ bottles, found }, board, before, arrival) {
  const timing = { delay: arrival, duration: DRINK_MS, fill: "backwards" };
  for (const bottle of found.children) {
    bottle.animate({ opacity: [1, 1, 0] }, timing);
    bottle.firstChild.animate({ transform: ["none", "translate(-20px, 20px) rotate(-70deg) scale(1.4)"] }, timing);
  }
  for (const bottle of bottles.children) {
    const flavour = bottle.dataset.bottle;
    if (board.bottles[flavour] === before.bottles[flavour] && ownerOf(board, flavour) === ownerOf(before, flavour)) continue;
    if (board.mode === "box") bottle.firstChild.animate({ transform: [translate(hopBack(board, flavour)), "none"] }, timing);
    else bottle.firstChild.animate({ transform: ["scale(0)", "none"] }, { ...timing, delay: arrival + DRINK_MS, duration: 400 });
  }
}

/** `before` is the board as it was last drawn. After "oops" he is simply back. */
export function actOut(frame, pieces, board, before) {
  const { from, number, by_slide } = board.move;
  for (const animation of frame.getAnimations({ subtree: true })) animation.cancel();
  if (number < before.move.number || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const arrival = by_slide ? rideSlide(pieces.doctor, from, board.doctor) : walkThroughDoor(frame, pieces.doctor, from, board.doctor);
  pieces.here.animate({ opacity: [0, 1] }, { delay: arrival, duration: 300, fill: "backwards" });
  moveBottles(pieces, board, before, arrival);
}
