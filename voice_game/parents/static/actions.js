// Buttons that give the game an order, after asking where it can't be undone.

import { html, write } from "./elements.js";
import { order } from "./server.js";

export const areYouSure = (action, consequence) => confirm(`${action}?\n\n${consequence}`);

/** By the button's `data-do`, `data-key`, `data-value` and `data-sure`. It fires "done" if the game did it. */
export function wire(button) {
  const outcome = html("p", { role: "status" });
  button.parentElement.append(outcome);
  button.addEventListener("click", async () => {
    const { do: what, key, value, sure } = button.dataset;
    if (sure && !areYouSure(button.textContent, sure)) return;
    for (const earlier of button.parentElement.querySelectorAll("[role=status]")) write(earlier, "");
    const refusal = await order(what, key, value);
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
