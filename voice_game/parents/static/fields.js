// One setting's control. It saves itself, and shows a refusal beside it.

import { areYouSure } from "./actions.js";
import { capital, html, redraw, write } from "./elements.js";
import { order } from "./server.js";

const SAVED_MS = 4000;
const SETTLED_MS = 2000; // a time that is being typed or scrolled to passes through others
const USUAL_HOURS = ["19:30", "07:00"];

// Each control takes the field and `save`. It gives its `inputs`, its `parts` and a `show(field, view)`.

function slider(field, save) {
  const output = html("output", { "aria-hidden": "true" });
  const input = html("input", {
    type: "range", min: field.min, max: field.max, step: field.step,
    input: () => write(output, input.value), change: () => save(input.value),
  });
  const show = ({ value }) => write(output, String((input.value = value))); // not rounded to a step
  return { inputs: [input], parts: [html("div", { class: "row" }, input, output)], show };
}

function text(field, save) {
  const button = html("button", { class: "main", hidden: "" }, "Save");
  const commit = async () => {
    if (button.hidden) return;
    button.hidden = true;
    await save(input.value);
  };
  const input = html("input", {
    inputmode: field.type === "number" ? (field.whole ? "numeric" : "decimal") : undefined,
    placeholder: field.unset, autocomplete: "off", autocapitalize: field.name === "name" ? "words" : "none",
    input: () => (button.hidden = false), change: commit,
  });
  const row = html("form", { class: "row", submit: (event) => (event.preventDefault(), commit()) }, input, button);
  const show = ({ value }) => button.hidden && (input.value = value || "");
  return { inputs: [input], parts: [row], show };
}

function toggle(field, save) {
  const input = html("input", { type: "checkbox", change: () => save(String(input.checked)) });
  return { inputs: [input], parts: [], show: ({ value }) => (input.checked = value) };
}

function choicesOf(field, view) {
  if (field.key === "voice") return view.voices;
  const device = field.type !== "choice";
  const named = device ? (view.devices[field.key] ?? []) : field.choices;
  const unset = device || field.optional ? [["", field.unset || "Not set"]] : [];
  return [...unset, ...named.map((name) => [name, device ? name : capital(name)])];
}

function menu(field, save) {
  const input = html("select", { change: () => save(input.value) });
  function show(now, view) {
    const choices = choicesOf(now, view);
    const all = choices.some(([value]) => value === now.value) ? choices : [...choices, [now.value, now.value]];
    redraw(input, all, () => all.map(([value, label]) => html("option", { value }, label)));
    if (input.value !== now.value) input.value = now.value;
  }
  return { inputs: [input], parts: [html("div", { class: "row" }, input)], show };
}

function hasBegun(from, until) {
  const now = new Date().toTimeString().slice(0, 5);
  return from < until ? from <= now && now < until : from <= now || now < until;
}

function hours(field, save) {
  let [settling, endsAGame] = [undefined, false];
  function commit() {
    if (settling === undefined) return;
    clearTimeout(settling);
    settling = undefined;
    if (on.checked && !(from.value && until.value)) return;
    const ends = on.checked && endsAGame && hasBegun(from.value, until.value);
    if (ends && !areYouSure("Bedtime now", "That bedtime has begun, so the game is saved and says goodnight.")) return;
    save(on.checked ? `${from.value}-${until.value}` : "");
  }
  function edit() {
    clearTimeout(settling);
    settling = setTimeout(commit, SETTLED_MS);
  }
  const on = html("input", { type: "checkbox", change: () => (edit(), commit()) });
  const [from, until] = [0, 1].map(() => html("input", { type: "time", input: () => ((on.checked = true), edit()) }));
  const leaving = ({ relatedTarget }) => row.contains(relatedTarget) || relatedTarget === on || commit();
  const row = html("div", { class: "row", focusout: leaving }, html("label", {}, "Asleep from", from), html("label", {}, "Until", until));
  function show({ times }, view) {
    endsAGame = view.speaker && view.doing === "playing";
    if (settling !== undefined) return;
    on.checked = times.length > 0;
    if (row.contains(document.activeElement)) return;
    [from, until].forEach((input, n) => (input.value = times[n] ?? (input.value || USUAL_HOURS[n])));
  }
  return { inputs: [on, from, until], parts: [row], show };
}

function controlFor(field) {
  if (field.type === "choice" || ["voice", "microphone", "loudspeaker"].includes(field.key)) return menu;
  return { switch: toggle, hours }[field.type] ?? (field.step ? slider : text);
}

/** `sure` may ask before a value is saved. Returns the element, and a function that shows a new state. */
export function makeField(field, sure = () => true) {
  const id = `set-${field.key}`;
  const saved = html("span", { class: "saved", role: "status" });
  const error = html("p", { class: "error", id: `${id}-error`, role: "alert" });
  const again = html("button", { class: "again", hidden: "", click: () => save(tried) }, "Try again");
  const note = html("p", { class: "note", id: `${id}-note` });
  let [saving, held, latest, fading, tried] = [0, false];

  async function save(value) {
    if (!sure(value)) return show(...latest);
    saving++;
    tried = value;
    clearTimeout(fading);
    write(saved, "Saving…");
    const refusal = await order("set", field.key, value);
    saving--;
    write(error, refusal);
    again.hidden = !refusal;
    const counts = !latest[0].overruled;
    saved.className = counts ? "saved" : "kept";
    write(saved, refusal ? "" : counts ? "✓ Saved" : "Not in force");
    fading = setTimeout(() => write(saved, ""), SAVED_MS);
    for (const input of control.inputs) input.setAttribute("aria-invalid", Boolean(refusal));
    show(...latest);
  }

  function show(now, view) {
    latest = [now, view];
    write(note, now.overruled || now.note);
    const beingMended = error.textContent && (kind === text || kind === hours);
    if (!saving && !held && !beingMended) control.show(now, view);
  }

  const kind = controlFor(field);
  const control = kind(field, save);
  const [first] = control.inputs;
  first.id = id;
  for (const input of control.inputs) input.setAttribute("aria-describedby", `${error.id} ${note.id}`);
  if (kind === slider) {
    first.addEventListener("input", () => (held = true));
    for (const name of ["change", "pointerup", "pointercancel", "blur"]) first.addEventListener(name, () => (held = false));
  }
  // Typing on makes the refused value an old one, which "Try again" must not send.
  if (kind === text) first.addEventListener("input", () => (again.hidden = true));
  const ticked = first.type === "checkbox";
  const label = ticked ? html("label", { class: "switch" }, first, field.label) : html("label", { for: id }, field.label);
  const heading = html("div", { class: "heading" }, label, saved);
  const classes = kind === toggle ? "field ticked" : "field";
  return { element: html("div", { class: classes, "data-key": field.key }, heading, control.parts, error, again, note), show };
}

/** Fields that are made once, and found again by their keys. */
export class Form {
  #made = new Map();

  place(field, sure) {
    this.#made.set(field.key, makeField(field, sure));
    return this.#made.get(field.key).element;
  }

  has = (field) => this.#made.has(field.key);

  show(fields, view) {
    for (const field of fields) this.#made.get(field.key)?.show(field, view);
  }
}
