// Loads each game's scene. A game whose scene is missing or faulty is left with none of the exports.

const PATIENCE_MS = 4000;
const PLAIN = {};
const scenes = new Map();

export const sceneOf = (game) => scenes.get(game) ?? PLAIN;

export function dropScene(game, error) {
  console.error(`The scene of ${game} failed, so it gets the plain one.`, error);
  scenes.delete(game);
}

/** A scene that takes too long is not waited for, and is used once it is there. */
export function loadScenes() {
  const loads = [...document.querySelectorAll("[data-script]")].map(({ dataset: { game, script } }) =>
    import(script).then(
      (scene) => scenes.set(game, scene),
      (error) => dropScene(game, error),
    ),
  );
  return Promise.race([Promise.all(loads), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** Only one game's style sheet is ever in force, so two games may use the same class. */
export function useStyleOf(game) {
  for (const link of document.querySelectorAll("[data-game] > link")) {
    const media = link.parentElement.dataset.game === game && scenes.has(game) ? "all" : "not all";
    if (link.media !== media) link.media = media;
  }
}
