// The last picture, and one for each line of the closing story. They are drawn round 300,190.

import { art, part } from "/static/draw.js";

const FINE = { "stroke-width": 2.2 };
/** @type {[string, number, number][]} */
const ROUND_THE_DOCTOR = [["strawberry", 130, 280], ["banana", 160, 190], ["cherry", 226, 128], ["chocolate", 410, 170], ["mint", 462, 270]];

const withHisDrinks = () => [
  art("doctor", 312, 180, 190, FINE),
  ROUND_THE_DOCTOR.map(([flavour, x, y]) => art(`bottle-${flavour}`, x, y, 84)),
];

const asleep = (x) => [art("doctor-asleep", x, 195, 170, FINE), part("snore", x + 90, 110, 1.8)];

function row(...names) {
  const size = Math.min(160, 400 / names.length);
  return names.map((name, n) => art(name, 300 + (n - (names.length - 1) / 2) * size, 200, size * 0.96, FINE));
}

const figure = (player) => `player-${player === "the_ghost" ? "ghost" : player}`;

const flyingDrinks = () => [
  art("doctor", 312, 220, 200, FINE),
  ROUND_THE_DOCTOR.map(([flavour, x, y]) => art(`bottle-${flavour}`, x, y, 84, { transform: `rotate(${(x - 300) / 2} ${x} ${y})` })),
];

const STORY = {
  began: flyingDrinks,
  found: ({ player, flavour, room }) => row(figure(player), `bottle-${flavour}`, `button-${room}`),
  slid: ({ player, room }) => row(figure(player), "animal-slide", `button-${room}`),
  opened: ({ player, room }) => row(figure(player), "treasure-key", `button-${room}`),
  searched: ({ player }) => row(figure(player), "bag"),
  together: withHisDrinks,
  won: ({ player }) => row(figure(player), "button-race"),
  slept: ({ room }) => [asleep(220), art(`button-${room}`, 400, 210, 140, FINE)],
};

export function storyPicture(fact, { story, caption }) {
  const { values } = story.find(({ text }) => text === caption);
  return STORY[fact.match(/^keybit\.story_([a-z]+)/)?.[1]]?.(values);
}

export function ending({ winners }) {
  if (winners.length) return { drawing: withHisDrinks() };
  return { drawing: [asleep(230), art("sleeping-clock", 400, 210, 130, FINE)], label: "Bedtime came first" };
}
