// Makes elements. A string child is always a text node, so nothing from the game can become markup.

import { idOf } from "./drawings.js";

const MOST_STARS = 6;

/** `href="#name"` and `url(#name)` mean the game's own drawing, if it has one of that name. */
const linked = (name, value) =>
  String(value).replace(name === "href" ? /^(#)(.+)/ : /^(url\(#)([^)]+)/, (_, lead, id) => lead + idOf(id));

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, linked(name, value));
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

/** A row of stars, `won` of them gold. Too many to count at a glance become a number. */
export function stars(won, total, things) {
  if (total > MOST_STARS) return html("div", { class: "stars" }, icon("score-star"), `${won}/${total}`);
  const row = range(total).map((n) => art("score-star", 50 + 100 * n, 50, 100, { class: n < won ? "won" : "to-win" }));
  return html("div", { class: "stars" }, picture(`${won} of ${total} ${things}`, 100 * total, row));
}

/** Gives an element new children, but leaves in place each old one that looks the same. */
export function update(element, children) {
  const old = [...element.children];
  const wanted = children.map((child) => {
    const same = old.findIndex((one) => one.isEqualNode(child));
    return same < 0 ? child : old.splice(same, 1)[0];
  });
  for (const child of old) child.remove();
  wanted.forEach((child, n) => element.children[n] === child || element.insertBefore(child, element.children[n] ?? null));
}

const drawnFrom = new WeakMap();

/** Refills an element only when its facts change, so that motion, focus and a finger on a button survive. */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren();
  fill(element, {}, [draw()]);
}
