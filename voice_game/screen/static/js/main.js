// Draws each state that the game sends. The page keeps no rules of its own.

import { showAnswers } from "./answers.js";
import { showCommands } from "./commands.js";
import { connect } from "./connection.js";
import { useDrawingsOf } from "./drawings.js";
import { byId, svg } from "./elements.js";
import { showEnding } from "./ending.js";
import { lobby, meadow } from "./lobby.js";
import { showNow } from "./now.js";
import { showPlayers } from "./players.js";
import { dropScene, loadScenes, sceneOf, useStyleOf } from "./scenes.js";
import { showCaptions, showListening } from "./speech.js";
import { setQuestion } from "./touch.js";

const NO_GAME = { game: null, listening: false, turn: null, winners: null, players: [], question: null, board: null };
const LOBBY = { board: lobby };

let view = NO_GAME;
let shown = {};

function showBoard(game, scene) {
  if (game !== shown.game || scene !== shown.scene) {
    const frame = svg("svg", { id: "scene", viewBox: "0 0 1000 780", role: "group", "aria-label": "The board" });
    byId("scene").replaceWith(frame);
    shown = { game, scene, show: (scene.board ?? meadow)(frame) };
  }
  shown.show(view);
}

function draw(game) {
  const scene = game ? sceneOf(game) : LOBBY;
  useDrawingsOf(view.game);
  useStyleOf(game);
  document.body.dataset.layout = !game ? "lobby" : scene.bigBoard ? "big-board" : "game";
  showBoard(game, scene);
  for (const showPart of [showPlayers, showNow, showAnswers, showCommands, showEnding]) showPart(view, scene);
}

function show() {
  const game = view.board ? view.game : null;
  setQuestion(view.question);
  try {
    draw(game);
  } catch (error) {
    dropScene(game, error);
    draw(game);
  }
}

await loadScenes();
show();
// A scene's own listeners may have changed what it would draw.
for (const type of ["click", "keydown"]) addEventListener(type, show);
connect(
  (state) => {
    view = state.view ?? NO_GAME;
    show();
    showListening(view.listening ? "listening" : "talking");
    showCaptions(state.captions);
  },
  () => {
    // The last picture stays, since it is often the winner's.
    view = { ...view, question: null };
    show();
    showListening("away");
  },
);
