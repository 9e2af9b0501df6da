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
import { nextDue, presentCaption, showCaptions, takeCaptions } from "./speech.js";
import { showStatus } from "./status.js";
import { setQuestion } from "./touch.js";
import { keepScreenOn } from "./wake-lock.js";

const NO_GAME = { game: null, listening: false, turn: null, winners: null, players: [], commands: [], question: null, board: null };
const LOBBY = { board: lobby };

let sent = NO_GAME;
let shown = {};
let lost = false;
let ended = false;
let nextLine;

function showBoard(game, scene, view) {
  if (game !== shown.game || scene !== shown.scene) {
    const frame = svg("svg", { id: "scene", viewBox: "0 0 1000 780", role: "group", "aria-label": "The board" });
    byId("scene").replaceWith(frame);
    shown = { game, scene, show: (scene.board ?? meadow)(frame) };
  }
  shown.show(view);
}

function draw(view) {
  const game = view.board ? view.game : null;
  const scene = game ? sceneOf(game) : LOBBY;
  useDrawingsOf(view.game);
  useStyleOf(game);
  document.body.dataset.layout = !game ? "lobby" : scene.bigBoard ? "big-board" : "game";
  showBoard(game, scene, view);
  for (const showPart of [showPlayers, showNow, showAnswers, showCommands, showEnding]) showPart(view, scene);
}

function status(due) {
  if (lost) return "lost";
  if (due) return "talking";
  return sent.over ? "away" : sent.listening ? "listening" : "talking";
}

/** Whether the question stays out of sight until all that leads up to it has been said. */
function mustWait(view) {
  // To see "keep still" coming would spoil it, and nobody should end the closing story by a stray touch.
  if (view.winners || view.question?.challenge?.name === "still") return true;
  try {
    return Boolean(view.board && sceneOf(view.game).holdsBack?.(view));
  } catch (error) {
    dropScene(view.game, error);
    return false;
  }
}

function show() {
  const due = nextDue();
  const heldBack = (due || !sent.listening) && mustWait(sent);
  const view = { ...sent, caption: presentCaption() };
  if (lost || heldBack) Object.assign(view, { question: null, interrupts: lost ? null : (sent.question ?? sent.interrupts) });
  setQuestion(view.question ?? view.interrupts);
  try {
    draw(view);
  } catch (error) {
    dropScene(view.game, error);
    draw(view);
  }
  showCaptions(!heldBack);
  showStatus(status(due));
  keepScreenOn(sent !== NO_GAME && !sent.over && !lost);
  clearTimeout(nextLine);
  if (due) nextLine = setTimeout(show, due - performance.now());
}

function start() {
  show();
  // A scene's own listeners may have changed what it would draw.
  for (const type of ["click", "keydown"]) addEventListener(type, show);
  connect(
    (state, first) => {
      sent = state.view ?? { ...NO_GAME, over: true };
      lost = Boolean(state.frozen);
      ended = false;
      takeCaptions(state, first);
      show();
    },
    (saidGoodbye) => {
      // A game that has ended is not lost, and its last picture is often the winner's.
      ended ||= saidGoodbye && sent.over;
      lost = !ended;
      show();
    },
  );
}

loadScenes().then(start);
