"""Sleeping Dragon, played through the real host."""

import itertools
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.evening import Played
from tests.support.hearing import shared_recogniser
from tests.support.narration import classes_told, event_classes
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.games.statues import events, narration, rules
from voice_game.games.statues.script import SleepingDragon
from voice_game.host import messages as m
from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import Snapshot
from voice_game.host.plan import Plan
from voice_game.runtime.installed_games import installed_games, load_language
from voice_game.runtime.live import LiveSession
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.speaking.sounds import sound
from voice_game.tools.bots import BotTeam
from voice_game.tools.demo import simulated_audio
from voice_game.tools.simulation import play_out, simulate


def statues(*extras, **more):
    return Played("statues", extras=frozenset(extras), **more)


def until(game, topic, skill="perfect"):
    game.bots_play(until=lambda: game.topic == topic, skill=skill)
    assert game.topic == topic and not game.over
    return game


def giggle(game):
    until(game, "challenge_still").mumble()


def said(game):
    return " ".join(event["text"] for event in game.all("say"))


def test_nobody_joins_and_everyone_wins():
    language, logged = load_language(), []
    evening = Evening(Plan(1, "statues"), installed_games(), language, Settings(), Snapshot())
    session = Session(Host(evening), language)
    session.watchers.append(logged.append)
    play_out(session, BotTeam(1, "perfect"))
    assert next(event["topic"] for event in logged if event["event"] == "listen") == "challenge_still"
    assert [event["winners"] for event in logged if event["event"] == "end"] == [["everyone"]]


def test_stillness_is_a_step_and_a_noise_is_a_snore():
    game = statues()
    game.keep_silent()
    assert (game.state.steps, game.state.snores) == (1, 3)
    giggle(game)
    assert (game.state.steps, game.state.snores) == (1, 2)
    assert "two more times, he'll wake up." in said(game)
    game.say("oops")
    assert game.state.snores == 3


def test_all_lose_together_when_he_wakes():
    game = statues(difficulty=1)
    giggle(game)
    giggle(game)
    assert game.last("end")["winners"] == []


def test_the_children_dance_what_they_pick():
    for place in (0, 1):
        game = until(statues(), "move")
        wanted = game.last("listen")["answers"][place]
        game.say(wanted)
        assert game.last("dance")["move"] == wanted


def test_teddy_gives_a_snore_back_and_a_short_cut_saves_two_steps():
    after = {}
    for place in (0, 1):
        game = statues()
        giggle(game)
        way = until(game, "teddy").last("listen")["answers"][place]
        game.say(way)
        until(game, "challenge_still")
        after[way == "teddy"] = (game.state.steps, game.state.snores)
    assert after == {True: (1, 3), False: (3, 2)}


def test_the_music_varies_takes_its_time_and_exists():
    game = statues(*SleepingDragon.extras).bots_play(skill="perfect")
    played = [request for request in game.requests if isinstance(request, m.Play)]
    assert all(len(sound(one.sound, one.module)) for one in played)
    runs = itertools.groupby((one.sound for one in played), lambda name: name.startswith("music_"))
    dances = [tuple(names) for is_music, names in runs if is_music]
    assert len(set(dances)) == len(dances) > 4 and len(set(map(len, dances))) > 2
    called = next(event for event in game.all("say") if event["text"].startswith("Let's"))
    assert game.all("listen")[0]["t"] - called["t"] > 4 * 1.5 + 6


def test_with_earmuffs_a_child_who_never_stops_talking_can_win():
    game = statues(earmuffs=True)
    while not game.bots_play(until=lambda: game.topic == "freeze", skill="perfect").over:
        game.mumble()
        game.keep_silent()
    assert game.last("end")["winners"]
    assert not {"still", "whisper"} & {event["name"] for event in game.all("challenge")}


def test_seated_children_are_never_asked_to_use_their_legs():
    lines = load_language().lines
    calls = [f"move_{move}" for move in rules.MOVES | rules.ANIMAL_MOVES] + ["twist", "silly", "get_ready"]
    calls += [f"teach_{move}" for move in rules.MOVES | rules.ANIMAL_MOVES]
    assert all(f"statues.{call}_seated" in lines for call in calls)
    on_foot = {wording.text for call in calls for wording in lines[f"statues.{call}"]}
    on_foot -= {wording.text for call in calls for wording in lines[f"statues.{call}_seated"]}
    assert not on_foot & {event["text"] for event in statues(seated=True).bots_play().all("say")}


@pytest.mark.parametrize("players", ["red:clap", "red:switch"])
def test_a_child_who_does_not_speak_chooses_and_wins(players):
    game = statues(players=players)
    for _ in range(200):
        if game.over:
            break
        if game.topic.startswith("challenge_"):
            game.bots_play(until=lambda: not game.topic.startswith("challenge_"), skill="perfect")
        elif game.last("offered")["options"][1] in game.last("listen")["answers"]:
            game.signal("/clap" if "clap" in players else "/press red")
        else:
            game.keep_silent()
    assert game.last("end")["winners"] == ["red"]
    assert "cake" in game.last("story")["facts"][-1].values()


@pytest.mark.parametrize(("pet", "name"), [("mouse", "Pip"), ("bird", "Sunny")])
def test_a_pet_is_company_and_has_no_powers(pet, name):
    for seed in range(4):
        plain, game = (statues(*extras, seed=seed).bots_play() for extras in ((), (pet,)))
        assert [(one["steps_left"], one["snores"]) for one in game.all("crept")] == [
            (one["steps_left"], one["snores"]) for one in plain.all("crept")
        ]
        assert name in said(game) and name not in said(plain)


def test_every_kind_of_event_is_told(monkeypatch):
    def play():
        for seed in range(12):
            statues("baby_dragon", seed=seed).bots_play()
        game = statues(difficulty=1)
        giggle(game)
        giggle(game)

    assert classes_told(monkeypatch, narration, play) == event_classes(events)


@pytest.mark.parametrize("earmuffs", [False, True])
def test_every_step_and_every_snore_is_told_before_the_next_question(earmuffs):
    language = load_language()
    for seed in range(10):
        game = statues(*SleepingDragon.extras[: seed % 6], seed=seed, earmuffs=earmuffs)
        last = [game.state]

        def check(game=game, last=last):
            now, told = game.state, game.said_since_last_answer()
            if now.steps != last[0].steps and not rules.won(now):
                assert f"{language.name(rules.steps_left(now))} step" in told
            if now.snores not in (last[0].snores, 0):
                assert f"{language.name(now.snores)} more time" in told
            last[0] = now

        game.bots_play(until=check)


@pytest.mark.parametrize("seated", [False, True])
def test_each_dance_is_explained_in_words_the_first_time_and_only_then(seated):
    kept, lines = Snapshot(), load_language().lines
    games = [statues("animal_dances", seed=seed, kept=kept, seated=seated).bots_play() for seed in range(5)]
    told = [event for game in games for event in game.events if event["event"] in ("dance", "say")]
    for move in rules.MOVES | rules.ANIMAL_MOVES:
        (how,) = lines[f"statues.teach_{move}{'_seated' * seated}"]
        (explained,) = [at for at, event in enumerate(told) if event.get("text") == how.text]
        assert [event["move"] for event in told[:explained] if "move" in event].count(move) == 1


def test_oops_after_choosing_a_short_cut_takes_back_only_that_choice():
    game = until(statues(), "way")
    before = game.state
    game.say(game.last("listen")["answers"][0])
    game.say("oops")
    assert (game.state, game.topic) == (before, "way")


def dancing(**more):
    """The music of the second dance has been asked for, and is still playing."""
    game = until(statues(**more), "move")
    asked = game.host.handle(m.Heard(game.t, game.listen.words[0], game.t))
    music = [one for one in asked if isinstance(one, m.Play) and one.sound.startswith("music_")]
    return (
        game,
        music,
        len([one for one in asked[asked.index(music[0]) :] if isinstance(one, m.Say | m.Play)]),
    )


@pytest.mark.parametrize("earmuffs", [False, True])
@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize(("word", "topic", "go_on"), [("wait", "pause", "let's go"), ("stop", "stop", "no")])
def test_wait_and_stop_end_the_music_and_the_dance_goes_on_afterwards(word, topic, go_on, by_touch, earmuffs):
    game, music, unsaid = dancing(earmuffs=earmuffs)
    before, t = game.state, game.t + 9
    game.send(m.Touched(t, word, game.host.number, unsaid) if by_touch else m.CutIn(t, word, t, unsaid))
    assert game.topic == topic and m.Hush() in game.requests
    game.requests.clear()
    game.say(go_on)
    assert [one for one in game.requests if one in music] == music and game.state == before


@pytest.mark.parametrize(("word", "topic"), [("wait", "pause"), ("stop", "stop")])
def test_wait_and_stop_are_heard_over_the_music(vosk_model, word, topic):
    language, logged, room = load_language(), [], SimulatedRoom(Acoustics(reverberation=0.3))
    saved = statues().host.snapshot()  # its lessons are over, so the music comes soon
    evening = Evening(Plan(1, resume=saved.games[-1]), installed_games(), language, Settings(), saved)
    session = Session(Host(evening), language)
    session.watchers.append(logged.append)
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        live = LiveSession(
            session, simulated_audio(room, shared_recogniser(vosk_model), narrator, Settings())
        )
        live.start()
        while not any(event.get("text", "").startswith("Let's") for event in logged):
            live.step()
        room.speak(child_voice(word, 1), after=5)
        while logged[-1]["event"] != "listen":
            live.step()
        live.close()
    assert logged[-1]["topic"] == topic


def test_a_question_is_answered_from_the_state():
    game = statues()
    giggle(game)
    until(game, "move").say("where am i")
    assert (
        "ten steps away" in game.said_since_last_answer()
        and "two more times" in game.said_since_last_answer()
    )


@pytest.mark.parametrize("extras", [(), ("animal_dances",)])
def test_the_animals_bring_dances_and_a_tune(extras):
    game = statues(*extras).bots_play(skill="perfect")
    assert any(event["move"] in rules.ANIMAL_MOVES for event in game.all("dance")) == bool(extras)
    assert any("jungle" in getattr(request, "sound", "") for request in game.requests) == bool(extras)


def test_the_baby_turns_some_freezes_into_roars_which_cost_nothing():
    game = statues("baby_dragon")
    game.bots_play(
        until=lambda: game.state.stage == "dance" and game.topic == "challenge_roar", skill="perfect"
    )
    before = game.state
    game.keep_silent()
    assert (game.state.steps, game.state.snores, game.state.dances) == (before.steps, 3, before.dances + 1)


def test_a_party_has_balloons_and_ends_with_a_cheer_and_a_dance():
    game = statues("party").bots_play(skill="perfect")
    assert "balloon" in said(game).lower()
    ending = [event for event in game.events if event["event"] in ("challenge", "dance")][-2:]
    assert (ending[0]["name"], ending[1]["event"]) == ("roar", "dance")


@pytest.mark.parametrize("extras", [(), SleepingDragon.extras])
def test_a_game_takes_about_five_minutes_and_is_mostly_won(extras):
    plan = Plan(1, "statues", options={"extras": frozenset(extras)})
    figures = simulate(plan, 60, BotTeam(1), load_language())
    assert figures["finished"] == 60
    assert 4 <= figures["median_minutes"] <= 7 and figures["p90_longest_wait_seconds"] < 45
    assert 0.75 < figures["win_rate"] <= 0.99


def test_every_state_of_play_can_be_resumed_and_others_are_refused():
    for seed in range(8):
        game = statues(*SleepingDragon.extras[: seed % 6], seed=seed)
        game.bots_play(until=lambda game=game: rules.check(game.state))
    for wrong in ({"steps": 11}, {"snores": 0}, {"stage": "prize"}, {"picked": ("moon",)}, {"way": "door"}):
        with pytest.raises(ValueError, match=r"its|it has"):
            rules.check(replace(statues().state, **wrong))
