// Doctor Key-Bit on the table screen.

import { art, picture, icon, stars } from "/static/draw.js";

export { lobby } from "./lobby.js";
export { mansion as board } from "./mansion.js";
export { now } from "./now.js";

export const commands = () => ["not_me"];

/** What lies behind a door. With no clue, a room is known by its animal. */
function behind(id, { rooms, clues, seeking }) {
  const bottle = `bottle-${seeking}`;
  switch (clues?.[id]) {
    case "present":
      return art("button-present", 128, 60, 66);
    case "drink":
      return art(bottle, 128, 56, 76);
    case "smell":
      return [art("button-sniff", 124, 30, 54), art(bottle, 138, 76, 46)];
    default:
      return art(`animal-${rooms[id].key}`, 130, 66, 60);
  }
}

function answerPicture(id, board) {
  if (id === "drink") return icon(`bottle-${board.seeking}`);
  return board.rooms[id] && picture(null, 160, art(`button-${id}`, 50, 50, 100), behind(id, board));
}

export const answers = ({ board, players }, offered) =>
  offered.map((answer) => {
    const { id } = answer;
    const owner = board.offer?.player;
    return {
      ...answer,
      picture: answerPicture(id, board),
      // Another child's button claims their last key, late. It must not look like the way to pull this one.
      faint: owner && owner !== id && players.some(({ name }) => name === id),
    };
  });

function holdings({ wants, skates, lucky }) {
  const kept = [skates > 0 && "skates", lucky && "lucky_key"].filter(Boolean);
  const label = [`wants ${wants}`, ...kept.map((name) => `has the ${name.replace("_", " ")}`)].join(", ");
  const badges = kept.map((name, n) => art(`button-${name}`, 76, 76 - 50 * n, 50, { "stroke-width": 5 }));
  return picture(label, 100, art(`bottle-${wants}`, kept.length ? 34 : 50, 50, kept.length ? 84 : 100), badges);
}

export function card({ board }, name) {
  const player = board.players[name];
  // In the team game the stars are everyone's, and stand beside the clock.
  const total = board.clock ? player.score : board.cards_to_win;
  return {
    beside: player.wants && holdings(player),
    below: total > 0 && stars(player.score, total, "elixirs"),
    resting: player.out && "sits out this round",
  };
}

export function ending({ winners }) {
  const fine = { "stroke-width": 2.2 };
  if (!winners.length) return { drawing: art("sleeping-clock", 300, 220, 230, fine), label: "Won by the clock" };
  const spots = [["strawberry", 140, 270], ["banana", 196, 170], ["chocolate", 410, 170], ["mint", 460, 270]];
  const bottles = spots.map(([flavour, x, y]) => art(`bottle-${flavour}`, x, y, 84));
  return { drawing: [art("doctor", 300, 162, 176, fine), bottles] };
}
