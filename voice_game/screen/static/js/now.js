// The strip of what is happening now. Unless the scene fills it, it shows whose turn it is.

import { playerDrawing } from "./drawings.js";
import { byId, html, icon, update } from "./elements.js";

function slot(item) {
  if (!(item instanceof SVGSVGElement)) return item;
  const holder = html("div", {}, item);
  holder.style.aspectRatio = item.viewBox.baseVal.width / item.viewBox.baseVal.height;
  return holder;
}

export function showNow(view, scene) {
  const items = scene.now?.(view) ?? [view.turn && icon(playerDrawing(view.turn), `${view.turn}'s turn`)];
  update(byId("now"), [items].flat(Infinity).filter(Boolean).map(slot));
}
