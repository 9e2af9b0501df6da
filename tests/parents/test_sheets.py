import re

from tests.parents.running import Client, Running
from tests.parents.test_page import faults, pass_gate, unfold
from tests.support.browser import MISSING_ART
from voice_game.api.players import NAMES
from voice_game.games.dragon.board import TRAIL
from voice_game.games.keybit.board import ANIMAL_OF, ROOMS, TOWERS
from voice_game.games.keybit.pieces import DOCTOR
from voice_game.games.keybit.state import BOX_FLAVOURS, GHOST
from voice_game.parents.printing import printable_games
from voice_game.parents.site import STATIC


def check_the_house(page):
    """It has each piece that the host can call, and each room shows the sign that the host names it by."""
    pieces = page.eval_on_selector_all("[data-piece]", "all => all.map((one) => one.dataset.piece)")
    assert sorted(pieces) == sorted((DOCTOR, *NAMES, GHOST, *BOX_FLAVOURS))
    rooms = page.eval_on_selector_all("[data-room]", "all => all.map((one) => one.dataset.room)")
    assert rooms == [*ROOMS]
    for room in ROOMS:
        sign = f"keybit:button-{room}" if room in TOWERS else f"animal-{ANIMAL_OF[room]}"
        assert page.locator(f"section use[href='#{sign}']").count() == 1
        assert page.locator(f"[data-room={room}] use[href='#{sign}']").count() == 1


def test_each_games_sheets_are_drawn_whole_and_take_one_page_each(visit):
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url() + "/print/keybit")
        assert page.url == game.url()
        pass_gate(page)
        assert Client(game.url()).pass_gate().do("open_adventure").ok
        unfold(page, "Print a board")
        # A link opens a new tab, where no fault would be noticed.
        links = page.locator("#printable a:visible").evaluate_all("all => all.map((link) => link.href)")
        for link, name in zip(links, printable_games(), strict=True):
            page.goto(link)
            page.wait_for_selector("section .cut", state="attached")
            assert page.evaluate(MISSING_ART) == []
            for paper in ("A4", "Letter"):
                pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper, landscape=True))
                assert len(pages) == page.locator("section").count()
            if name == "keybit":
                check_the_house(page)
                assert faults(page) == []
            if name == "dragon":
                assert page.locator(".stone").count() + 1 == len(TRAIL)  # with the chest
    assert {"keybit", "dragon"} <= {*printable_games()}


def test_the_page_knows_no_game():
    files = [path for path in STATIC.parent.rglob("*.*") if path.suffix != ".pyc"]
    texts = "\n".join(path.read_text(encoding="utf-8") for path in files)
    assert files and re.findall(r"(?i)doctor|key-?bit|dragon|mansion|forest", texts) == []
