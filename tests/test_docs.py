"""The manual's links lead somewhere, and the source files that it names exist."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", PROJECT / "models" / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
ROOTS = (PROJECT, PROJECT / "voice_game")
SOURCE_FOLDERS = {"audio", "docs", "models", "scripts", "tests", "voice_game", ".ci"} | {
    package.parent.name for package in PROJECT.glob("voice_game/*/__init__.py")
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


def source_paths(page):
    """Those that start with one of the project's folders. A name in capitals stands for any name."""
    paths = re.findall(r"(?<![\w./~-])[\w.]+/[\w./-]*[\w/]", page.read_text(encoding="utf-8"))
    return {path for path in paths if path.split("/")[0] in SOURCE_FOLDERS and "NAME" not in path}


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


@each_page
def test_every_source_path_exists(page):
    assert [path for path in source_paths(page) if not any((root / path).exists() for root in ROOTS)] == []


def test_a_wrong_link_or_path_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A child's turn\n[a](#a-childs-turn) [b](#turn) [c](gone.md)\nSee `host/gone.py`.")
    assert [link for link in links(page) if not leads_somewhere(page, link)] == ["#turn", "gone.md"]
    assert source_paths(page) == {"host/gone.py"}


def test_the_readme_lists_every_page():
    listed = {(PROJECT / link.partition("#")[0]) for link in links(PROJECT / "README.md")}
    assert [page.name for page in PROJECT.glob("docs/*.md") if page not in listed] == []
