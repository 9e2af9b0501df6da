// The dragon race on the table screen.

import { art, html, icon, part, picture, range } from "/static/draw.js";
import { heldTile, turnedTile } from "./laying.js";
import { answerPicture, outcome } from "./pictures.js";
import { tile } from "./tile.js";

const KEYS_TO_WIN = 3;
const WOOD = [["pine", 190, 370, 2.6], ["pine", 430, 350, 3.2], ["oak", 310, 380, 2.7], ["pine", 110, 440, 1.7]];

export { forest as board } from "./forest.js";

// The forest needs the height more than its players do: its spaces are touched.
export const bigBoard = true;

export const commands = () => ["sweetie"];

export function answers({ board, question }, offered) {
  if (question?.topic !== "lay") return offered.map((answer) => ({ ...answer, picture: answerPicture(answer.id, board) }));
  const [placement, turned] = [heldTile(board), turnedTile(board)];
  const laid = picture(null, 120, tile(placement.edges, 0, 0), art("button-yes", 94, 72, 52));
  return [
    { id: turned.hold, label: "Turn", picture: icon("button-turn"), disabled: turned === placement },
    { id: placement.id, label: "Lay it", picture: laid },
    ...offered,
  ];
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

export const now = ({ board, turn }) => [
  turn && html("div", { class: "whose" }, icon(`player-${turn}`, `${turn}'s turn`)),
  outcome(board),
  html("div", { class: "finds" }, finds(board)),
];

export function ending({ board, winners }) {
  const fine = { "stroke-width": 2.2 };
  if (winners.length) return { drawing: art("open-chest", 300, 190, 220, fine) };
  const dragon = art(board.gentle ? "dragon-gentle" : "dragon", 250, 230, 250, fine);
  return { drawing: [dragon, art("open-chest", 400, 290, 140)], label: "Won by the dragon" };
}

// The page itself pictures a child with the keeper whom they visited.
const STORY = {
  began: ["dragon", "button-chest"],
  sweet: ["button-badger", "treasure-sweet"],
  lured: ["dragon", "treasure-sweet"],
  bridge: ["button-bridge"],
  dragon: ["dragon"],
  chest: ["open-chest"],
  lost: ["dragon", "open-chest"],
};

export function storyPicture(fact, { board }) {
  const things = STORY[fact.replace("dragon.story_", "")];
  const drawing = (name) => (name === "dragon" && board.gentle ? "dragon-gentle" : name);
  return things?.map((name, n) => art(drawing(name), 300 + (n - (things.length - 1) / 2) * 190, 205, 185, { "stroke-width": 2.2 }));
}

export const lobby = () => ({
  label: "The dragon's forest",
  drawing: [
    WOOD.map(([tree, x, y, scale]) => part(tree, x, y, scale, { "stroke-width": 3.4 / scale })),
    art("dragon", 270, 490, 240, { "stroke-width": 2.4, transform: "translate(540 0) scale(-1 1)" }),
    part("toadstool", 430, 580, 1.5, { "stroke-width": 2.2 }),
  ],
});
