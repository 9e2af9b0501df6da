// Doctor Key-Bit on the table screen.

import { art, icon, picture, stars } from "/static/draw.js";
import { badge } from "./house.js";
import { isTower } from "./plan.js";

export { ending, storyPicture } from "./ending.js";
export { lobby } from "./lobby.js";
export { mansion as board } from "./mansion.js";
export { now } from "./now.js";

export const commands = ({ board }) => (board.mode === "box" ? ["peek"] : []);

function answerPicture(id, { rooms, players }) {
  if (id === "ready") return icon("button-yes"); // the host calls it the tick
  if (rooms[id] && isTower(id)) return icon(`button-${id}`); // each has an owl, so that would tell nothing
  if (rooms[id]) return picture(null, 160, art(`button-${id}`, 50, 50, 100), badge(rooms[id].key, 128, 66, 30));
  // A child matches the key that is called with the one on their own button.
  return players[id]?.needs && picture(null, 110, art(`player-${id}`, 38, 38, 76), badge(players[id].needs, 78, 68, 30));
}

export const answers = ({ board }, offered) =>
  offered.map((answer) => ({ ...answer, picture: answerPicture(answer.id, board) || undefined }));

/** Always as wide, so that a card stays still while its key comes and goes. */
function holdings({ wants, needs }) {
  const label = `wants the ${wants} drink${needs ? `, and needs the ${needs} key` : ""}`;
  return picture(label, 150, art(`bottle-${wants}`, 40, 50, 96), needs && badge(needs, 110, 56, 38));
}

export function card({ board, winners }, name) {
  const player = board.players[name];
  const drink = board.mode === "box" ? icon("secret-card", "has a secret drink") : player.wants && holdings(player);
  return {
    beside: !winners && drink,
    // A team has one score, which stands beside its clock.
    below: board.mode !== "team" && stars(player.score, board.cards_to_win, "drinks"),
    resting: player.out && "rests until the next door",
  };
}
