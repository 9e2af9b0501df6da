// Buttons that give the game an order, after asking where it can't be undone.

import { byId, html, write } from "./elements.js";
import { order } from "./server.js";

export function areYouSure(action, consequence) {
  const dialog = byId("sure");
  write(byId("sure-title"), `${action}?`);
  write(byId("sure-text"), consequence);
  write(byId("sure-yes"), action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

/** By the button's `data-do`, `data-key` and `data-sure`. It fires "done" if the game did it. */
export function wire(button) {
  const outcome = html("p", { role: "status" });
  button.parentElement.append(outcome);
  button.addEventListener("click", async () => {
    const { do: what, key, sure } = button.dataset;
    if (sure && !(await areYouSure(button.textContent, sure))) return;
    for (const earlier of button.parentElement.querySelectorAll("[role=status]")) write(earlier, "");
    const refusal = await order(what, key);
    outcome.className = refusal ? "error" : "saved";
    write(outcome, refusal || (sure ? "✓ Done" : ""));
    if (!refusal) button.dispatchEvent(new Event("done"));
  });
}

export function actionRow(attributes, label) {
  const button = html("button", attributes, label);
  const row = html("div", { class: "buttons" }, button);
  wire(button);
  return row;
}
