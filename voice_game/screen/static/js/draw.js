// Makes elements. A string child is always a text node, so nothing from the game can become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const range = (length) => Array.from({ length }, (_, index) => index);

export const classes = (...names) => names.filter(Boolean).join(" ");

export const box = (x, y, width, height, attributes) => svg("rect", { x, y, width, height, ...attributes });

export const shape = (d, fill, attributes) => svg("path", { d, fill, ...attributes });

export const disc = (cx, cy, r, attributes) => svg("circle", { cx, cy, r, ...attributes });

/** A drawing from the art sheets, fitted into a square round x,y. */
export const art = (id, x, y, size, attributes) =>
  svg("use", { href: `#${id}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });

/** One of the shared parts, which have a size of their own. */
export const part = (id, x, y, scale = 1, attributes = {}) =>
  svg("use", { href: `#${id}`, transform: `translate(${x} ${y}) scale(${scale})`, ...attributes });

/** Drawings as one picture among HTML. Without a label it is decoration. */
export function picture(label, width, ...drawings) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { viewBox: `0 0 ${width} 100`, ...meaning }, drawings);
}

export const icon = (id, label) => picture(label, 100, art(id, 50, 50, 100));

const drawnFrom = new WeakMap();

/** Refills an element only when its facts change, so that motion, focus and a finger on a button survive. */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren();
  fill(element, {}, [draw()]);
}
