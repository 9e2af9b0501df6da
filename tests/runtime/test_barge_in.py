"""Synthetic children speak over the real narrator, in a simulated room."""

import sys
from contextlib import closing

import numpy as np
import pytest

from tests.runtime.test_live_loop import LISTEN, WORDS, Scene
from tests.support.hearing import clap, in_room, shared_recogniser, trimmed
from voice_game.devices.simulated import Acoustics
from voice_game.devices.sound import CAPTURE_RATE
from voice_game.host import messages as m
from voice_game.language.characters import NARRATOR
from voice_game.language.phrasebook import Phrasebook
from voice_game.runtime.barge_in import Backoff
from voice_game.runtime.installed_games import load_language
from voice_game.settings.values import Settings
from voice_game.speaking import RATE
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import open_narrator
from voice_game.tools.sound_check import check_canceller

WARM_UP = m.Say("Here we all are, sitting round the big table.")
QUESTION = m.Say("Everyone who can see the lion, please shout red.")
ASK = [WARM_UP, QUESTION, m.Watch(WORDS, question=True)]
TELL = [WARM_UP, QUESTION, m.Watch(("stop", "wait"), question=False)]
THEN_LISTEN = {m.LineFinished: [LISTEN, m.StartTimer(2)]}


@pytest.fixture
def scene(vosk_model):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        yield lambda opening, answers=THEN_LISTEN, settings=None, **room: Scene(
            shared_recogniser(vosk_model),
            narrator,
            opening,
            answers,
            Acoustics(**room),
            settings or Settings(),
        )


def speak_before_the_end(play, sound, seconds):
    """Returns when the question would end."""
    while len(play.session.spoken) < 2:
        play.loop.step()
    length = len(play.audio.narrator.request(QUESTION.text, NARRATOR, 1.0).result()) / RATE + 0.1
    play.room.speak(sound, after=length - seconds)
    return play.room.now + length


def word(text):
    return trimmed(child_voice(text, 1))


@pytest.mark.parametrize(
    ("room", "before_the_end", "cut_off"),
    [({"reverberation": 0.3, "drift": 50}, 2.0, True), ({}, 0.25, False)],
)
def test_a_word_over_the_question_is_heard(scene, room, before_the_end, cut_off):
    play = scene(ASK, **room)
    end = speak_before_the_end(play, word("yes"), before_the_end)
    cut = play.until(m.CutIn)
    assert (cut.word, bool(cut.unsaid)) == ("yes", cut_off)
    assert cut.start == pytest.approx(end - before_the_end, abs=0.15)
    assert play.audio.playout.paused is False and not play.session.got(m.Heard)


@pytest.mark.parametrize(
    ("said", "child"), [("let's go", 0), ("knock knock", 1), ("yes", 2), ("kitchen", 3), ("green", 4)]
)
def test_an_answer_begun_half_a_second_before_the_question_ends_is_heard(scene, said, child):
    phrases = ("let's go", "knock knock", "yes", "no", "kitchen", "green", "again", "help", "stop", "wait")
    play = scene(
        [WARM_UP, QUESTION, m.Watch(phrases, question=True)], {m.LineFinished: [m.Listen((), phrases)]}
    )
    speak_before_the_end(play, child_voice(said, child), 0.5)
    answer = play.until(m.CutIn | m.Heard)
    assert (answer.word, answer.sure) == (said, True)


def test_another_word_stops_the_narrator_and_is_missed_within_a_second(scene):
    play = scene(ASK, {m.CutIn: [m.Hush()]})
    sound = word("banana")
    began = speak_before_the_end(play, sound, 2.0) - 2.0
    play.run(began + 0.4 - play.room.now)
    assert play.audio.playout.paused
    cut = play.until(m.CutIn)
    assert cut.word is None and cut.unsaid == 1
    assert cut.t < began + len(sound) / CAPTURE_RATE + 0.7


def test_a_question_that_the_host_does_not_hush_is_said_again_whole(scene):
    play = scene(ASK)
    end = speak_before_the_end(play, word("banana"), 2.0)
    length, resumed = end - play.room.now, play.until(m.CutIn).t
    assert play.until(m.LineFinished).t == pytest.approx(resumed + length, abs=0.15)


@pytest.mark.parametrize(("said", "heard"), [("stop", ["stop"]), ("banana", [])])
def test_a_story_goes_on_while_it_is_listened_over(scene, said, heard):
    play = scene(TELL)
    end = speak_before_the_end(play, word(said), 2.0)
    assert play.until(m.LineFinished).t == pytest.approx(end, abs=0.15)
    assert [cut.word for cut in play.session.got(m.CutIn)] == heard


@pytest.mark.parametrize(
    ("said", "before_the_end", "heard"),
    [("I want the blue one", 2.0, "blue"), ("not blue", 2.0, None), ("I'm not blue", 0.35, None)],
)
def test_a_sentence_over_the_question_is_taken_whole(scene, said, before_the_end, heard):
    book = Phrasebook(load_language(), ("red", "blue"), (), "")
    watch = m.Watch(("red", "blue"), question=True, phrasebook=book)
    play = scene([WARM_UP, QUESTION, watch], {**THEN_LISTEN, m.CutIn: [m.Hush(), WARM_UP]})
    speak_before_the_end(play, word(said), before_the_end)
    assert play.until(m.CutIn).word == heard and not play.session.got(m.Heard)


def test_a_clap_does_not_stop_the_narrator(scene):
    play, rng = scene(ASK), np.random.default_rng(0)
    end = speak_before_the_end(play, in_room(clap(rng), rng), 2.0)
    assert play.until(m.LineFinished).t == pytest.approx(end, abs=0.15)


@pytest.mark.parametrize("late", [0.03, 0.2])
def test_its_own_voice_is_no_child_when_a_buffer_runs_dry(scene, late):
    play = scene([WARM_UP, m.Say("Red. Yes. Blue. Red. Yes. Blue."), m.Watch(WORDS, question=True)], echo=0)
    play.run(3.5)
    track = play.room._loudspeaker
    track._ahead = np.pad(track._ahead, (round(late * CAPTURE_RATE), 0))
    play.until(m.LineFinished)
    assert not play.session.got(m.CutIn) and play.audio.barge_in.stops == 0


def test_no_voice_is_trusted_just_after_the_echo_has_moved(scene):
    play = scene(ASK)
    end = speak_before_the_end(play, word("yes"), 2.0)
    play.room.slipped = True
    play.loop.step()
    play.room.slipped = False
    assert play.until(m.LineFinished).t == pytest.approx(end, abs=0.15)
    assert not play.session.got(m.CutIn)


def test_after_talk_under_a_story_a_voice_does_not_stop_the_question(scene):
    play = scene([WARM_UP, *TELL], {m.LineFinished: [QUESTION, ASK[-1]]})
    play.room.speak(word("my rabbit has very long ears and a little tail"), after=3.5)
    while len(play.session.spoken) < 4:
        play.loop.step()
    play.room.speak(word("banana"), after=0.8)
    play.run(2.5)
    assert play.audio.barge_in.stops == 0 and not play.session.got(m.CutIn)


def test_talk_stops_the_narrator_ever_more_seldom_and_a_childs_tries_do_not_use_that_up():
    def stops(every, *, answer_like):
        backoff, stopped = Backoff(), []
        for t in range(0, 1800, every):
            if backoff.allows(t):
                backoff.stopped_in_vain(t, answer_like=answer_like)
                stopped.append(t)
        return stopped

    assert len(stops(5, answer_like=False)) <= 10
    assert len(stops(20, answer_like=True)) == 90


@pytest.mark.parametrize("missing", [False, True], ids=["turned off", "no canceller"])
def test_without_it_the_game_plays_and_listens_only_between_its_lines(scene, monkeypatch, missing):
    if missing:
        monkeypatch.setitem(sys.modules, "pywebrtc_audio", None)
    settings = Settings(eager_answers=missing)
    play = scene(ASK, settings=settings)
    end = speak_before_the_end(play, word("yes"), 2.0)
    assert play.until(m.LineFinished).t == pytest.approx(end, abs=0.15)
    play.room.speak(word("blue"), after=0.5)
    assert play.until(m.Heard).word == "blue" and not play.session.got(m.CutIn)
    assert [finding.verdict for finding in check_canceller(settings)] == ["note"] * missing
