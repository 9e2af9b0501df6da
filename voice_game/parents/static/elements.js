// Makes elements. A string child is always a text node, so a child's name can't become markup.

export const byId = (id) => document.getElementById(id);

/** An attribute that is a function is a listener. */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Only on a change, or a screen reader would say it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawnFrom = new WeakMap();

/** Refills an element only when its facts change, so that focus and a finger on a button survive. */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...draw().filter(Boolean));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
