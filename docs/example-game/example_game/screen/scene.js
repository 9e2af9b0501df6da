import { art, countryside, redraw, stars } from "/static/draw.js";

export function board(frame) {
  return ({ board: { eaten } }) =>
    redraw(frame, eaten, () => [
      countryside(500),
      art("monster", 500, 370, 340 + 25 * eaten.length, { "stroke-width": 2 }),
      eaten.map((food, n) => art(`button-${food}`, 500 + 130 * (n - (eaten.length - 1) / 2), 700, 120)),
    ]);
}

export const now = ({ board }) => [stars(board.eaten.length, board.bites, "bites")];

export const ending = () => ({ drawing: art("monster", 300, 190, 220) });

export const lobby = () => ({ drawing: art("monster", 250, 420, 340), label: "The hungry monster" });
