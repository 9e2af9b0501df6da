// The last page of a game: the winners in crowns, or whoever got there first.

import { answerDrawing, playerDrawing } from "./drawings.js";
import { art, byId, disc, part, range, shape, svg, update } from "./elements.js";

const CONFETTI = ["#f0483e", "#ffc93c", "#4a9bf0", "#4cbb58", "#ff8fc7"];

function confetti() {
  return range(22).map((n) => {
    const [angle, far] = [(n * 2 * Math.PI) / 22, 262 + (n % 3) * 18];
    const at = [300 + far * Math.cos(angle), 300 + far * Math.sin(angle)];
    return svg("g", { class: "twinkling" }, part("twinkle", ...at, 1.4 + (n % 2) * 0.7, { fill: CONFETTI[n % 5] }));
  });
}

/** Everyone is in the picture. Winners stand in the middle, bigger and crowned. */
function players({ players, winners }) {
  const others = players.map(({ name }) => name).filter((name) => !winners.includes(name));
  const half = Math.floor(others.length / 2);
  const row = [...others.slice(0, half), ...winners, ...others.slice(half)];
  const shares = row.map((name) => (winners.includes(name) ? 2 : 1));
  const total = shares.reduce((sum, share) => sum + share, 0);
  const unit = Math.min(72, 390 / total);
  let left = 300 - (total * unit) / 2;
  return row.map((name, n) => {
    const size = shares[n] * unit;
    const [x, y] = [left + size / 2, 462 - size / 2];
    left += size;
    const figure = art(playerDrawing(name), x, y, size * 0.96);
    if (!winners.includes(name)) return figure;
    return svg("g", { class: "hopping" }, figure, art("crown", x, y - size * 0.54, size * 0.6));
  });
}

/** A line of the closing story: whoever it tells of, and each thing in it that has a drawing. */
function storyPicture({ values }) {
  const drawn = [...new Set(Object.values(values).flat().map((value) => answerDrawing(String(value))))];
  const things = drawn.filter((one) => one !== "button-other").slice(0, 3);
  const size = Math.min(200, 390 / things.length);
  if (!things.length) return art("button-story", 300, 190, 200, { "stroke-width": 2.2 });
  return things.map((one, n) => art(one, 300 + (n - (things.length - 1) / 2) * size, 210, size * 0.96, { "stroke-width": 2.2 }));
}

function page(view, scene) {
  const won = view.winners.length > 0;
  const told = view.story?.find(({ text }) => text === view.caption);
  const {
    drawing = art(won ? "button-race" : "button-story", 300, 190, 200, { "stroke-width": 2.2 }),
    label = won ? `Won by ${view.winners.join(" and ")}` : "The end",
  } = scene.ending?.(view) ?? {};
  return svg(
    "svg",
    { viewBox: "0 0 600 600", role: "img", "aria-label": label },
    won && confetti(),
    disc(300, 300, 244, { fill: won ? "#fff6d6" : "#e6e9fb", stroke: "none" }),
    shape("M88 420Q300 370 512 420A244 244 0 0 1 88 420z", "#9fd67a", { stroke: "none" }),
    disc(300, 300, 244, { fill: "none", stroke: "#f2b134", "stroke-width": 12 }),
    told ? svg("g", { "data-fact": told.fact }, scene.storyPicture?.(told.fact, view) ?? storyPicture(told)) : drawing,
    players(view),
  );
}

export function showEnding(view, scene) {
  const ending = byId("ending");
  ending.hidden = !view.winners;
  document.body.classList.toggle("story-time", Boolean(view.winners) && !view.question && !view.interrupts);
  update(ending, view.winners ? [page(view, scene)] : []);
}
