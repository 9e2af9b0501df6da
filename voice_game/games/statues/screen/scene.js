// Sleeping Dragon on the table screen: the cave, the stones that lead to the treasure, and his snores.

import { art, box, disc, icon, part, picture, range, redraw, shape, svg } from "/static/draw.js";

const ANIMALS = ["frog", "monkey", "duck", "snake", "lion", "bat", "mole", "troll"];
const PETS = { mouse: "animal-mouse", bird: "animal-bird", baby_dragon: "speaker-baby" };
const GEMS = [[70, 330], [150, 210], [-120, 420], [1090, 330], [930, 110]];
// Along the front of the cave and back, to end at the treasure.
const STONES = [[860, 730], [700, 735], [540, 735], [380, 730], [220, 715], [110, 640], [130, 530], [270, 520], [410, 570], [560, 560], [690, 510]];
const FINE = { "stroke-width": 1.3 };

const drawingOf = (thing) => (thing === "balloons" ? thing : `${ANIMALS.includes(thing) ? "animal" : "button"}-${thing}`);

const isFreeze = (question) => ["freeze", "challenge_still"].includes(question?.topic);

function cave() {
  return svg(
    "g",
    { "aria-hidden": "true" },
    box(-3000, -3000, 7000, 7000, { fill: "#8f83b8", stroke: "none" }),
    shape("M-200 420Q-60 20 500 10T1200 420z", "#c9bfe8", { stroke: "none" }),
    box(-3000, 380, 7000, 3000, { fill: "#ead9b8", stroke: "none" }),
    GEMS.map(([x, y]) => part("twinkle", x, y, 2, { fill: "#fff6c8" })),
    shape("M470 450Q500 330 720 330T985 450z", "#ffd24d"),
    range(9).map((n) => disc(530 + n * 50, 428 - (n % 2) * 14, 13, { fill: "#ffe995" })),
  );
}

function dragon({ snores, most_snores, earmuffs, teddy, extras }, peeks) {
  const facing = { ...FINE, transform: "translate(1480 0) scale(-1 1)" };
  const label = snores ? `The dragon sleeps, with ${snores} snores left` : "The dragon is awake";
  return svg(
    "g",
    { role: "img", "aria-label": label },
    art(!snores ? "awake" : peeks ? "peeking" : "asleep", 740, 250, 440, facing),
    earmuffs && art("earmuffs", 740, 250, 440, facing),
    teddy && art("button-teddy", 720, 375, 110),
    extras.includes("party") && art("balloons", 920, 120, 170),
    range(most_snores).map((n) =>
      svg(
        "g",
        { class: n < snores ? "snore" : "snore spent" },
        disc(470 - n * 100, 190 - n * 25, 46, { fill: "#fff", stroke: "none" }),
        part("snore", 470 - n * 100, 190 - n * 25, 2),
      ),
    ),
  );
}

export function board(frame) {
  const [path, sleeper, met, team] = [svg("g"), svg("g"), svg("g"), svg("g", { class: "piece", role: "img" })];
  frame.append(cave(), sleeper, met, path, team);
  return ({ board, question }) => {
    const { steps, goal, extras } = board;
    const peeks = isFreeze(question);
    const moves = board.dancing && !question;
    redraw(sleeper, [board.snores, board.most_snores, board.earmuffs, board.teddy, extras, peeks], () => dragon(board, peeks));
    const thing = board.shown.length === 1 && !board.dancing && board.shown[0];
    redraw(met, thing, () => thing && art(drawingOf(thing), 300, 370, 210, { role: "img", "aria-label": thing }));
    redraw(path, steps, () => [
      range(goal).map((n) => disc(...STONES[n], 34, { fill: n <= steps ? "#8fce6e" : "#fff" })),
      art("crown", ...STONES[goal], 100),
    ]);
    redraw(team, [moves, extras], () =>
      svg(
        "g",
        { class: moves ? "dancing" : undefined },
        extras.filter((one) => PETS[one]).map((one, n) => art(PETS[one], -60 + 60 * n, -150, 66)),
        art("button-team", 0, -58, 140),
      ),
    );
    const [x, y] = STONES[steps];
    team.style.transform = `translate(${x}px, ${y}px)`;
    team.setAttribute("aria-label", `The children, ${goal - steps} steps from the treasure`);
  };
}

const twoSteps = (x) => [disc(x, 66, 19, { fill: "#8fce6e" }), disc(x + 42, 40, 19, { fill: "#8fce6e" })];

/** To see Freeze or Roar coming would spoil the dance. */
export const holdsBack = ({ board }) => board.dancing;

export function now({ board, question }) {
  if (isFreeze(question)) return [icon("button-statues", "Freeze")];
  if (board.dancing) return [icon("note", "Music"), board.shown.map((one) => icon(drawingOf(one), one))];
  if (question?.topic === "teddy") {
    return [
      picture("The short cut saves two steps", 200, art(drawingOf(board.shown[0]), 50, 50, 100), twoSteps(130)),
      picture("Teddy gives a snore", 190, art("button-teddy", 50, 50, 100), part("snore", 145, 50, 2.4)),
    ];
  }
  const asked = {
    move: icon("note", "A dance"),
    way: picture("A short cut of two steps", 90, twoSteps(25)),
    prize: icon("button-race", "A prize"),
  }[question?.topic];
  return asked ? [asked, icon("question-mark")] : [];
}

export function ending({ board, players }) {
  const everyone = players.length === 0 && art("player-everyone", 300, 400, 130);
  if (!board.prize) return { drawing: [art("awake", 300, 200, 300, FINE), everyone], label: "The dragon woke up" };
  return { drawing: [art("awake", 235, 190, 240, FINE), art(`button-${board.prize}`, 410, 230, 130)] };
}

export const lobby = () => ({
  label: "The sleeping dragon's cave",
  drawing: [
    shape("M40 540Q70 270 250 270T460 540z", "#8f83b8"),
    shape("M90 540Q110 340 250 340T410 540z", "#c9bfe8"),
    art("asleep", 250, 460, 250, FINE),
    part("snore", 330, 385, 1.6),
  ],
});
