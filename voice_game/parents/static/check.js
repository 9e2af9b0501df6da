// The sound check's findings, as they come.

import { byId, capital, html, redraw, write } from "./elements.js";
import { forPage } from "./words.js";

const MARKS = { ok: ["✓", "fine"], note: ["!", "could be better"], broken: ["✗", "needs mending"] };
const ABOUT = "Sit the children where they play. The speaker asks each for their colour. A game that is on is saved, and stops.";

function verdict({ running, findings }, view) {
  if (running) return "Checking…";
  if (!findings.length) return "";
  const any = (wanted) => findings.some((finding) => finding.verdict === wanted);
  if (any("broken")) return "Something needs mending. See above.";
  if (!findings.some(({ part, verdict }) => verdict === "ok" && part in view.fields)) return "No child was heard, so the check is not finished.";
  return any("note") ? "Nothing is broken, but see the advice above." : "Ready to play.";
}

export function showCheck(view) {
  const { running, findings, level } = view.check;
  write(byId("check-about"), view.sound ? ABOUT : "This game is running without sound, so there is nothing to check.");
  byId("check").hidden = running;
  byId("stop-check").hidden = byId("metering").hidden = !running;
  byId("level").value = level;
  redraw(byId("findings"), findings, () =>
    findings.map(({ part, verdict, text }) =>
      html("li", {}, html("strong", { class: verdict === "note" ? "" : verdict }, `${MARKS[verdict][0]} ${capital(part)}: ${MARKS[verdict][1]}`), forPage(text))));
  write(byId("verdict"), verdict(view.check, view));
}
