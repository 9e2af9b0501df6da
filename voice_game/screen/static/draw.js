// All that a game's scene may import. Games from outside rely on it: see docs/scenes.md.

export { art, box, disc, html, icon, part, picture, range, redraw, shape, stars, svg } from "./js/elements.js";
export { countryside } from "./js/scenery.js";
