// The strip of what is happening now: the host's own question, or what the scene puts there, or whose turn it is.

import { drawingOf } from "./buttons.js";
import { answerDrawing, playerDrawing } from "./drawings.js";
import { art, byId, html, icon, picture, range, update } from "./elements.js";
import { members } from "./people.js";

const MOST_PICTURED = 3;

// The host's questions, each as a row of pictures. "about" stands for what that question is about.
const ASKED = {
  game: ["game"],
  another: ["game"],
  go_on: ["about", "lets_go"],
  count: ["children"],
  team: ["me", "colours"],
  colour: ["me", "about"],
  more: ["can_i_play"],
  size: ["age"],
  before: ["about", "before"],
  same_team: ["team"],
  who: ["about"],
  was_it: ["heard", "about"],
  commands: ["about"],
  stop: ["stop"],
  oops: ["oops"],
};

function slot(item) {
  if (!(item instanceof SVGSVGElement)) return item;
  const holder = html("div", {}, item);
  holder.style.aspectRatio = item.viewBox.baseVal.width / item.viewBox.baseVal.height;
  return holder;
}

const whose = ({ turn }) => turn && icon(playerDrawing(turn), `${turn}'s turn`);

/** What to do: a pair of hands for each clap, or the animals in their order. Each gets a tick once it is done. */
function challenge({ name, words, count, done }) {
  const own = ["still", "whisper"].includes(name) && icon(`button-${name}`, name);
  const things = name === "claps" ? range(count).map(() => "clap") : words;
  const pictures = things.map((thing, n) => {
    const ticked = name === "claps" ? n < done.length : done.includes(thing);
    const tick = ticked && art("button-yes", 76, 76, 48);
    return picture(ticked ? `${thing}, done` : thing, 100, art(answerDrawing(thing), 50, 50, 100), tick);
  });
  return [own, pictures];
}

function hostsQuestion(view) {
  const { topic, about, answers, challenge: task } = view.question ?? {};
  if (task) return challenge(task);
  if (topic === "pause") return icon("button-wait", "A break");
  if (topic === "team_shout") {
    const team = view.players.find(({ name }) => name === answers[0].id);
    return [icon(playerDrawing(team.name), team.name), picture(`${team.children.length} children`, 200, members(team, 200))];
  }
  // A game may ask in the lobby too, where its scene is not yet on.
  const row = Object.keys(ASKED).includes(topic) ? ASKED[topic] : !view.board && answers?.slice(0, MOST_PICTURED).map(({ id }) => id);
  if (!row?.length) return null;
  const things = row.map((one) => (one === "about" ? about : one)).filter((one) => one && one !== view.turn);
  return [whose(view), things.map((one) => picture(one, 100, drawingOf(one, view))), icon("question-mark")];
}

export function showNow(view, scene) {
  const items = hostsQuestion(view) ?? scene.now?.(view) ?? whose(view);
  update(byId("now"), [items].flat(Infinity).filter(Boolean).map(slot));
}
