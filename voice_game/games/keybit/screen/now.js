// What is happening now: the key on offer, the hint and the clock.

import { art, disc, html, icon, picture, shape, stars, svg } from "/static/draw.js";

function offeredKey({ player, key }) {
  const drawing = picture(
    `${player ?? "Everyone's"} key: ${key}`,
    190,
    svg("use", { href: "#big-key", width: 190, height: 100, "data-colour": player ?? "gold", class: "key" }),
    art(`animal-${key}`, 50, 50, 66),
    player && art(`player-${player}`, 150, 19, 38, { "stroke-width": 5 }),
  );
  // A child who wants the key is as likely to touch the key as their button.
  if (player) drawing.dataset.choice = player;
  return drawing;
}

function hint({ player, key }) {
  return picture(
    `${player}, find the ${key}`,
    100,
    art("looking", 50, 50, 100),
    art(`animal-${key}`, 42, 42, 56),
    art(`player-${player}`, 18, 82, 36, { "stroke-width": 5 }),
  );
}

function clock({ left, total }) {
  const angle = 2 * Math.PI * Math.min(left / total, 0.999); // a whole turn would be an empty arc
  const [x, y] = [50 - 28 * Math.sin(angle), 54 - 28 * Math.cos(angle)];
  return picture(
    `${left} of ${total} rounds left`,
    100,
    art("clock", 50, 50, 100),
    shape(`M50 54V26A28 28 0 ${Number(angle > Math.PI)} 0 ${x} ${y}z`, "#6cc257", { stroke: "none" }),
    shape(`M50 54L${x} ${y}`, "none", { "stroke-width": 4 }),
    disc(50, 54, 3, { fill: "#4b3329" }),
  );
}

export function now({ board, turn, winners }) {
  const whose = turn && icon(`player-${turn}`, `${turn}'s turn`);
  if (winners) return [whose];
  const teamScore = Object.values(board.players).reduce((sum, { score }) => sum + score, 0);
  return [
    !board.offer && whose,
    board.hint && hint(board.hint),
    board.offer && offeredKey(board.offer),
    board.clock && html("div", { class: "clock" }, clock(board.clock), stars(teamScore, board.cards_to_win, "elixirs")),
  ];
}
