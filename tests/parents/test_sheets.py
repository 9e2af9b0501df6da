import re

from tests.parents.running import Client, Running
from tests.parents.test_page import faults, pass_gate, unfold
from tests.support.browser import MISSING_ART
from voice_game.games.keybit.board import ROOMS, SECRET_ROOM
from voice_game.parents.printing import printable_games


def test_each_games_sheets_are_drawn_whole_and_take_one_page_each(visit):
    with Running("--text", "--screen", "--port=0") as game:
        page = visit(game.url() + "/print/keybit")
        assert page.url == game.url()
        pass_gate(page)
        assert Client(game.url()).pass_gate().do("open_adventure").ok
        for number, name in enumerate(printable_games()):
            unfold(page, "Print a board")
            page.locator("#printable a").nth(number).tap()
            page.wait_for_selector("section .cut", state="attached")
            assert page.evaluate(MISSING_ART) == []
            for paper in ("A4", "Letter"):
                pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper, landscape=True))
                assert len(pages) == page.locator("section").count()
            if name == "keybit":
                rooms = page.eval_on_selector_all("[data-room]", "all => all.map((one) => one.dataset.room)")
                assert rooms == [*ROOMS, SECRET_ROOM]
                assert faults(page) == []
            page.goto(game.url())
    assert "keybit" in printable_games()
