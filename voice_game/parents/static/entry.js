// The way in: the gate, and then for a phone the code.

import { byId, write } from "./elements.js";
import { enter, poll } from "./server.js";

let pairing = false;

function step(name) {
  byId("gate").hidden = name !== "gate";
  byId("pairing").hidden = name !== "pairing";
}

function onSubmit(form, input, what, next) {
  byId(form).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!byId(input).value.trim()) return byId(input).focus();
    const refusal = await enter(what, byId(input).value);
    byId(input).value = "";
    write(byId(what === "gate" ? "gate-error" : "code-error"), refusal);
    if (refusal) byId(input).focus();
    else await next();
  });
}

onSubmit("gate", "gate-answer", "gate", async () => {
  await poll(); // for a phone, it brings the gate's next numbers
  if (!pairing) return;
  write(byId("code-error"), "");
  step("pairing");
  byId("code").focus();
});
onSubmit("pairing", "code", "pair", async () => {
  await poll();
  step("gate");
});
byId("repeat").addEventListener("click", async () => write(byId("code-error"), await enter("repeat")));
byId("new-code").addEventListener("click", () => step("gate"));

export function showEntry(view) {
  pairing = view.pairing;
  write(byId("gate-words"), `What is ${view.gate.join(" ")}?`);
  write(byId("gate-go"), pairing ? "Get a code to pair this phone" : "Open");
  const source = view.sound ? "Listen: the game says a code aloud, and prints it in its terminal." : "The game has printed a code in its terminal.";
  write(byId("code-source"), `${source} It lasts five minutes.`);
  byId("repeat").hidden = !view.sound;
}
