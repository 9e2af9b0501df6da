"""Chromium, as a child's phone or tablet."""

import shutil

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SIZES = {
    "phone": (375, 667),
    "phone_on_its_side": (667, 375),
    "tablet": (1024, 768),
    "tablet_upright": (768, 1024),
}
MISSING_ART = """() => [...document.querySelectorAll("use")].map((use) => use.getAttribute("href"))
  .filter((href) => !document.getElementById(href.slice(1)))"""
# Buttons that are too small, off the screen or under something else.
HARD_TO_TOUCH = """() =>
  [...(document.querySelector("[role=dialog]:not([hidden])") ?? document).querySelectorAll("button")]
  .filter((button) => {
    const { x, y, width, height, right, bottom } = button.getBoundingClientRect();
    const inside = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2)?.closest("button") === button;
    return button.checkVisibility() && !(inside && onTop && Math.min(width, height) >= 44);
  }).map((button) => button.textContent)"""
# Labels that are tiny, run out of their button, or break a word in two.
HARD_TO_READ = """() => [...document.querySelectorAll("button span")].filter((label) => {
    const size = parseFloat(getComputedStyle(label).fontSize);
    const [own, room] = [label, label.parentElement].map((one) => one.getBoundingClientRect());
    const broken = Math.round(own.height / size) > label.textContent.split(" ").length;
    const cut = label.scrollWidth > room.width || own.bottom > room.bottom;
    return label.checkVisibility() && (size < 13 || broken || cut);
  }).map((label) => label.textContent)"""
# The page's clock stands still, and jumps by `pause` before each touch or key. So load can't change a test.
OWN_CLOCK = """
Object.assign(window, { clock: 0, pause: 1000 });
performance.now = () => clock;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock });
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (clock += pause), true);"""


def pass_time(page, milliseconds):
    """On the page's own clock. A key has the page drawn again."""
    page.evaluate("(ms) => { clock += ms - pause; dispatchEvent(new Event('keydown')); }", milliseconds)


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def open_page(browser, size, reduced_motion="reduce"):
    viewport = {"width": size[0], "height": size[1]}
    return browser.new_context(viewport=viewport, has_touch=True, reduced_motion=reduced_motion).new_page()
