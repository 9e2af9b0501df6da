// Whether the game is listening, talking, asleep or lost.

import { closeDialog } from "./dialogs.js";
import { byId, html, icon, redraw } from "./elements.js";

const LABELS = { listening: "Listening", talking: "Talking", away: "Asleep", lost: "Lost" };
const NOTICES = {
  away: ["The game is asleep."],
  lost: ["This page has lost the game.", "It will come back by itself. If not, ask a grown-up to check the game and the Wi-Fi."],
};

export function showStatus(state) {
  const [sign, notice] = [byId("listening"), byId("notice")];
  sign.dataset.state = notice.className = state;
  redraw(sign, state, () => icon(`state-${state}`, LABELS[state]));
  redraw(notice, state, () => NOTICES[state] && [icon(`state-${state}`), NOTICES[state].map((line) => html("p", {}, line))]);
  if (state === "lost") closeDialog();
}
