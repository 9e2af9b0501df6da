// A panel over the page, which any touch or Escape closes. Safari has <dialog> only from 15.4.

/** @type {{dialog: HTMLElement, opener: Element | null} | null} */
let open = null;

/** @param {HTMLElement} dialog */
const stopsOf = (dialog) => [...dialog.querySelectorAll("button:enabled, [tabindex]")].filter((one) => one instanceof HTMLElement);

/** @param {HTMLElement} dialog */
export function openDialog(dialog) {
  open = { dialog, opener: document.activeElement };
  dialog.hidden = false;
  stopsOf(dialog)[0]?.focus();
}

export function closeDialog() {
  if (!open) return;
  open.dialog.hidden = true;
  if (open.opener instanceof HTMLElement) open.opener.focus();
  open = null;
}

for (const dialog of document.querySelectorAll("[role=dialog]")) {
  // A list itself is hit only on its scroll bar or its edge.
  dialog.addEventListener("click", ({ target }) => target instanceof HTMLOListElement || closeDialog());
}

addEventListener("keydown", (press) => {
  if (press.key === "Tab") document.body.classList.add("by-keyboard");
  if (press.key === "Escape") closeDialog();
  if (press.key !== "Tab" || !open) return;
  const stops = stopsOf(open.dialog);
  const now = stops.findIndex((one) => one === document.activeElement);
  stops[(now + (press.shiftKey ? stops.length - 1 : 1)) % stops.length]?.focus();
  press.preventDefault();
});
