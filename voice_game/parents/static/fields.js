// One setting's control. It saves itself, and shows a refusal beside it.

import { capital, html, redraw, write } from "./elements.js";
import { order } from "./server.js";
import { forPage, wordsFor } from "./words.js";

const SAVED_MS = 4000;
const USUAL_HOURS = "19:30-07:00";

// Each control takes the field, its words and `save`. It gives its `inputs`, its `parts` and a `show(field, view)`.

function slider(field, words, save) {
  const output = html("output", { "aria-hidden": "true" });
  const input = html("input", {
    type: "range", min: field.min, max: field.max, step: words.step,
    input: () => write(output, input.value), change: () => save(input.value),
  });
  const show = ({ value }) => write(output, String((input.value = value))); // not rounded to a step
  return { inputs: [input], parts: [html("div", { class: "row" }, input, output)], show };
}

function text(field, words, save) {
  const button = html("button", { class: "main", hidden: "" }, "Save");
  const commit = async () => {
    if (button.hidden) return;
    button.hidden = true;
    await save(input.value);
  };
  const input = html("input", {
    inputmode: field.type === "number" ? (field.whole ? "numeric" : "decimal") : undefined,
    placeholder: words.unset, autocomplete: "off", autocapitalize: field.name === "name" ? "words" : "none",
    input: () => (button.hidden = false), change: commit,
  });
  const row = html("form", { class: "row", submit: (event) => (event.preventDefault(), commit()) }, input, button);
  const show = ({ value }) => button.hidden && (input.value = value || "");
  return { inputs: [input], parts: [row], show };
}

function toggle(field, words, save) {
  const input = html("input", { type: "checkbox", change: () => save(String(input.checked)) });
  return { inputs: [input], parts: [], show: ({ value }) => (input.checked = value) };
}

function choicesOf(field, words, view) {
  if (field.key === "voice") return view.voices;
  const device = field.type !== "choice";
  const named = device ? (view.devices[field.key] ?? []) : field.choices;
  const unset = device || field.optional ? [["", words.unset ?? "Not set"]] : [];
  return [...unset, ...named.map((name) => [name, device ? name : capital(name)])];
}

function menu(field, words, save) {
  const input = html("select", { change: () => save(input.value) });
  function show(now, view) {
    const choices = choicesOf(now, words, view);
    const all = choices.some(([value]) => value === now.value) ? choices : [...choices, [now.value, now.value]];
    redraw(input, all, () => all.map(([value, label]) => html("option", { value }, label)));
    if (input.value !== now.value) input.value = now.value;
  }
  return { inputs: [input], parts: [html("div", { class: "row" }, input)], show };
}

/** It waits for its button: a half-typed time could end the game that is on. */
function hours(field, words, save) {
  let edited = false;
  const [from, until] = [0, 1].map(() => html("input", { type: "time", input: () => (edited = true, set.hidden = false) }));
  const commit = (value) => ((edited = false), save(value));
  const set = html("button", { class: "main", click: () => commit(`${from.value}-${until.value}`) }, "Set bedtime");
  const clear = html("button", { click: () => commit("") }, "No bedtime");
  const state = html("p", { class: "note" });
  function show({ value }, view) {
    const meaning = value ? "It winds down before then, and stays silent." : "No bedtime is set.";
    write(state, view.speaker ? meaning : `${value ? "" : "None is set. "}Only the shelf speaker keeps a bedtime.`);
    clear.hidden = !value;
    if (edited) return;
    set.hidden = Boolean(value);
    const [start, end] = (value || USUAL_HOURS).split("-");
    if (from.value !== start) from.value = start;
    if (until.value !== end) until.value = end;
  }
  const row = html("div", { class: "row" }, html("label", {}, "Asleep from", from), html("label", {}, "Until", until));
  return { inputs: [from, until], parts: [state, row, html("div", { class: "buttons" }, set, clear)], show };
}

function controlFor(field, words) {
  if (field.type === "choice" || ["voice", "microphone", "loudspeaker"].includes(field.key)) return menu;
  return { switch: toggle, hours }[field.type] ?? (words.step ? slider : text);
}

/** `sure` may ask before a value is saved. Returns the element, and a function that shows a new state. */
export function makeField(field, sure = async () => true) {
  const words = wordsFor(field);
  const id = `set-${field.key}`;
  const saved = html("span", { class: "saved", role: "status" });
  const error = html("p", { class: "error", id: `${id}-error`, role: "alert" });
  const note = html("p", { class: "note", id: `${id}-note` });
  let [saving, held, latest, fading] = [0, false];

  async function save(value) {
    saving++;
    clearTimeout(fading);
    const wanted = await sure(value);
    write(saved, wanted ? "Saving…" : "");
    const refusal = wanted ? await order("set", field.key, value) : "";
    saving--;
    write(error, forPage(refusal));
    write(saved, wanted && !refusal ? "✓ Saved" : "");
    fading = setTimeout(() => write(saved, ""), SAVED_MS);
    for (const input of control.inputs) input.setAttribute("aria-invalid", Boolean(refusal));
    show(...latest);
  }

  function show(now, view) {
    latest = [now, view];
    const overruled = view.flags.includes(field.key) && `The game was started with --${field.key}, which wins.`;
    const top = field.key === "volume" && view.fields[""].find(({ key }) => key === "top_volume").value;
    const capped = top && top < now.value && `“Loudest it may get” holds it at ${top}.`;
    write(note, overruled || capped || (view.speaker && words.onShelf) || (words.note ?? ""));
    const beingMended = error.textContent && (kind === text || kind === hours);
    if (!saving && !held && !beingMended) control.show(now, view);
  }

  const kind = controlFor(field, words);
  const control = kind(field, words, save);
  const [first] = control.inputs;
  first.id = id;
  for (const input of control.inputs) input.setAttribute("aria-describedby", `${error.id} ${note.id}`);
  if (kind === slider) {
    first.addEventListener("input", () => (held = true));
    for (const name of ["change", "pointerup", "pointercancel", "blur"]) first.addEventListener(name, () => (held = false));
  }
  const label =
    kind === hours ? html("strong", { id: `${id}-label` }, words.label)
    : kind === toggle ? html("label", { class: "switch" }, first, words.label)
    : html("label", { for: id }, words.label);
  const group = kind === hours ? { role: "group", "aria-labelledby": label.id } : {};
  const heading = html("div", { class: "heading" }, label, saved);
  return { element: html("div", { class: "field", "data-key": field.key, ...group }, heading, control.parts, error, note), show };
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
