// Draws each state that the game sends. The page keeps no rules of its own.

import { showAnswers } from "./answers.js";
import { showCommands } from "./commands.js";
import { connect } from "./connection.js";
import { byId } from "./draw.js";
import { showEnding } from "./ending.js";
import { forest } from "./forest.js";
import { followLaying } from "./laying.js";
import { lobby } from "./lobby.js";
import { mansion } from "./mansion.js";
import { showNow } from "./now.js";
import { showPlayers } from "./players.js";
import { showCaptions, showListening } from "./speech.js";
import { setQuestion } from "./touch.js";

const SCENES = { keybit: mansion, dragon: forest };
const NO_GAME = { game: null, listening: false, turn: null, winners: null, players: [], question: null, board: null };

let view = NO_GAME;
let scene = null;

function showScene() {
  const wanted = (view.board && SCENES[view.game]) || lobby;
  if (wanted !== scene?.kind) scene = { kind: wanted, show: wanted(byId("scene")) };
  document.body.dataset.scene = wanted.name;
  scene.show(view);
}

function show() {
  setQuestion(view.question);
  followLaying(view, show);
  showScene();
  showPlayers(view);
  showNow(view);
  showAnswers(view);
  showCommands(view);
  showEnding(view);
}

show();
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
