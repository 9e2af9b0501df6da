// A card for each player: their shape, whether it is their turn, their score and the elixir they want.

import { art, byId, classes, html, icon, part, picture, range, redraw } from "./draw.js";

const MOST_STARS = 6;
const MOST_SIDE_BY_SIDE = 3;

/** A row of stars, `won` of them gold. Too many to count at a glance become a number. */
export function stars(won, total) {
  const label = `${won} of ${total} elixirs`;
  if (total > MOST_STARS) return html("div", { class: "stars" }, icon("score-star"), `${won}/${total}`);
  const row = range(total).map((n) => art("score-star", 50 + 100 * n, 50, 100, { class: n < won ? "won" : "to-win" }));
  return html("div", { class: "stars" }, picture(label, 100 * total, row));
}

function card({ name, away }, view) {
  const standing = view.board?.players?.[name];
  const resting = away || standing?.out;
  const turn = view.turn === name;
  const notes = [turn && "has the turn", away && "is away", standing?.out && "sits out this round"];
  // In the team game the stars are everyone's, and stand beside the clock.
  const starsToShow = standing && (view.board.clock ? standing.score : view.board.cards_to_win);
  return html(
    "li",
    { "data-player": name, "data-colour": name, class: classes(turn && "turn", resting && "resting") },
    html(
      "div",
      { class: "wishes" },
      picture(
        [name, ...notes.filter(Boolean)].join(", "),
        100,
        art(`player-${name}`, 50, 50, 100),
        resting && part("snore", 80, 20, 1.3),
      ),
      standing?.wants && icon(`bottle-${standing.wants}`, `wants ${standing.wants}`),
    ),
    starsToShow > 0 && stars(standing.score, starsToShow),
  );
}

export function showPlayers(view) {
  const facts = [view.players, view.turn, view.board?.players, view.board?.cards_to_win];
  byId("players").classList.toggle("many", view.players.length > MOST_SIDE_BY_SIDE);
  redraw(byId("players"), facts, () => view.players.map((player) => card(player, view)));
}
