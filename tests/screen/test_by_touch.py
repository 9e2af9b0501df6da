"""Tiles, the lobby and secrets through the real command, in Chromium, with nothing but taps."""

import json

import pytest

from tests.support.browser import pass_time
from tests.support.touch_play import (
    answers_of,
    ends_cleanly,
    questions,
    read_events,
    running_game,
    sensible_answer,
    tap,
    touch_answer,
)


@pytest.fixture
def events(tmp_path):
    return tmp_path / "events.jsonl"


def test_the_dragon_race_is_finished_by_touch_with_tiles_laid_by_hand(visit, events):
    arguments = ("play", "dragon", "--players", "green,star", "--level", "easy", "--seed", "1")
    by_hand = []
    with running_game(events, *arguments) as (game, url):
        page = visit(url, go=False)
        for view in questions(page, url):
            pass_time(page, 60_000)  # a freeze has no button until its captions have run
            placements = view["board"]["placements"]
            if len(by_hand) < 3 and "knock_and_lay" in answers_of(view):
                touch_answer(page, "knock_and_lay")
            elif len(by_hand) < 3 and placements:
                wanted = placements[-1]
                if wanted["held"]:
                    touch_answer(page, wanted["id"])
                    by_hand.append((wanted["row"], wanted["column"], wanted["edges"]))
                else:  # the game moves or turns the tile, and asks again
                    tap(page, f"[data-space='{wanted['row']},{wanted['column']}']")
            else:
                touch_answer(page, sensible_answer(view))
        assert ends_cleanly(game)
    (end,) = read_events(events, "end")
    laid = [(event["row"], event["column"], event["edges"]) for event in read_events(events, "laid")]
    assert len(by_hand) == 3
    assert [tile for tile in laid if tile in by_hand] == by_hand
    assert laid[0] == by_hand[0]
    assert page.locator(".laid").count() == len(laid)
    assert page.get_by_role("img", name=f"Won by {' and '.join(end['winners']) or 'the dragon'}").is_visible()


def test_the_lobby_gathers_a_team_by_touch(visit, events):
    wishes = ["dragon", "2", "moon", "4", "pink", "8"]
    with running_game(events, "--seed", "1") as (_, url):
        page = visit(url, "phone_on_its_side", go=False)
        for view in questions(page, url):
            if view["game"]:
                break
            wish = next(wish for wish in wishes if wish in answers_of(view))
            wishes.remove(wish)
            touch_answer(page, wish)
    (start,) = read_events(events, "start")
    assert start["game"] == "dragon"
    assert [(player["name"], player["size"]) for player in start["players"]] == [
        ("moon", "little"),
        ("pink", "big"),
    ]


def test_in_secrets_a_card_is_sent_only_while_its_owner_peeks(visit, events):
    arguments = ("play", "keybit", "--players", "red,blue", "--rules", "box", "--seed", "1")
    peeks, forgot = [], False
    with running_game(events, *arguments) as (_, url):
        page = visit(url, go=False)
        for view in questions(page, url):
            pass_time(page, 120_000)
            if len(read_events(events, "moved")) == 2:
                break
            offer, board = view["board"]["offer"], view["board"]
            doors = [door for door in board["doors"] if board["doctor"] in door]
            fitting = {
                board["rooms"][room]["key"] for door in doors for room in door if room != board["doctor"]
            }
            card = page.locator("#scene [data-choice=ready]")
            assert card.count() == (view["question"]["topic"] == "peek")
            if card.count():
                peeks.append(card.get_attribute("aria-label").split(" drink")[0])
                tap(page, "#scene [data-choice=ready]")
            elif view["question"]["topic"] == "lets_go" and not forgot:
                forgot = True
                touch_answer(page, "peek")
            else:
                touch_answer(page, "next" if offer and offer["key"] not in fitting else answers_of(view)[0])
        states = page.evaluate("states")
    said = read_events(events, "say")
    secrets = read_events(events, "goal")
    red, blue = (f"{secret['player']} wants the {secret['flavour']}" for secret in secrets[:2])
    assert peeks[:3] == [red, blue, red]
    whispers = {line["text"] for line in said if line["text"].startswith("You want the")}
    captions = {caption["text"] for state in states for caption in state["captions"]}
    assert whispers and captions and not captions & whispers
    for view in (state["view"] for state in states if state["view"]):
        board, peeking = view["board"], (view["question"] or {}).get("topic") == "peek"
        shown = ("bottles", "peek") if peeking else ("bottles",)
        elsewhere = json.dumps({key: board[key] for key in board if key not in shown})
        assert not any(flavour in elsewhere for flavour in board["bottles"])
