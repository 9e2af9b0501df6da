// What is happening now: the bag or the key that is out of it, and the team's bedtime clock.

import { art, disc, icon, picture, range, shape, svg } from "/static/draw.js";

const KEY_WIDTH = 190; // whatever stands in the key's place is as wide, so that nothing beside it moves

/** A riddle shows nothing of its key. A noise shows a clue, since the animal itself would give it away. */
function sign({ key, form }) {
  if (form === "riddle") return ["A riddle's key", "question-mark"];
  if (form === "noise" && key !== "slide") return [`A clue to the ${key} key`, `clue-${key}`];
  return [`The ${key} key`, `animal-${key}`];
}

function calledKey({ offer, colours_only }) {
  const [label, drawing] = sign(offer);
  const { player } = offer;
  const key = picture(
    player ? `${label}, for ${player}` : label,
    KEY_WIDTH,
    svg("use", { href: "#big-key", width: KEY_WIDTH, height: 100, "data-colour": player ?? "gold", class: "key" }),
    art(drawing, 50, 50, drawing.startsWith("clue") ? 58 : 66),
    player && art(`player-${player}`, 150, 19, 38, { "stroke-width": 5 }),
  );
  // After two grabs at keys that nobody needed, the host takes only a colour.
  if (player || !colours_only) key.dataset.choice = "me";
  return key;
}

/** The key stays in the bag while the host rummages, and pops out with the line that calls it. */
const isOut = ({ board: { offer }, question, caption }) => offer && (offer.player || !question?.text || question.text === caption);

function inHand(view) {
  if (isOut(view)) return calledKey(view.board);
  const { turn, question } = view;
  const beside = { room: "door", secret: "secret-card", peek: "secret-card" }[question?.topic];
  if (!beside) return picture("The bag of keys", KEY_WIDTH, art("bag", KEY_WIDTH / 2, 50, 100));
  const who = art(turn ? `player-${turn}` : "question-mark", 50, 50, 90);
  return picture(turn ? `${turn}'s turn` : "Whose secret?", KEY_WIDTH, who, art(beside, 142, 50, 96, { color: "#ffd930" }));
}

/** The night creeps round the face, a step for each door. */
function clock({ left, total }) {
  const angle = 2 * Math.PI * Math.min(1 - left / total, 0.999); // a whole turn would be an empty arc
  const [x, y] = [50 + 30 * Math.sin(angle), 54 - 30 * Math.cos(angle)];
  return picture(
    `${left} of ${total} doors left before bedtime`,
    100,
    art("clock", 50, 50, 100),
    shape(`M50 54V24A30 30 0 ${Number(angle > Math.PI)} 1 ${x} ${y}z`, "#3d4590", { stroke: "none" }),
    shape(`M50 54L${x} ${y}`, "none", { "stroke-width": 4 }),
    disc(50, 54, 15, { fill: "#fffaf0", "stroke-width": 2 }),
    svg("text", { x: 50, y: 61, class: "doors-left" }, String(left)),
    art("moon", 50, 13, 26, { "stroke-width": 7 }),
  );
}

/** The team's one score, in two columns, since a row of up to ten stars would be tiny. */
function teamStars({ players, cards_to_win: total }) {
  const won = Math.min(total, Object.values(players).reduce((sum, { score }) => sum + score, 0));
  const rows = Math.ceil(total / 2);
  const size = Math.min(33, 100 / rows);
  const star = (n) =>
    art("score-star", 33 + ((n % 2) - 0.5) * size, 50 + (Math.floor(n / 2) - (rows - 1) / 2) * size, size, { color: n < won ? "#ffc93c" : "#fff" });
  return picture(`${won} of ${total} drinks`, 66, range(total).map(star));
}

export function now(view) {
  const { board, turn, winners } = view;
  if (winners) return [turn && icon(`player-${turn}`, `${turn}'s turn`)];
  return [inHand(view), board.clock && [clock(board.clock), teamStars(board)]];
}
