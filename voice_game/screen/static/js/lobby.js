// Before a game: the mansion, the forest, and the children who have joined.

import { art, box, disc, part, range, redraw, shape, svg } from "./draw.js";
import { countryside } from "./scenery.js";

const GROUND = 500;
const FLAGS = ["#f0483e", "#ffd930", "#4a9bf0", "#4cbb58", "#ff8fc7"];

function tower(x, top, roof) {
  return [
    box(x, top, 90, GROUND + 10 - top, { fill: "#e9dfd0" }),
    shape(`M${x - 14} ${top}l59-110 59 110z`, roof),
    shape(`M${x + 45} ${top - 110}v-36l34 11-34 11`, "#ffd930"),
    art("window", x + 45, top + 56, 66),
    art("window", x + 45, top + 160, 66),
  ];
}

const house = () => [
  box(110, 320, 260, 190, { fill: "#ffe2b0" }),
  shape("M100 322l60-90h160l60 90z", "#d9604c"),
  disc(240, 282, 20, { fill: "#d9f1ff" }),
  [176, 304].map((x) => art("window", x, 380, 66)),
  art("door", 240, 458, 112, { color: "#c8503f" }),
  tower(40, 260, "#f2b134"),
  tower(350, 260, "#5d8fe0"),
];

const wood = () =>
  [["pine", 690, 370, 2.6], ["pine", 930, 350, 3.2], ["oak", 810, 380, 2.7], ["pine", 610, 440, 1.7]].map(
    ([tree, x, y, scale]) => part(tree, x, y, scale, { "stroke-width": 3.4 / scale }),
  );

function bunting() {
  const sag = (x) => 84 - (x - 500) ** 2 / 4500;
  const flags = range(26).map((n) => {
    const x = -200 + n * 54;
    return shape(`M${x} ${sag(x)}L${x + 42} ${sag(x + 42)}L${x + 21} ${sag(x + 21) + 46}z`, FLAGS[n % FLAGS.length]);
  });
  return [shape(`M-1500 ${sag(-1500)}Q500 ${2 * sag(500) - sag(-1500)} 2500 ${sag(2500)}`, "none"), flags];
}

function team({ players, turn }) {
  return players.map(({ name }, n) => {
    const x = 500 + (n - (players.length - 1) / 2) * 150;
    return [
      svg("ellipse", { cx: x, cy: 748, rx: 52, ry: 11, fill: "#6fb257", stroke: "none" }),
      svg("g", { class: name === turn ? "hopping" : undefined }, art(`player-${name}`, x, 690, 130)),
    ];
  });
}

export function lobby(scene) {
  const children = svg("g");
  scene.setAttribute("viewBox", "0 0 1000 780");
  scene.replaceChildren(
    countryside(GROUND),
    svg(
      "g",
      { role: "img", "aria-label": "The Doctor's mansion and the dragon's forest" },
      part("sun", 570, 220, 1.5, { "stroke-width": 2.2 }),
      bunting(),
      shape("M215 510C210 600 370 600 330 760S200 1100 100 1500H900C800 1100 720 900 670 740S300 590 265 510z", "#fbe3a6", { stroke: "none" }),
      house(),
      wood(),
      art("doctor", 420, 490, 240, { "stroke-width": 2.4 }),
      art("dragon", 770, 490, 240, { "stroke-width": 2.4, transform: "translate(1540 0) scale(-1 1)" }),
      part("toadstool", 930, 580, 1.5, { "stroke-width": 2.2 }),
      children,
    ),
  );
  return (view) => redraw(children, [view.players, view.turn], () => team(view));
}
