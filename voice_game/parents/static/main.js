// Shows each state of the game, and keeps asking for the next.

import { actionRow, areYouSure, wire } from "./actions.js";
import { showCheck } from "./check.js";
import { forgetAdded, showChildren } from "./children.js";
import { byId, capital, html, redraw, write } from "./elements.js";
import { showEntry } from "./entry.js";
import { Form } from "./fields.js";
import { enter, listeners, order, poll } from "./server.js";

const POLL_MS = 2000;
const METER_MS = 300;
const AWAY_MS = 60000; // in another tab, such as the table screen
const DOING = {
  starting: "Starting up…",
  asleep: "Asleep, and waiting for a child to call",
  quiet: "Silent for bedtime",
  playing: "Playing now",
};

const form = new Form();
let latest;

/** A phone that turns sharing off locks itself out. */
const keepsTheWayIn = (value) =>
  value === "true" || !latest.phone ||
  areYouSure("Stop sharing", "No phone can open this page then, not even this one. Only the game's computer can turn it on again.");

function build(view) {
  const fields = view.fields[""];
  for (const holder of document.querySelectorAll("[data-fields]")) {
    for (const key of holder.dataset.fields.split(" ")) {
      holder.append(form.place(fields.find((field) => field.key === key), key === "share_parents_page" ? keepsTheWayIn : undefined));
    }
  }
  for (const [game, title] of Object.entries(view.games)) {
    const own = fields.filter((field) => field.game === game);
    if (own.length) byId("games").append(html("h3", {}, capital(title)), ...own.map((field) => form.place(field)));
  }
  byId("printable").append(
    ...view.printable.map((game) => html("a", { class: "button", href: `/parents/print/${game}`, target: "_blank" }, capital(view.games[game]))));
  byId("others").append(...fields.filter((field) => !form.has(field)).map((field) => form.place(field)));
}

function showAdventure({ story, chapters, next }) {
  write(byId("adventure-brief"), `${story.length} of ${chapters} chapters open`);
  write(byId("adventure-next"), next);
  byId("open-adventure").hidden = story.length === chapters;
  redraw(byId("story"), story, () => story.map((chapter) => html("li", {}, chapter)));
}

function showPhones({ phones, phone, sharing }) {
  write(byId("phones-brief"), sharing.urls.length ? `${phones.length} paired` : "Not shared");
  redraw(byId("addresses"), sharing.urls, () =>
    sharing.urls.map((url, n) => html("p", {}, n ? "Or: " : "On a phone, open ", html("strong", {}, url))));
  redraw(byId("phones"), [phones, phone], () =>
    phones.map(({ id, kind, paired }) => {
      const day = new Date(`${paired}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
      const name = id === phone ? "This phone" : kind;
      const forget = { "data-do": "forget_phone", "data-key": id, "data-sure": `${name} will need a new code to open this page.`, done: poll };
      return html("li", {}, `${name}, paired on ${day}`, actionRow(forget, "Forget"));
    }));
}

function showLeftovers({ leftovers }) {
  const appears = leftovers.length > 0 && byId("left").hidden;
  byId("left").hidden = !leftovers.length;
  redraw(byId("leftovers"), leftovers, () =>
    leftovers.map(({ path, why, removable }) => {
      const remove = { class: "danger", "data-do": "remove_file", "data-value": path, "data-sure": `All of ${path} is deleted. It can't be undone.` };
      return html("li", {}, html("strong", {}, path), ` ${why}.`, removable && actionRow(remove, "Delete this file"));
    }));
  if (appears) byId("left").scrollIntoView();
}

function show(view) {
  if (!latest) build(view);
  latest = view;
  byId("entry").hidden = true;
  byId("inside").hidden = false;
  byId("lock").hidden = false;
  write(byId("group"), view.group ? `The children and the adventure are those of the group “${view.group}”.` : "");
  write(byId("doing"), view.check.running ? "Checking the sound" : DOING[view.doing]);
  const problems = [...view.problems, view.sharing.problem].filter(Boolean);
  byId("trouble").hidden = !problems.length;
  byId("finding-sound").hidden = !view.missing;
  redraw(byId("problems"), problems, () => problems.map((problem) => html("li", {}, problem)));
  for (const part of document.querySelectorAll("[data-needs-sound]")) part.hidden = !view.sound;
  form.show(view.fields[""], view);
  showChildren(view);
  showCheck(view);
  showAdventure(view.adventure);
  showPhones(view);
  showLeftovers(view);
}

listeners.state = show;
listeners.lockedOut = (view) => {
  if (latest) return location.reload(); // so that nothing of the children stays in the page
  byId("entry").hidden = false;
  showEntry(view);
};
listeners.lost = (why) => {
  byId("lost").hidden = !why;
  write(byId("lost"), why);
  if (why) write(byId("doing"), "");
};

for (const button of document.querySelectorAll("[data-do]")) wire(button);
document.querySelector("[data-do=delete_everything]").addEventListener("done", forgetAdded);
// A game with no sound has not looked for devices yet.
byId("sound-part").addEventListener("toggle", () => latest.sound || order("look_for_devices"), { once: true });

const lock = () => enter("lock").then(poll);
let hiddenAt = Infinity;
byId("lock").addEventListener("click", lock);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) document.activeElement?.blur();
  else if (latest && !latest.phone && Date.now() - hiddenAt > AWAY_MS) lock();
  else poll();
  hiddenAt = document.hidden ? Date.now() : Infinity;
});
// A child may press Back on the table screen.
addEventListener("pagehide", () => (byId("inside").hidden = true));
addEventListener("pageshow", ({ persisted }) => persisted && lock());

async function keepPolling() {
  if (!document.hidden) await poll();
  setTimeout(keepPolling, latest?.check.running ? METER_MS : POLL_MS);
}
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
(cameBack ? enter("lock") : Promise.resolve()).then(keepPolling);
