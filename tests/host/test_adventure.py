import json
import shutil
from pathlib import Path

import pytest

from tests.support.evening import Played, run_command
from voice_game.api.players import COLOURS
from voice_game.host import messages as m
from voice_game.host.memory import Progress, Snapshot
from voice_game.runtime.installed_games import chapters, installed_games, load_language
from voice_game.settings.values import Child, Settings
from voice_game.storage.saves import Saves


def family_at(chapter, games=2):
    kept = Snapshot()
    Played("dragon", kept=kept, family=True)
    for profile in kept.memory.profiles.values():
        profile.adventure = Progress(chapter, games)
    return kept


def started(game):
    return game.bots_play(until=lambda: game.all("start"))


def test_a_chapter_opens_after_every_two_finished_games():
    kept = Snapshot()
    games = [
        Played("dragon", seed=seed, kept=kept, family=True, level="easy").bots_play() for seed in range(5)
    ]
    assert [[event["number"] for event in game.all("chapter")] for game in games] == [[], [], [1], [], [2]]
    assert ["spotty surprise" in game.said_since_last_answer() for game in games[:2]] == [False, True]


def test_every_extra_of_every_game_is_opened_by_a_chapter():
    opened = {extra for chapter in chapters() for extra in (*chapter.extras, *chapter.pets)}
    assert opened == {
        extra for name in ("keybit", "dragon", "statues") for extra in installed_games()[name].extras
    }


@pytest.mark.parametrize("number", range(1, 13))
def test_a_chapter_is_told_and_its_change_reaches_the_deal(number, monkeypatch):
    chapter, dealt = chapters()[number - 1], []
    extra = (*chapter.extras, *chapter.pets)[0]
    kind = next(game for game in installed_games().values() if extra in game.extras)
    kept, deal = family_at(number - 1), kind.deal
    monkeypatch.setattr(
        kind, "deal", lambda seats, options, seed: dealt.append(options) or deal(seats, options, seed)
    )
    game = started(Played(kind.name, kept=kept, family=True))
    assert game.last("chapter")["number"] == number
    assert extra in dealt[-1]["extras"]
    opening = load_language().lines[f"adventure.opening_{number}"][0].text
    assert opening.replace("{player}", "Red") in [event["text"] for event in game.all("say")]


@pytest.mark.parametrize("number", range(1, 13))
def test_a_chapter_takes_about_a_minute_and_has_the_children_and_their_own_pets_in_it(number):
    kept = family_at(number - 1)
    pets = {one.pets[1]: "Nibbles" for one in chapters()[: number - 1] if one.pets}
    for profile in kept.memory.profiles.values():
        profile.adventure = Progress(number - 1, 2, pets)
    game = Played("statues", kept=kept, family=True)
    game.bots_play(until=lambda: game.topic == "chapter")
    story = " ".join(event["text"] for event in game.all("say"))
    assert 55 < game.t < 95 and "Red" in story
    assert number < 3 or not {"Biscuit", "Peanut"} & set(story.split())


def test_every_child_of_five_has_a_part_within_three_chapters():
    kept, told = Snapshot(), ""
    for number in range(3):
        Played("dragon", ",".join(COLOURS), kept=kept, family=True)
        for profile in kept.memory.profiles.values():
            profile.adventure = Progress(number, 2)
        game = Played("statues", ",".join(COLOURS), kept=kept, family=True)
        game.bots_play(until=lambda game=game: game.topic == "chapter")
        told += " ".join(event["text"] for event in game.all("say"))
    assert [colour for colour in COLOURS if colour.title() not in told] == []


def test_a_challenge_that_is_missed_is_said_to_be_and_the_story_goes_on():
    game = Played("keybit", kept=family_at(0), family=True)
    game.keep_silent()
    assert "I'll help too" in game.said_since_last_answer() and game.topic == "pet"


@pytest.mark.parametrize(("name", "pet"), [("keybit", "kitten"), ("dragon", "frog"), ("statues", "bird")])
def test_a_pet_is_called_by_the_name_that_the_children_gave_it(name, pet):
    kept = family_at(4)
    for profile in kept.memory.profiles.values():
        profile.adventure = Progress(4, 0, {pet: "Nibbles"})
    game = Played(name, kept=kept, family=True).bots_play()
    assert any("Nibbles" in event["text"] for event in game.all("say"))


def test_the_children_choose_their_pet_and_name_it():
    kept = family_at(0)
    game = Played("keybit", kept=kept, family=True)
    game.bots_play(until=lambda: game.topic == "pet")
    game.say("kitten")
    game.say("waffle")
    assert "Waffle" in game.said_since_last_answer()
    assert {one.adventure.pets["kitten"] for one in kept.memory.profiles.values()} == {"Waffle"}


@pytest.mark.parametrize("players", ["red:clap", "red:switch"])
def test_a_child_who_does_not_speak_chooses_a_pet_too(players):
    game = Played("keybit", players, kept=family_at(0), family=True)
    game.bots_play(until=lambda: game.topic == "pet")
    assert game.last("listen")["answers"] == ["yes", "no", "puppy"]
    game.keep_silent()
    game.signal("/clap" if "clap" in players else "/press red")
    assert "kitten is so happy" in game.said_since_last_answer()


def test_a_kill_at_any_save_loses_no_chapter_and_no_record(tmp_path):
    saves, on_disk = Saves(tmp_path, installed_games()), []
    kept = family_at(0, games=1)
    game = Played(kept=kept, saves=saves, family=True)

    def look(event):  # what a kill just after this event would leave
        if event["event"] in ("chapter", "end"):
            red = Saves(tmp_path, installed_games()).load().memory.profiles["red-1"]
            on_disk.append(
                (
                    red.adventure.chapter,
                    red.adventure.games,
                    red.record["dragon"].played,
                    len(red.adventure.pets),
                )
            )

    game.session.watchers.append(look)
    game.bots_play(games=["dragon", "dragon"])
    assert on_disk == [(0, 2, 1, 0), (1, 0, 1, 1), (1, 1, 2, 1)]


def test_a_chapter_that_is_cut_short_is_told_again():
    kept = family_at(0)
    game = Played("keybit", kept=kept, family=True)
    game.bots_play(until=lambda: game.topic == "pet_name").send(m.Closing(game.t))
    assert started(Played("keybit", kept=kept, family=True)).last("chapter")["number"] == 1


def test_a_released_family_starts_at_chapter_one(tmp_path):
    shutil.copy(
        Path(__file__).parents[1] / "storage" / "saves" / "dragon-version-1.json", tmp_path / "save.json"
    )
    kept = Saves(tmp_path, installed_games()).load()
    colours = ",".join(seat.colour for seat in kept.games[-1].seats)
    game = Played(players=colours, kept=kept, family=True).bots_play(games=["dragon"] * 3)
    assert game.all("resumed") and [event["number"] for event in game.all("chapter")] == [1]


def test_a_returning_team_is_greeted_by_name_with_something_true():
    kept, settings = Snapshot(), Settings(children={"red": Child(name="<b>Mia</b>")})
    facts = Played("dragon", kept=kept, settings=settings, family=True).bots_play().last("story")["facts"]
    hello, recalled = Played(kept=kept, settings=settings, family=True).all("say")[:2]
    moment = kept.memory.profiles["red-1"].moment
    assert "<b>Mia</b>" in hello["text"]
    assert {"fact": moment.key, **moment.values} in facts
    language = load_language()
    told = (one for key in (moment.key, f"{moment.key}_one") for one in language.lines.get(key, ()))
    assert recalled["text"] in [language.fill(one, moment.values) for one in told]


def test_a_child_who_keeps_winning_is_told_so_and_gets_a_harder_board():
    kept = family_at(12, games=0)
    games = [
        Played("dragon", "red", seed=seed, kept=kept, family=True, level="easy").bots_play(skill="perfect")
        for seed in range(6)
    ]
    record = kept.memory.profiles["red-1"].record["dragon"]
    assert record.won == sum(bool(game.last("end")["winners"]) for game in games) >= 4
    last_win = next(game for game in reversed(games) if game.last("end")["winners"])
    assert load_language().name(record.won) in last_win.said_since_last_answer().lower()
    assert record.form.shift == 1


@pytest.mark.parametrize(("word", "shift"), [("easier", -1), ("harder", 1)])
def test_easier_and_harder_work_by_voice(word, shift):
    kept = Snapshot()
    Played("keybit", kept=kept, family=True).say(word)
    assert {
        (one.riddles.shift, one.record["keybit"].form.shift) for one in kept.memory.profiles.values()
    } == {(shift, shift)}


def test_the_wording_heard_longest_ago_comes_next_across_evenings():
    kept, wordings = Snapshot(), len(load_language().lines["host.goodbye"])

    def goodbye(seed):
        game = Played(kept=kept, seed=seed)
        while not game.over:
            game.keep_silent()
        return game.last("say")["text"]

    said = [goodbye(seed) for seed in range(2 * wordings)]
    assert len(set(said)) == wordings and said[:wordings] == said[wordings:]


def test_a_parent_sees_opens_and_restarts_the_adventure(home):
    def adventure(*words):
        return run_command("adventure", *words).stdout

    assert adventure().startswith("0 of 12")
    assert adventure("open").count("\n") == 13 and "Biscuit" in adventure()
    assert adventure("--group", "owls").startswith("0 of 12")
    run_command("play", "dragon", "--players", "red", "--text")
    assert adventure().startswith("12 of 12") and "Red: no game finished yet" in adventure()
    assert adventure("restart").startswith("0 of 12")
    before = json.loads((home / "save.json").read_bytes())
    assert run_command("simulate", "dragon", "--games", "3").returncode == 0
    assert json.loads((home / "save.json").read_bytes()) == before
