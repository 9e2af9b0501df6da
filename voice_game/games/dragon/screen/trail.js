// The dragon's trail above the forest: his cave, a named stop for each step, and the chest.

import { art, disc, redraw, shape, svg } from "/static/draw.js";

export const TRAIL_HEIGHT = 150;
const STOPS = -46;

const stepAt = (step, steps, width) => 44 + (step * (width - 84)) / steps;

function stops(names, width, taken) {
  const steps = names.length + 1;
  const size = Math.min(64, (width - 84) / steps - 8);
  return [
    shape(`M50 ${STOPS}H${width - 50}`, "none", { stroke: "#e6cf9c", "stroke-width": 30 }),
    art("cave", 34, STOPS - 20, 90),
    names.map((name, n) => {
      const x = stepAt(n + 1, steps, width);
      return [disc(x, STOPS, size / 2, { fill: n < taken ? "#ff9a47" : "#fffaf0" }), art(`stop-${name}`, x, STOPS - 2, size * 0.78)];
    }),
    art("button-chest", stepAt(steps, steps, width) + 8, STOPS - 8, 68),
  ];
}

export function trail() {
  const way = svg("g", { "aria-hidden": "true" });
  const dragon = svg("g", { id: "the-dragon", class: "piece", role: "img" });
  const show = ({ dragon: step, trail: names, gentle, party }, width) => {
    const steps = names.length + 1;
    redraw(way, [width, step, names], () => stops(names, width, step));
    redraw(dragon, [gentle, party], () => [
      art(gentle ? "dragon-gentle" : "dragon", 0, -46, 100),
      party && [art("dragon", -34, -18, 44), art("party-hat", -31, -43, 22)],
    ]);
    // He grows as he nears, as his steps grow louder. A gentle one stays small.
    const size = 0.8 + (gentle ? 0.06 : 0.2) * (step / steps);
    const x = stepAt(step, steps, width) - (step === steps ? 24 : 0);
    dragon.style.transform = `translate(${x}px, ${STOPS - 6}px) scale(${size})`;
    dragon.setAttribute("aria-label", `The dragon has taken ${step} of ${steps} steps`);
  };
  return { element: svg("g", {}, way, dragon), show };
}
