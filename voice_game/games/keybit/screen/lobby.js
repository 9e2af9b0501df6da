// The mansion from outside, with the Doctor on its path.

import { art, box, disc, shape } from "/static/draw.js";

const GROUND = 500;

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

export const lobby = () => ({
  label: "The Doctor's mansion",
  drawing: [
    shape("M215 510C210 600 370 600 330 760S200 1100 100 1500H900C800 1100 720 900 670 740S300 590 265 510z", "#fbe3a6", { stroke: "none" }),
    house(),
    art("doctor", 420, 490, 240, { "stroke-width": 2.4 }),
  ],
});
