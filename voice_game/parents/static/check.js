// The sound check's findings, as they come.

import { byId, capital, html, redraw, write } from "./elements.js";

const MARKS = { ok: ["✓", "fine"], note: ["!", "could be better"], unsure: ["?", "only you can tell"], broken: ["✗", "needs mending"] };
const ABOUT = "Sit the children where they play. The speaker asks each for their colour. A game that is on is saved, and stops.";

let heardByParent; // asked where the microphone can't tell
let latest;

for (const [id, answer] of [["heard-yes", true], ["heard-no", false]]) {
  byId(id).addEventListener("click", () => ((heardByParent = answer), showCheck(latest)));
}

byId("check").addEventListener("click", () => (heardByParent = undefined));

/** The loudspeaker's finding, once the parent has answered. */
function settled(finding) {
  if (finding.verdict !== "unsure" || heardByParent === undefined) return finding;
  const silent = "Unmute it and turn it up, or choose another under “Voice and sound”. Then check again.";
  return { ...finding, verdict: heardByParent ? "ok" : "broken", text: heardByParent ? "You heard it." : silent };
}

function verdict({ running, findings }, view) {
  if (running) return "Checking…";
  if (!findings.length) return "";
  const any = (wanted) => findings.some((finding) => finding.verdict === wanted);
  if (any("broken")) return "Something needs mending. See above.";
  if (any("unsure")) return "Answer the question above to finish the check.";
  if (!findings.some(({ part, verdict }) => verdict === "ok" && part in view.fields)) return "No child was heard, so the check is not finished.";
  return any("note") ? "Nothing is broken, but see the advice above." : "Ready to play.";
}

export function showCheck(view) {
  latest = view;
  const { running, level } = view.check;
  const findings = view.check.findings.map(settled);
  const without = view.missing ? "The game has no sound yet. See the top of this page." : "This game was started with --text, so it has no sound to check.";
  write(byId("check-about"), view.sound ? ABOUT : view.doing === "starting" ? "The game is still starting." : without);
  byId("heard").hidden = running || !view.check.findings.some(({ verdict }) => verdict === "unsure");
  byId("check").hidden = running;
  byId("stop-check").hidden = byId("metering").hidden = !running;
  byId("level").value = level;
  redraw(byId("findings"), findings, () =>
    findings.map(({ part, verdict, text }) =>
      html("li", {}, html("strong", { class: verdict === "note" ? "" : verdict }, `${MARKS[verdict][0]} ${capital(part)}: ${MARKS[verdict][1]}`), text)));
  write(byId("verdict"), verdict({ running, findings }, view));
}
