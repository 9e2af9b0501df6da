// Doctor Key-Bit on the table screen.

import { art, picture, icon, stars } from "/static/draw.js";

export { lobby } from "./lobby.js";
export { mansion as board } from "./mansion.js";
export { now } from "./now.js";

export const commands = () => ["not_me"];

export const answers = ({ board, players }, offered) =>
  offered.map(({ id, label }) => {
    const room = board.rooms[id];
    const owner = board.offer?.player;
    return {
      id,
      label,
      picture: room && picture(null, 160, art(`button-${id}`, 50, 50, 100), art(`animal-${room.key}`, 130, 66, 60)),
      // Another child's button claims their last key, late. It must not look like the way to pull this one.
      faint: owner && owner !== id && players.some(({ name }) => name === id),
    };
  });

export function card({ board }, name) {
  const { score, wants, out } = board.players[name];
  // In the team game the stars are everyone's, and stand beside the clock.
  const total = board.clock ? score : board.cards_to_win;
  return {
    beside: wants && icon(`bottle-${wants}`, `wants ${wants}`),
    below: total > 0 && stars(score, total, "elixirs"),
    resting: out && "sits out this round",
  };
}

export function ending({ winners }) {
  const fine = { "stroke-width": 2.2 };
  if (!winners.length) return { drawing: art("sleeping-clock", 300, 220, 230, fine), label: "Won by the clock" };
  const spots = [["strawberry", 140, 270], ["banana", 196, 170], ["chocolate", 410, 170], ["mint", 460, 270]];
  const bottles = spots.map(([flavour, x, y]) => art(`bottle-${flavour}`, x, y, 84));
  return { drawing: [art("doctor", 300, 162, 176, fine), bottles] };
}
