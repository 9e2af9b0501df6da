// A card for each child: name, age, needs and record.

import { actionRow } from "./actions.js";
import { byId, capital, html, redraw, write } from "./elements.js";
import { Form } from "./fields.js";

const FIRST = ["name", "age"];
const GONE = "Their name, needs and record are deleted, with any unfinished game that they are in. A game that is on stops. It can't be undone.";

const cards = new Map();
const added = new Set(); // on this page, with nothing set yet
let latest;

const valueOf = (view, child, name) => view.fields[child.id]?.find((field) => field.name === name).value;
const isVisitor = (child) => child.id !== child.colour;
const nameOf = (view, child) => valueOf(view, child, "name") || (isVisitor(child) ? "A visitor" : capital(child.colour));

function makeCard(child, view) {
  const form = new Form();
  const fields = view.fields[child.id] ?? [];
  const [name, brief, record] = [html("bdi"), html("span"), html("ul")];
  const first = FIRST.flatMap((wanted) => fields.filter((field) => field.name === wanted && !field.game));
  const needs = fields.filter((field) => !first.includes(field)).sort((a, b) => Boolean(a.game) - Boolean(b.game));
  const done = () => (added.delete(child.id), showChildren(latest));
  const deleting = actionRow({ class: "danger", "data-do": "delete_child", "data-key": child.id, "data-sure": GONE, done }, "");
  const element = html(
    "details", { class: "child", "data-colour": child.colour, "data-child": child.id },
    html("summary", {}, name, brief),
    first.map((field) => form.place(field)),
    needs.length > 0 && html("details", {}, html("summary", {}, "Needs"), needs.map((field) => form.place(field))),
    html("h3", {}, "Record"), record, deleting,
  );

  function show(now, state) {
    const age = valueOf(state, now, "age") || now.age;
    const games = Object.entries(now.record).map(([game, { won, played }]) => `${capital(state.games[game] ?? game)}: won ${won} of ${played}`);
    write(name, nameOf(state, now));
    write(brief, `Plays as ${capital(now.colour)}${age ? `, age ${age}` : ""}`);
    write(deleting.firstChild, `Delete ${isVisitor(now) ? "this visitor" : nameOf(state, now)}`);
    redraw(record, games, () => (games.length ? games : ["No game finished yet."]).map((line) => html("li", {}, line)));
    form.show(state.fields[now.id] ?? [], state);
  }
  return { element, show };
}

function add(colour) {
  added.add(colour);
  showChildren(latest);
  cards.get(colour).element.open = true;
  byId(`set-${colour}.name`).focus();
}

export function showChildren(view) {
  latest = view;
  const known = new Set(view.children.map((child) => child.id));
  const fresh = [...added].filter((id) => !known.has(id)).map((id) => ({ id, colour: id, record: {} }));
  const children = [...view.children, ...fresh];
  for (const [id, card] of cards) {
    if (!children.some((child) => child.id === id)) card.element.remove(), cards.delete(id);
  }
  for (const child of children) {
    if (!cards.has(child.id)) byId("children").append(cards.set(child.id, makeCard(child, view)).get(child.id).element);
    cards.get(child.id).show(child, view);
  }
  const free = Object.keys(view.fields).filter((colour) => colour && !cards.has(colour));
  byId("adding").hidden = !free.length;
  redraw(byId("free-colours"), free, () =>
    free.map((colour) => html("button", { "data-colour": colour, click: () => add(colour) }, capital(colour))));
  const own = view.children.filter((child) => !isVisitor(child)).map((child) => nameOf(view, child));
  write(byId("children-brief"), own.join(", ") || "Names, ages, needs and records");
}

export function forgetAdded() {
  added.clear();
  showChildren(latest);
}
