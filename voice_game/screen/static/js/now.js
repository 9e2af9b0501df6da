// The strip of what is happening now. Unless the scene fills it, it shows whose turn it is.

import { answerDrawing, playerDrawing } from "./drawings.js";
import { byId, html, icon, range, update } from "./elements.js";

function slot(item) {
  if (!(item instanceof SVGSVGElement)) return item;
  const holder = html("div", {}, item);
  holder.style.aspectRatio = item.viewBox.baseVal.width / item.viewBox.baseVal.height;
  return holder;
}

/** What to do, in pictures: a pair of hands for each clap, or the animals in their order. */
function challenge({ name, words, count }) {
  const own = ["still", "whisper"].includes(name) && icon(`button-${name}`, name);
  const things = name === "claps" ? range(count).map(() => "clap") : words;
  return [own, things.map((thing) => icon(answerDrawing(thing), thing))];
}

export function showNow(view, scene) {
  const asked = view.question?.challenge;
  const items = (asked && challenge(asked)) ?? scene.now?.(view) ?? [view.turn && icon(playerDrawing(view.turn), `${view.turn}'s turn`)];
  update(byId("now"), [items].flat(Infinity).filter(Boolean).map(slot));
}
