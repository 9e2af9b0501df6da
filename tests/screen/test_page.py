from itertools import count

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from yarl import URL

from tests.screen import views
from tests.screen.showing import show, touched
from tests.support.browser import HARD_TO_READ, HARD_TO_TOUCH, MISSING_ART, SIZES, pass_time, resize
from voice_game.screen.server import TableScreen

SCENES = {
    "lobby": views.lobby(),
    "mansion": views.mansion(),
    "forest": views.forest() | {"question": views.question("lay_for_me", topic="lay")},
    "won": views.mansion() | {"winners": ["red"], "question": views.question("yes", "no")},
    "lost": views.forest(placements=[], gentle=True)
    | {"winners": [], "question": views.question("yes", "no")},
}
SMALLEST_SPACE = 42  # eight columns must fit across a phone


def test_axe_finds_no_fault_in_any_scene(screen, visit):
    page = visit(screen.url)

    def faults():
        found = Axe().run(page, context={"exclude": ["#art"]}).response["violations"]
        return [(fault["id"], fault["impact"], fault["nodes"][0]["html"]) for fault in found]

    for (name, view), size in zip(SCENES.items(), [*SIZES.values(), SIZES["phone"]], strict=True):
        resize(page, size)
        show(screen, page, view)
        assert faults() == [], name
        assert page.evaluate(MISSING_ART) == [], name
    for opener in ("[data-action=more]", "#speaker"):
        page.tap(opener)
        assert faults() == []
        page.tap("[role=dialog]:visible [data-action=close]")


@pytest.mark.parametrize("size", SIZES)
def test_every_button_is_big_and_in_sight_with_the_captions(screen, visit, size):
    page = visit(screen.url, size)
    for name in ("lobby", "mansion", "forest"):
        show(screen, page, SCENES[name])
        if name == "forest":
            page.tap("[data-space='0,1']")
            assert page.locator("[data-space='0,1']").bounding_box()["width"] >= SMALLEST_SPACE
        assert page.evaluate(HARD_TO_TOUCH) + page.evaluate(HARD_TO_READ) == [], name
        for always in ("#captions p:last-child", "#listening"):
            expect(page.locator(always)).to_be_in_viewport(ratio=0.99)
    page.tap("[data-action=more]")
    assert page.evaluate(HARD_TO_TOUCH) + page.evaluate(HARD_TO_READ) == []


def test_a_command_behind_the_more_button_is_sent(screen, visit):
    page = visit(screen.url)
    show(screen, page, views.lobby())
    for command in views.COMMANDS:
        expect(page.locator(f"[data-answer={command}]")).to_have_count(1)
    page.tap("[data-action=more]")
    page.tap("[data-answer=louder]")
    assert touched(screen) == [("louder", 1)]
    expect(page.locator("#more")).to_be_hidden()


def test_the_yes_button_pictures_what_a_yes_would_mean(screen, visit):
    page = visit(screen.url)
    show(screen, page, views.forest() | {"question": views.question("yes", "no") | {"about": "pond"}})
    expect(page.locator('[data-answer="yes"] use[href="#dragon:button-pond"]')).to_have_count(1)


def test_markup_shows_as_text(screen, visit):
    markup = "<img src=x onerror=alert(1)><b>Boo</b> &amp;"
    view = views.lobby()
    view["question"]["answers"][0]["label"] = markup
    screen.show(view)
    screen.caption(markup, "ghost")
    page = visit(screen.url)
    expect(page.locator("#captions p")).to_have_text(markup)
    expect(page.locator("[data-answer=red]")).to_have_text(markup)
    expect(page.locator("img, b")).to_have_count(0)


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_honoured(screen, visit, wish, moves):
    page = visit(screen.url, reduced_motion=wish)
    page.evaluate("""() => {
      window.moved = [];
      for (const kind of ["transitionrun", "animationstart"])
        addEventListener(kind, ({ target }) => moved.push(target.id));
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        moved.push(this.id);
        return animate.apply(this, how);
      };
    }""")
    for view in (
        views.mansion(),
        views.walked("hall", "saloon"),
        views.forest(),
        views.forest(dragon=4),
        SCENES["won"],
        views.lobby(),
    ):
        show(screen, page, view)
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    moved = set(page.evaluate("moved"))
    assert moved >= {"the-doctor", "the-dragon"} if moves else moved == set()


def test_the_mansion_shows_where_everything_is(screen, visit):
    page = visit(screen.url)

    def is_in(piece, room):
        inner, outer = (page.locator(one).bounding_box() for one in (piece, f"[data-room={room}]"))
        return all(
            outer[start] < inner[start] + inner[length] / 2 < outer[start] + outer[length]
            for start, length in (("x", "width"), ("y", "height"))
        )

    for room in ("hall", "saloon", "rain_tower"):
        show(screen, page, views.mansion(doctor=room))
        assert is_in("#the-doctor", room)
    assert is_in("[data-bottle=banana]", "lab") and is_in("[data-bottle=cherry]", "lab")
    for label in (
        "The lion key, for red",
        "blue's banana drink is in the lab",
        "wants the cherry drink, and needs the lion key",
        "green, rests until the next door",
        "4 of 4 drinks",
        "red, has the turn",
        "7 of 20 doors left before bedtime",
        "Listening",
    ):
        expect(page.get_by_role("img", name=label)).to_be_visible()
    show(screen, page, views.mansion() | {"listening": False})
    expect(page.get_by_role("img", name="Talking")).to_be_visible()
    page.tap("[data-choice=playroom]")
    assert touched(screen) == [("playroom", 1)]
    page.get_by_role("img", name="The lion key, for red").tap()
    assert touched(screen) == [("me", 1)]


def test_childrens_buttons_keep_their_order_from_key_to_key(screen, visit):
    page = visit(screen.url)
    view = views.mansion(offer={"player": None, "key": "pig", "form": "name"})
    show(screen, page, view | {"question": views.question("blue", "red", "next")})
    expect(page.locator("#answers button")).to_have_text(["red", "blue", "next"])
    expect(page.locator("#answers use[href='#animal-lion']")).to_have_count(2)  # the key that each needs


def test_every_legal_placement_can_be_reached_by_touching_and_turning(screen, visit):
    page, board = visit(screen.url), views.forest()["board"]
    laid, numbers = [], count(1)

    def hold(spot):
        """As the game does."""
        placements = [one | {"held": one["hold"] == spot} for one in board["placements"]]
        question = views.question("lay_for_me", number=next(numbers), topic="lay")
        show(screen, page, views.forest(placements=placements) | {"question": question})

    hold(board["placements"][0]["hold"])
    for space in page.locator("[data-space]").all()[::-1]:  # the tile starts on the first
        for step in (space, page.get_by_role("button", name="Turn")):
            step.tap()
            hold(touched(screen)[0][0])
            page.tap("[data-answer^='lay:']")
            laid += [answer for answer, _ in touched(screen)]
            hold(laid[-1].replace("lay:", "hold:"))
    assert sorted(laid) == sorted(placement["id"] for placement in board["placements"])


def test_a_tile_keeps_its_space_through_a_pause_and_a_reload_and_cannot_be_laid_in_a_pause(screen, visit):
    page = visit(screen.url)
    placements = [one | {"held": one["id"] == "lay:1,0,NE"} for one in views.forest()["board"]["placements"]]
    laying = views.forest(placements=placements) | {"question": views.question("lay_for_me", topic="lay")}
    show(screen, page, laying | {"question": views.question("lets_go", number=2, topic="pause")})
    assert page.locator("[data-space], [data-answer^='lay:']").count() == 0
    show(screen, page, laying)
    expect(page.locator("[data-answer='lay:1,0,NE']")).to_be_visible()
    page.reload()
    expect(page.locator("[data-answer='lay:1,0,NE']")).to_be_attached()


def test_a_finger_that_came_down_on_one_question_does_not_answer_the_next(screen, visit):
    page = visit(screen.url)
    show(screen, page, views.lobby(question=views.question("red", "next", number=1)))
    page.hover("[data-answer=red]")
    page.mouse.down()
    show(screen, page, views.lobby(question=views.question("red", "next", number=2)))
    page.mouse.up()
    assert touched(screen) == [("red", 1)]
    page.keyboard.press("Enter")
    assert touched(screen) == [("red", 2)]


def test_a_tap_counts_once_its_question_has_been_in_sight_and_a_run_of_taps_is_one(screen, visit):
    page = visit(screen.url)

    def tap(answer, after):
        page.evaluate("(after) => (pause = after)", after)
        page.tap(f"[data-answer={answer}]")

    for number in (1, 2, 3, 4):  # a finger that drums on Next
        show(screen, page, views.lobby(question=views.question("red", "next", number=number)))
        tap("next", after=1000 if number == 1 else 300)
    show(screen, page, views.lobby(question=views.question("red", "next", number=5)))
    tap("red", after=100)  # another child's, meant for the question before
    tap("next", after=600)
    show(screen, page, views.lobby(question=views.question("clap", number=6)))
    for after in (1000, 200, 200):
        tap("clap", after)
    sent = []
    while len(sent) < 5:
        sent += touched(screen)
    assert sent == [("next", 1), ("next", 5), *[("clap", 6)] * 3]


def test_a_button_keeps_its_place_while_others_come_and_go(screen, visit):
    page, places = visit(screen.url), []
    for answers, commands in ((("red", "next"), views.COMMANDS), (("blue", "red", "next"), ("wait",))):
        show(screen, page, views.lobby(question=views.question(*answers, commands=commands)))
        places += [[page.locator(f"[data-answer={one}]").bounding_box() for one in ("red", "next", "wait")]]
    assert places[0] == places[1]
    expect(page.locator("[data-answer=oops]")).to_be_disabled()


def test_a_long_speech_is_shown_line_by_line_and_can_be_looked_back_at(screen, visit):
    page = visit(screen.url)
    show(screen, page, views.lobby())
    story = [f"This is line {number} of a very long story." for number in range(12)]
    for number, line in enumerate(story):
        screen.caption(line, "narrator", after=1000 * number)
    expect(page.locator("#captions p")).to_have_count(len(story))
    for line in story:
        expect(page.locator("#captions .present")).to_have_text(line)
        expect(page.locator("#captions .present")).to_be_in_viewport(ratio=0.99)
        pass_time(page, 1000_000)
    show(screen, page, views.lobby())
    for _ in ("open all along", "fresh"):
        page.tap("#speaker")
        expect(page.locator("#look-back li")).to_have_count(len(story) + 2)
        assert page.locator("#look-back li").all_inner_texts()[1:-1] == story
        page.reload()


def test_the_lobby_pictures_the_real_team_and_tells_ages_and_numbers_apart(screen, visit):
    page = visit(screen.url)
    team = [{"name": name, "away": False, "children": ["little"], "child": 0} for name in ("moon", "pink")]
    show(screen, page, views.lobby(players=team, question=views.question("yes", "no", about="team")))
    expect(page.locator("[data-answer=yes] use[href^='#player']")).to_have_count(2)
    expect(page.locator("[data-answer=yes] use[href='#player-moon']")).to_have_count(1)
    for topic, counted in (("size", "flame"), ("count", "child")):
        show(screen, page, views.lobby(question=views.question("4", "7", topic=topic)))
        for number in (4, 7):
            expect(page.locator(f"[data-answer='{number}'] use[href='#{counted}']")).to_have_count(number)


def test_a_page_keeps_the_ending_and_joins_the_next_game_by_itself(screen, visit):
    page = visit(screen.url)
    show(screen, page, SCENES["won"] | {"over": True, "question": None})
    screen.close()
    expect(page.get_by_role("img", name="Asleep")).to_be_visible()
    expect(page.get_by_role("img", name="Won by red")).to_be_visible()
    expect(page.locator("#answers button")).to_have_count(0)
    again = TableScreen(URL(screen.url).port, games=views.GAMES)
    again.start()
    try:
        show(again, page, views.forest())
        expect(page.get_by_role("img", name="The dragon has taken 3 of 7 steps")).to_be_visible()
    finally:
        again.close()


def test_a_shared_page_works_with_its_token_and_not_with_another(shared_screen, visit):
    shared_screen.show(views.lobby())
    page = visit(shared_screen.url)
    page.tap("[data-answer=moon]")
    assert touched(shared_screen) == [("moon", 1)]
    assert page.goto(shared_screen.url + "x").status == 403
    expect(page.locator("body")).to_contain_text("Scan the code")
