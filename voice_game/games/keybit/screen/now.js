// What is happening now: the last key pulled, the riddle, the key on offer, the walk and the clock.

import { art, disc, html, icon, picture, range, shape, stars, svg } from "/static/draw.js";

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

function lock({ key, answered }) {
  return picture(
    answered ? `The lock wants the ${key}` : "The lock's riddle",
    100,
    art("lock", 50, 50, 100),
    art(answered ? `animal-${key}` : `riddle-${key}`, 50, 60, 56),
    !answered && art("button-help", 86, 22, 30, { "stroke-width": 6 }),
  );
}

const VERDICTS = {
  right: ["fitted", "#c9f0c0", "button-yes"],
  wrong: ["did not fit", "#ffc9c2", "button-no"],
  forgiven: ["did not fit, but they may try again", "#fff0b3", "button-no", "button-again"],
};

function pulledKey({ player, key, verdict }) {
  const [outcome, tint, mark, secondMark] = VERDICTS[verdict];
  const bold = { "stroke-width": 5 };
  const drawing = picture(
    `${player}'s ${key} key ${outcome}`,
    100,
    disc(50, 50, 47, { fill: tint }),
    art(`animal-${key}`, 48, 46, 62),
    art(`player-${player}`, 17, 17, 34, bold),
    art(mark, 79, 79, 42, bold),
    secondMark && [disc(21, 79, 20, { fill: "#fffaf0" }), art(secondMark, 21, 79, 34, bold)],
  );
  drawing.dataset.verdict = verdict;
  return drawing;
}

function footprints({ player, rooms_left }) {
  const prints = range(rooms_left).map((n) => art("footprint", 25 + 40 * n, n % 2 ? 38 : 62, 64));
  const attributes = { class: "key", "data-colour": player };
  return picture(`Rooms left to walk: ${rooms_left}`, 10 + 40 * rooms_left, svg("g", attributes, prints));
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
    board.pulled && pulledKey(board.pulled),
    !board.offer && whose,
    board.walk?.rooms_left > 0 && footprints(board.walk),
    board.riddle && lock(board.riddle),
    board.offer && offeredKey(board.offer),
    board.clock && html("div", { class: "clock" }, clock(board.clock), stars(teamScore, board.cards_to_win, "elixirs")),
  ];
}
