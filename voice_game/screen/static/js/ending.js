// The last page of a game: the winners in crowns, or whoever got there first.

import { art, byId, disc, part, range, redraw, shape, svg } from "./draw.js";

const CONFETTI = ["#f0483e", "#ffc93c", "#4a9bf0", "#4cbb58", "#ff8fc7"];

function confetti() {
  return range(22).map((n) => {
    const [angle, far] = [(n * 2 * Math.PI) / 22, 262 + (n % 3) * 18];
    const at = [300 + far * Math.cos(angle), 300 + far * Math.sin(angle)];
    return svg("g", { class: "twinkling" }, part("twinkle", ...at, 1.4 + (n % 2) * 0.7, { fill: CONFETTI[n % 5] }));
  });
}

function row(names, crowned) {
  const size = Math.min(crowned ? 170 : 90, 410 / names.length);
  return names.map((name, n) => {
    const [x, y] = [300 + (n - (names.length - 1) / 2) * size, 462 - size / 2];
    const crown = crowned && art("crown", x, y - size * 0.56, size * 0.6);
    return svg("g", { class: crowned ? "hopping" : undefined }, art(`player-${name}`, x, y, size * 0.96), crown);
  });
}

function centrepiece({ game, board, winners }) {
  const fine = { "stroke-width": 2.2 };
  if (game === "dragon") {
    if (winners.length) return art("open-chest", 300, 190, 220, fine);
    return [art(board?.gentle ? "dragon-gentle" : "dragon", 250, 230, 250, fine), art("open-chest", 400, 290, 140)];
  }
  if (!winners.length) return art("sleeping-clock", 300, 220, 230, fine);
  const bottles = [["strawberry", 140, 270], ["banana", 196, 170], ["chocolate", 410, 170], ["mint", 460, 270]];
  return [art("doctor", 300, 166, 180, fine), bottles.map(([flavour, x, y]) => art(`bottle-${flavour}`, x, y, 84))];
}

function page(view) {
  const won = view.winners.length > 0;
  const rival = view.game === "dragon" ? "the dragon" : "the clock";
  return svg(
    "svg",
    { viewBox: "0 0 600 600", role: "img", "aria-label": `Won by ${won ? view.winners.join(" and ") : rival}` },
    won && confetti(),
    disc(300, 300, 244, { fill: won ? "#fff6d6" : "#e6e9fb", stroke: "none" }),
    shape("M88 420Q300 370 512 420A244 244 0 0 1 88 420z", "#9fd67a", { stroke: "none" }),
    disc(300, 300, 244, { fill: "none", stroke: "#f2b134", "stroke-width": 12 }),
    centrepiece(view),
    row(won ? view.winners : view.players.map(({ name }) => name), won),
  );
}

export function showEnding(view) {
  const ending = byId("ending");
  ending.hidden = !view.winners;
  redraw(ending, [view.game, view.winners], () => view.winners && page(view));
}
