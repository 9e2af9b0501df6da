"""The checks that CI runs on the pages must find each kind of fault."""

import shutil
import subprocess
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[2] / "scripts" / "check-pages"
FAULTS = {
    "export const a = (list) => list.at(-1);": "Safari 15 lacks at",
    "export const a = [1].findLast(Boolean);": "Safari 15 lacks findLast",
    "export const a = AbortSignal.timeout(1);": "Safari 15 lacks timeout",
    "export const a = structuredClone({});": "Safari 15 lacks structuredClone",
    "export const a = Object.hasOwn({}, 'a');": "Safari 15 lacks hasOwn",
    "export const a = (box) => box.showModal();": "Safari 15 lacks showModal",
    "export const a = navigator.wakeLock.request('screen');": "Safari 15 lacks wakeLock",
    "export const a = /(?<=a)b/;": "Safari 15 lacks lookbehind",
    "const unused = 1;": "no-unused-vars",
    "export const a = (1).toUpperCase();": "TS2339",
    "a:has(b) { color: red; }": "Safari 15 lacks :has",
    "a { height: 100dvh; }": "Safari 15 lacks dvh",
    "a { color: color-mix(in srgb, red, blue); }": "Safari 15 lacks color-mix()",
    "a { text-wrap: balance; }": "Safari 15 lacks text-wrap",
    "a { user-select: none; }": "Safari 15 lacks user-select",
    "a { b { color: red; } }": "Safari 15 lacks nested rules",
    "<dialog></dialog>": "Safari 15 lacks <dialog>",
    "<div inert></div>": "Safari 15 lacks inert",
}
SOUND = (
    "export const a = navigator.wakeLock?.request('screen');",
    "a { -webkit-user-select: none; user-select: none; }",
    "<div hidden></div>",
)


def name_of(text):
    kind = "html" if text.startswith("<") else "css" if text.startswith("a") else "js"
    return f"voice_game/{[*FAULTS, *SOUND].index(text)}.{kind}"


def test_each_fault_is_found_and_nothing_else(tmp_path):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    (tmp_path / "voice_game").mkdir()
    for text in (*FAULTS, *SOUND):
        (tmp_path / name_of(text)).write_text(text)
    done = subprocess.run([CHECK, tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    found = [line.split(":", 1) for line in done.stdout.splitlines()]
    for text, fault in FAULTS.items():
        assert [said for name, said in found if name == name_of(text) and fault in said], text
    assert {name for name, _ in found} == set(map(name_of, FAULTS))
