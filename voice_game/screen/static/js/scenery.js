// The countryside behind a picture 1000 wide. It runs far past the frame, to fill any shape of screen.

import { box, part, shape, svg } from "./elements.js";

const FAR = 3000;
const CLOUDS = [[-260, -620, 2], [330, -850, 1.3], [640, -900, 1.7], [1240, -560, 2.2], [60, -1060, 2], [900, -1120, 1.5]];
const FLOWERS = ["#fff", "#ff8fc7", "#c3b3f5", "#fff", "#ff9a47"];

export function countryside(ground) {
  const hills = "q200-190 420-60t420-20t420 20t420-30t420 30t420-20t420 20";
  return svg(
    "g",
    { transform: `translate(0 ${ground})`, "aria-hidden": "true" },
    box(-FAR, -FAR, 3 * FAR, FAR, { fill: "#bfe7f7", stroke: "none" }),
    CLOUDS.map(([x, y, scale]) => part("cloud", x, y, scale, { fill: "#fff", stroke: "none" })),
    shape(`M-1000-110${hills}V10H-1000z`, "#b5df9a", { stroke: "none" }),
    [-420, -160, 1120, 1400].map((x, n) => part(n % 2 ? "oak" : "pine", x, -95, 2.2, { "stroke-width": 1.6 })),
    box(-FAR, 0, 3 * FAR, FAR, { fill: "#8fce6e", stroke: "none" }),
    Array.from({ length: 34 }, (_, n) => {
      const [x, y] = [-400 + n * 55, 24 + ((n * 67) % 190)];
      return n % 2 ? part("tuft", x, y, 1.2) : part("flower", x, y, 1.1, { fill: FLOWERS[n % FLOWERS.length] });
    }),
  );
}
