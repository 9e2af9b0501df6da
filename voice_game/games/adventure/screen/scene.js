// The adventure on the table screen: a picture for each chapter, and the pets that the children have chosen.

import { art, countryside, icon, picture, range, redraw, svg } from "/static/draw.js";

const [DOCTOR, DRAGON, ASLEEP, BABY] = ["keybit:doctor", "dragon:dragon", "statues:asleep", "speaker-baby"];
// What each chapter shows before its challenge, and after it.
const CHAPTERS = [
  [["egg", "door"], ["egg", DOCTOR]],
  [["egg", "tree", "tree"], ["tree", DRAGON]],
  [["door", DOCTOR, "door"], ["bookshelf", "egg", "statues:button-drum"]],
  [[ASLEEP, "nest"], [ASLEEP, "nest"]],
  [["egg", "rain"], ["dragon:button-bear", "egg", "dragon:footprint"]],
  [["rain", "egg", DOCTOR], ["bookshelf", "egg"]],
  [["egg", ASLEEP], ["animal-duck", DRAGON, "animal-cow"]],
  [[DOCTOR, "flying-egg"], ["dragon:button-bridge", "flying-egg"]],
  [["tree", "flying-egg"], ["tree", "egg-in-tree"]],
  [["tree", "animal-owl"], ["egg", "animal-owl"]],
  [[ASLEEP, "cracked-egg"], [ASLEEP, BABY]],
  [[ASLEEP, BABY], [DRAGON, BABY, "statues:button-cake"]],
];

const row = (names, y, size, attributes) =>
  names.map((name, n) => art(name, 500 + (n - (names.length - 1) / 2) * size * 1.05, y, size, attributes));

export function board(frame) {
  return ({ board }) =>
    redraw(frame, board, () => [
      countryside(500),
      svg(
        "g",
        { role: "img", "aria-label": `Chapter ${board.chapter} of the adventure` },
        row(CHAPTERS[board.chapter - 1][Number(board.begun)], 400, 310, { "stroke-width": 1.8 }),
        row(board.pets.map((pet) => `animal-${pet}`), 670, 170, { "stroke-width": 2.4 }),
      ),
    ]);
}

export function now({ board, question }) {
  const newest = board.pets[board.pets.length - 1];
  if (question?.topic === "pet_name") return [icon(`animal-${newest}`, newest), icon("question-mark")];
  if (question?.topic === "pet") return [icon("button-me", "Your pet"), icon("question-mark")];
  const eggs = range(CHAPTERS.length).map((n) =>
    art("egg", 25 + 50 * (n % 6), n < 6 ? 25 : 75, 48, { opacity: n < board.chapter ? 1 : 0.25 }),
  );
  return [picture(`${board.chapter} of ${CHAPTERS.length} chapters`, 300, eggs)];
}
