// The dragon's trail above the forest: seven steps from its cave to the chest.

import { art, disc, range, redraw, shape, svg } from "/static/draw.js";

export const TRAIL_HEIGHT = 150;
const STEPS = 7;
const STONES = -46;

const stepAt = (step, width) => 50 + (step * (width - 100)) / STEPS;

function stones(width, taken) {
  return [
    shape(`M50 ${STONES}H${width - 50}`, "none", { stroke: "#e6cf9c", "stroke-width": 30 }),
    art("cave", 42, STONES - 28, 106),
    range(STEPS - 1).map((n) => {
      const [x, passed] = [stepAt(n + 1, width), n < taken];
      return [
        disc(x, STONES, 20, { fill: passed ? "#ff9a47" : "#fffaf0" }),
        art("footprint", x, STONES, 28, { color: passed ? "#7a3a12" : "#cdbfa8" }),
      ];
    }),
    art("button-chest", stepAt(STEPS, width) + 10, STONES - 14, 78),
  ];
}

export function trail() {
  const way = svg("g", { "aria-hidden": "true" });
  const dragon = svg("g", { id: "the-dragon", class: "piece", role: "img" });
  const show = ({ dragon: step, gentle, party }, width) => {
    redraw(way, [width, step], () => stones(width, step));
    redraw(dragon, [gentle, party], () => [
      art(gentle ? "dragon-gentle" : "dragon", 0, -46, 100),
      party && [art("dragon", -34, -18, 44), art("party-hat", -31, -43, 22)],
    ]);
    // It grows as it nears, as its steps grow louder. A gentle one stays small.
    const size = 0.86 + (gentle ? 0.1 : 0.26) * (step / STEPS);
    const x = stepAt(step, width) - (step === STEPS ? 24 : 0);
    dragon.style.transform = `translate(${x}px, ${STONES + 8}px) scale(${size})`;
    dragon.setAttribute("aria-label", `The dragon has taken ${step} of ${STEPS} steps`);
  };
  return { element: svg("g", {}, way, dragon), show };
}
