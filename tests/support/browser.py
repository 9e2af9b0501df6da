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


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def open_page(browser, size, reduced_motion="reduce"):
    viewport = {"width": size[0], "height": size[1]}
    return browser.new_context(viewport=viewport, has_touch=True, reduced_motion=reduced_motion).new_page()
