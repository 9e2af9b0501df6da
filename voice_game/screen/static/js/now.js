// What is happening now: the key on offer, the hint and the clock, or the forest's finds and its tile.

import { art, byId, disc, html, icon, picture, range, redraw, shape, svg } from "./draw.js";
import { stars } from "./players.js";
import { tile } from "./tile.js";
import { answer } from "./touch.js";

const KEYS_TO_WIN = 3;
const EDGES = { straight: "EW", bend: "SW", fork: "ESW" };

function slot(name, facts, draw) {
  const element = byId("now").querySelector(`.${name}`) ?? byId("now").appendChild(html("div", { class: name }));
  redraw(element, facts, () => facts && draw());
}

function offeredKey({ player, key }) {
  const drawing = picture(
    `${player ?? "Everyone's"} key: ${key}`,
    190,
    svg("use", { href: "#big-key", width: 190, height: 100, "data-colour": player ?? "gold", class: "key" }),
    art(`animal-${key}`, 50, 50, 66),
    player && art(`player-${player}`, 150, 19, 38, { "stroke-width": 5 }),
  );
  // A child who wants the key is as likely to touch the key as their button.
  if (player) drawing.addEventListener("click", (click) => answer(player, click));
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

function finds({ keys, sweet }) {
  const found = (has) => ({ class: has ? "found" : "not-found" });
  return picture(
    `${Math.min(keys, KEYS_TO_WIN)} of ${KEYS_TO_WIN} keys${sweet === "held" ? ", and the sweet" : ""}`,
    sweet === "used" ? 230 : 310,
    range(KEYS_TO_WIN).map((n) => art("treasure-key", 40 + 74 * n, 50, 80, found(n < keys))),
    sweet !== "used" && art("treasure-sweet", 270, 50, 76, found(sweet === "held")),
  );
}

export function showNow({ game, board, turn, winners }) {
  const mansion = (game === "keybit" && !winners && board) || {};
  const forest = (game === "dragon" && board) || {};
  const teamScore = Object.values(mansion.players ?? {}).reduce((sum, { score }) => sum + score, 0);
  slot("whose", mansion.offer ? null : turn, () => icon(`player-${turn}`, `${turn}'s turn`));
  slot("hint", mansion.hint, () => hint(mansion.hint));
  slot("offer", mansion.offer, () => offeredKey(mansion.offer));
  slot("clock", mansion.clock && [mansion.clock, teamScore], () => [
    clock(mansion.clock),
    stars(teamScore, mansion.cards_to_win),
  ]);
  slot("tile", forest.tile, () => picture(`A ${forest.tile} tile`, 100, tile(EDGES[forest.tile], 0, 0)));
  slot("finds", forest.sweet && [forest.keys, forest.sweet], () => finds(forest));
}
