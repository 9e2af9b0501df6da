// Finds a drawing by its name. The server has put "GAME:" before the id of each of a game's own.

export const GAMES = [...document.querySelectorAll("[data-game]")].map(({ dataset }) => dataset.game);

let owner = null;

const exists = (id) => document.getElementById(id) !== null;

/** From now on, this game's drawings come before the shared ones. */
export function useDrawingsOf(game) {
  owner = game;
}

export const idOf = (name) => (exists(`${owner}:${name}`) ? `${owner}:${name}` : name);

/** Between games, a drawing that only one game has will do: it may be that game's question or character. */
function borrowed(name) {
  const ids = GAMES.map((game) => `${game}:${name}`).filter(exists);
  return !owner && ids.length === 1 ? ids[0] : name;
}

const firstOf = (...names) => [...names.map(idOf), ...names.map(borrowed)].find(exists);

/** Between games, an answer may be a game's name. */
export const answerDrawing = (id) =>
  firstOf(!owner && `${id}:button-${id}`, `button-${id}`, `player-${id}`, `animal-${id}`) ?? "button-other";

export const playerDrawing = (name) => firstOf(`player-${name}`) ?? "button-me";

export const speakerDrawing = (character) => firstOf(`speaker-${character}`) ?? "speaker-narrator";
