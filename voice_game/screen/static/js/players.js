// A card for each player: their shape, whether it is their turn, and what the scene adds.

import { playerDrawing } from "./drawings.js";
import { art, byId, classes, html, part, picture, update } from "./elements.js";
import { members } from "./people.js";

const MOST_SIDE_BY_SIDE = 3;

function card(player, view, scene) {
  const { name, away, children } = player;
  const { beside, below, resting } = scene.card?.(view, name) ?? {};
  const dozing = away || resting;
  const turn = view.turn === name;
  const label = [name, turn && "has the turn", away && "is away", resting].filter(Boolean).join(", ");
  const figure = picture(label, 100, art(playerDrawing(name), 50, 50, 100), dozing && part("snore", 80, 20, 1.3));
  const team = children.length > 1 && picture(`${children.length} children`, 130, members(player, 130, turn));
  if (team) team.classList.add("team");
  return html(
    "li",
    { "data-player": name, "data-colour": name, class: classes(turn && "turn", team && "many-children", dozing && "resting") },
    html("div", { class: "figure" }, figure, team, beside),
    below,
  );
}

export function showPlayers(view, scene) {
  byId("players").classList.toggle("many", view.players.length > MOST_SIDE_BY_SIDE);
  update(byId("players"), view.players.map((player) => card(player, view, scene)));
}
