"""Doctor Key-Bit's scene, and what the game tells it."""

import json
from itertools import permutations

import pytest
from playwright.sync_api import expect

from tests.screen import views
from tests.screen.showing import show, touched
from tests.support.browser import MISSING_ART, pass_time
from tests.support.evening import Played
from tests.support.touch_play import questions, read_events, running_game, tap, touch_answer
from voice_game.games.keybit import board
from voice_game.host.messages import Touched

WAYS_TO_PLAY = {
    "race": ("red:little,blue:big,green", {}),
    "alone": ("red:big", {}),
    "together": ("red,blue:big", {"team": True, "pieces": True}),
    "secrets": ("red:big,blue:big", {"rules": "box", "cards": 2}),
}
# Steps through his move: his rooms, whether he passes the element, and how often he is in a wall.
HIS_WAY = """(selector) => {
  const doctor = document.querySelector("#the-doctor"), by = document.querySelector(selector);
  const [move] = doctor.getAnimations(), { endTime } = move.effect.getComputedTiming();
  const way = Array.from({ length: 101 }, (_, n) => {
    move.currentTime = (endTime - 1) * n / 100;
    const { e, f } = new DOMMatrix(getComputedStyle(doctor).transform);
    return new DOMPoint(e, f);
  });
  const within = (element, { x, y }) => {
    const box = element.getBBox();
    return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  };
  const roomAt = (point) => [...document.querySelectorAll("[data-room]")]
    .find((room) => within(room.firstChild, point))?.dataset.room;
  const passes = (point) => (by.isPointInStroke ? by.isPointInStroke(point) : within(by, point));
  const walls = way.filter((point) => !roomAt(point) && !passes(point)).length;
  return { rooms: [...new Set(way.map(roomAt).filter(Boolean))], passes: way.some(passes), walls };
}"""


def each_question(way, seed=1):
    players, options = WAYS_TO_PLAY[way]
    game, seen = Played("keybit", players, seed=seed, **options), []
    game.bots_play(until=lambda: seen.append(json.loads(json.dumps(game.host.view()))))
    return [view for view in seen if view["question"] and view["winners"] is None]


def touch(game, answer):
    game.send(Touched(game.t, answer, game.host.view()["question"]["id"]))


def at_a_key(**wanted):
    game = Played("keybit", "red:big,blue:big")
    return game.bots_play(until=lambda: game.topic == "key" and wanted.items() <= game.last("offer").items())


def test_touching_a_called_key_pulls_it_for_whoever_needs_it():
    game = at_a_key(helpful=True)
    key = game.last("offer")["key"]
    touch(game, "me")
    assert game.last("pulled")["key"] == key
    assert game.host.view()["board"]["move"]["number"] == 1


def test_a_riddles_key_is_not_sent():
    offer = at_a_key(form="riddle").host.view()["board"]["offer"]
    assert offer == {"player": None, "key": None, "form": "riddle"}


@pytest.mark.parametrize("way", WAYS_TO_PLAY)
def test_oops_can_be_touched_after_each_move_and_takes_the_doctor_back(way):
    players, options = WAYS_TO_PLAY[way]
    game = Played("keybit", players, **options)
    for moves in range(1, 4):
        game.bots_play(until=lambda moves=moves: game.state.round == moves, skill="perfect")
        view = game.host.view()
        assert "oops" in [command["id"] for command in view["question"]["commands"]]
        touch(game, "oops")
        assert game.host.view()["board"]["doctor"] == view["board"]["move"]["from"]


@pytest.mark.parametrize("way", WAYS_TO_PLAY)
def test_a_whole_game_is_drawn_and_no_button_moves(screen, visit, way):
    page, places = visit(screen.url), {}
    asked = each_question(way)
    assert len({json.dumps(view["commands"]) for view in asked}) == 1
    # One question of each kind is enough.
    kinds = {(view["question"]["topic"], json.dumps(view["question"]["answers"])): view for view in asked}
    for (topic, _), view in kinds.items():
        show(screen, page, view)
        assert page.evaluate(MISSING_ART) == []
        assert page.locator("#the-doctor").get_attribute("data-in") == view["board"]["doctor"]
        selector = "#commands [data-answer]" + ", #answers [data-answer], #now [data-choice]" * (
            topic == "key"
        )
        for name, place in page.eval_on_selector_all(
            selector,
            "all => all.map((one) => [one.dataset.answer, JSON.stringify(one.getBoundingClientRect())])",
        ):
            assert places.setdefault(name, place) == place, name
    assert {"oops", "next", "red"} <= places.keys()
    assert ("peek" in places) == (way == "secrets")


def test_a_child_sees_their_key_only_if_they_were_told_it():
    game = Played("keybit", "red:little,blue:big", family=True)
    game.bots_play(until=lambda: game.host.view()["winners"] is not None)
    game, shown = Played("keybit", "red:little,blue:big", kept=game.host.snapshot(), seed=2), set()

    def look():
        if game.topic == "key":
            for hint in game.all("hint")[-2:]:
                needs = game.host.view()["board"]["players"][hint["player"]]["needs"]
                assert needs == (hint["key"] if hint["told"] else None)
                shown.add(hint["told"])

    game.bots_play(until=look)
    assert shown == {True, False}


@pytest.mark.parametrize("size", board.SIZES)
def test_a_room_that_is_shut_shows_no_animal_and_has_no_door(screen, visit, size):
    page, opened = visit(screen.url), board.house(size).rooms
    rooms = {
        room: facts | {"open": room in opened} for room, facts in views.mansion()["board"]["rooms"].items()
    }
    show(screen, page, views.mansion(rooms=rooms, bottles={}))

    def listed(selector, name):
        return page.eval_on_selector_all(selector, f"all => all.map((one) => one.dataset.{name})")

    assert listed("[data-room]:has([href^='#animal'])", "room") == [*opened]
    assert listed("[data-room]:has([href$=shutters])", "room") == [*board.ROOMS[size:]]
    assert listed(".door", "joins") == [" ".join(door) for door in board.DOORS if {*door} <= {*opened}]
    assert listed("[data-slide]", "slide") == [" ".join(room for room in board.TOWERS if room in opened)]
    for room in opened:
        expect(page.locator(f"[data-room={room}]")).to_be_in_viewport(ratio=0.99)


def test_the_doctor_goes_through_each_door_and_along_the_slide_and_through_no_wall(screen, visit):
    page = visit(screen.url, reduced_motion="no-preference")
    show(screen, page, views.mansion())
    moves = [*board.DOORS, *(door[::-1] for door in board.DOORS[4:7]), *permutations(board.TOWERS, 2)]
    for number, (start, end) in enumerate(moves, start=1):
        by_slide = board.key_between(start, end) == board.SLIDE
        view = views.walked(start, end, by_slide=by_slide)
        view["board"]["move"]["number"] = number
        show(screen, page, view)
        by = "[data-slide] path" if by_slide else f"[data-joins~={start}][data-joins~={end}]"
        assert page.evaluate(HIS_WAY, by) == {"rooms": [start, end], "passes": True, "walls": 0}
    show(screen, page, views.mansion())  # after "oops"
    assert page.evaluate("document.querySelector('#the-doctor').getAnimations().length") == 0


def test_a_key_shows_as_much_as_its_call_tells(screen, visit):
    page = visit(screen.url)
    for key, form, drawing in (
        ("dog", "name", "#animal-dog"),
        ("dog", "noise", "#keybit:clue-dog"),
        (None, "riddle", "#question-mark"),
    ):
        show(screen, page, views.mansion(offer={"player": None, "key": key, "form": form}))
        expect(page.locator("#now [data-choice] use").last).to_have_attribute("href", drawing)
        page.tap("#now [data-choice]")
        assert touched(screen) == [("me", 1)]
    show(screen, page, views.mansion(offer={"player": None, "key": "dog", "form": "name"}, colours_only=True))
    expect(page.get_by_role("img", name="The dog key")).not_to_have_attribute("data-choice", "me")


def test_a_key_stays_in_the_bag_until_its_line(screen, visit):
    page = visit(screen.url)
    lines = ["Out pops a sausage.", "Rummage, rummage!", "Out pops the dog key!"]
    view = views.mansion(offer={"player": None, "key": "dog", "form": "name"})
    screen.show(view | {"question": views.question("red", "next", text=lines[-1])})
    for number, line in enumerate(lines):
        screen.caption(line, "narrator", after=1000 * number)
    expect(page.locator("#captions p")).to_have_count(len(lines))
    for line, label in zip(lines, ("The bag of keys", "The bag of keys", "The dog key"), strict=True):
        expect(page.locator("#captions .present")).to_have_text(line)
        expect(page.locator("#now svg").first).to_have_attribute("aria-label", label)
        pass_time(page, 1000_000)


def test_each_line_of_the_closing_story_has_a_picture_of_its_own(screen, visit):
    page, game = visit(screen.url), Played("keybit", "red")
    values = {"player": "the_ghost", "flavour": "cherry", "room": "garden", "count": 2}
    facts = [key for key in game.session.language.lines if key.startswith("keybit.story_")]
    pictures = []
    for fact in (fact for fact in facts if not fact.endswith("_one")):
        story = [{"text": fact, "fact": fact, "values": values}]
        screen.show(views.mansion() | {"winners": ["red"], "question": None, "story": story})
        screen.caption(fact, "narrator")
        pictures.append(page.locator(f"#ending [data-fact='{fact}']").inner_html())
        assert page.evaluate(MISSING_ART) == [] and "button-story" not in pictures[-1], fact
    assert len(set(pictures)) == len(pictures) >= 8


def test_a_game_is_won_by_touching_only_the_keys_that_the_cards_show(visit, tmp_path):
    events = tmp_path / "events.jsonl"
    with running_game(events, "play", "keybit", "--players=red:little", "--cards=1", "--seed=1") as (_, url):
        page = visit(url, go=False)
        for view in questions(page, url, until="winners"):
            pass_time(page, 120_000)
            if view["question"]["topic"] == "lets_go":
                touch_answer(page, "lets_go")
                continue
            called, needed = (
                page.locator(f"{part} [href^='#animal']").get_attribute("href")
                for part in ("#now", "#players")
            )
            tap(page, "#now [data-choice]" if called == needed else "[data-answer=next]")
    assert [pulled["credited"] for pulled in read_events(events, "pulled")] == [["red"], ["red"]]
