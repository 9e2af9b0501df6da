// Makes one click of each touch that a child meant. A browser sends none for a touch that slides, is held,
// or comes while another finger is down, so its own clicks are set aside and each finger is followed here.

const DOUBLE_TAP_MS = 900; // a four-year-old's second tap comes up to 0.6 s after the first
const DRUMMING_MS = 400; // after a tap that was itself ignored
const TOGETHER_MS = 150; // two claps that land closer than this are the fingers of one hand
const LONGEST_MS = 3000; // whatever stays down longer was resting there
const PALM_PX = 160; // about 3 cm
const SLIDE_PX = 80;
const SAME_SPOT_PX = 30;
const TAPS_KEPT = 20;
const TOUCHABLE = "button, [data-choice], #speech";

/**
 * Times are the events' own. After sleep they may lag the page's clock, so they are compared only with each other.
 * @typedef {{target: Element, button: Element | null, area: DOMRect | undefined, x: number, y: number, down: number}} Touch
 * @typedef {Touch & {up: number, counted: boolean}} Tap
 */

/** @type {Map<number, Touch & {seen: unknown}>} */
const fingers = new Map();
/** @type {Tap[]} */
let taps = [];
let lastLifted = -Infinity;
/** @type {WeakMap<Event, unknown>} */
const seenAtTouch = new WeakMap();
/** @type {() => unknown} */
let inSight = () => null;

/** @param {() => unknown} look tells what the page is asking. That may change before a finger lifts. */
export function noteAtTouch(look) {
  inSight = look;
}

/** @param {Event} click @returns what was in sight as its finger came down, or is now if there was no finger */
export const seenAt = (click) => (seenAtTouch.has(click) ? seenAtTouch.get(click) : inSight());

/** @param {DOMRect | undefined} area @param {{x: number, y: number}} point */
const covers = (area, { x, y }) => Boolean(area && x >= area.left && x <= area.right && y >= area.top && y <= area.bottom);

/** @param {{x: number, y: number}} one @param {{x: number, y: number}} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {Tap} tap @param {Tap} earlier */
function repeats(tap, earlier) {
  // Fingers that are down at once on two buttons are two children's, however close.
  const neighbours = tap.button && tap.down <= earlier.up;
  const sameSpot = covers(earlier.area, tap) || (distance(tap, earlier) < SAME_SPOT_PX && !neighbours);
  if (!sameSpot || tap.up < earlier.up) return false;
  if (tap.button?.matches("[data-answer=clap]") && earlier.button?.matches("[data-answer=clap]")) {
    return Math.abs(tap.down - earlier.down) < TOGETHER_MS && tap.down <= earlier.up; // claps are meant to come in a row
  }
  return tap.down - earlier.up < (earlier.counted ? DOUBLE_TAP_MS : DRUMMING_MS);
}

/** @param {PointerEvent} event */
const isPalm = ({ width, height }) => Math.max(width, height) >= PALM_PX;

/** @param {PointerEvent} event */
function land(event) {
  const { target, clientX: x, clientY: y } = event;
  if (!(target instanceof Element) || event.button !== 0 || isPalm(event)) return;
  const button = target.closest(TOUCHABLE);
  fingers.set(event.pointerId, { target, button, area: button?.getBoundingClientRect(), x, y, down: event.timeStamp, seen: inSight() });
}

/** @param {PointerEvent} event */
function forget(event) {
  const finger = fingers.get(event.pointerId);
  fingers.delete(event.pointerId);
  return finger;
}

/** @param {PointerEvent} event */
function lift(event) {
  lastLifted = event.timeStamp;
  const finger = forget(event);
  if (!finger || event.timeStamp - finger.down > LONGEST_MS) return;
  const end = { x: event.clientX, y: event.clientY };
  if (distance(finger, end) > SLIDE_PX && !covers(finger.area, end)) return;
  // The page may have been drawn again under the finger.
  const target = finger.target.isConnected ? finger.target : document.elementFromPoint(finger.x, finger.y);
  if (!target || target.closest(":disabled")) return;
  const tap = { ...finger, up: event.timeStamp, counted: true };
  tap.counted = !taps.some((earlier) => repeats(tap, earlier));
  taps = [...taps, tap].slice(-TAPS_KEPT);
  if (!tap.counted) return;
  const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: tap.x, clientY: tap.y });
  seenAtTouch.set(click, finger.seen);
  target.dispatchEvent(click);
}

/** A click from a key or a screen reader follows no finger, and goes through. @param {MouseEvent} click */
function dropBrowsersClick(click) {
  const followsFinger = click.detail > 0 && Math.abs(click.timeStamp - lastLifted) < DOUBLE_TAP_MS;
  if (click.isTrusted && followsFinger) click.stopImmediatePropagation();
}

addEventListener("pointerdown", land, true);
addEventListener("pointermove", (event) => isPalm(event) && forget(event), true);
addEventListener("pointerup", lift, true);
addEventListener("pointercancel", forget, true);
addEventListener("click", dropBrowsersClick, true);
// A long press would open the browser's menu, and cancel the touch.
addEventListener("contextmenu", (event) => fingers.size > 0 && event.preventDefault());
