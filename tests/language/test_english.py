"""Walks every line and every word of the English files."""

import re
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest

from tests.support.evening import Played
from voice_game.api.players import NAMES, SIZES
from voice_game.games.dragon.board import KEY_PLACES
from voice_game.games.keybit import board
from voice_game.host import messages as m
from voice_game.host.commands import EVERYWHERE
from voice_game.listening.recognisers import load_recogniser
from voice_game.runtime.installed_games import load_language
from voice_game.speaking.sounds import sound

ENGLISH = load_language()
WORDS = {key.rpartition(".")[2]: phrases for key, phrases in ENGLISH.words.items()}


def test_every_line_is_filled_whatever_its_placeholders_hold():
    for wording in ENGLISH.wordings():
        choices = {name: ENGLISH.things(name, wording.key) for name in wording.placeholders}
        longest = {
            name: max(things, key=lambda t: len(ENGLISH.name(t).split())) for name, things in choices.items()
        }
        text = ENGLISH.fill(wording, longest)
        assert not re.search("[{}_]", text), text
        assert len(text.split()) > 1 and text[-1] in ".!?", text


def test_wordings_of_one_line_differ():
    for key, wordings in ENGLISH.lines.items():
        assert len(set(wordings)) == len(wordings), key


def test_the_fall_back_model_knows_every_word():
    pytest.importorskip("pocketsphinx")
    load_recogniser(None).check_words(ENGLISH.all_phrases())
    assert all(sounds(phrase) for phrase in ENGLISH.all_phrases())


def test_the_vosk_model_knows_every_word(vosk_model):
    import vosk

    model = vosk.Model(str(vosk_model))
    words = {word for phrase in ENGLISH.all_phrases() for word in phrase.split()}
    assert [word for word in words if model.vosk_model_find_word(word) < 0] == []


@cache
def dictionary():
    pocketsphinx = pytest.importorskip("pocketsphinx")
    path = Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict"))
    return {word: phones for word, *phones in map(str.split, path.read_text(encoding="utf-8").splitlines())}


def sounds(phrase):
    return [phone for word in phrase.split() for phone in dictionary()[word]]


def alike(one, other):
    """Fewer than two sounds apart, or fewer than a quarter of them."""
    a, b = sounds(one), sounds(other)
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1] < max(2, max(len(a), len(b)) / 4)


def test_the_measure_catches_words_that_sound_alike():
    assert alike("red", "bed") and alike("go", "no") and not alike("red", "blue")


ANSWERS = [
    (*NAMES, "lets_go", "lets_play", "me", "not_me", "next", "knock", "yes", "no", "roar"),
    (*(name for name in NAMES if name != "moon"), "me", "mine", "not_me", "next"),
    (*SIZES, "yes", "no"),
    ("1", "2", "3", "4", "5"),
    ("4", "5", "6", "7", "8", "yes", "no"),
    ("keybit", "dragon", "statues", "race", "team", "yes", "no"),
    (*ENGLISH.placeholders["dragon.keeper"], *KEY_PLACES, "cottage", "the_key", "sweetie", "yes", "no"),
    (*ENGLISH.placeholders["dragon.colour"], *ENGLISH.placeholders["dragon.shape"], "yes", "no"),
    (*ENGLISH.placeholders["dragon.hiding"], "knock", "yes", "no"),
    ("bridge", "long_way", "yes", "no"),
    ("sweetie",),
    *(
        (*board.house(len(board.ROOMS)).neighbours[room], "next", "not_me", "yes", "no")
        for room in board.ROOMS
    ),
]


def confusable(answers):
    pairs = (pair for a, b in combinations(answers, 2) for pair in product(WORDS[a], WORDS[b]))
    return [pair for pair in pairs if alike(*pair)]


@pytest.mark.parametrize("answers", ANSWERS)
def test_no_two_answers_to_one_question_sound_alike(answers):
    assert confusable(answers) == []


def test_no_answer_sounds_like_a_command_but_where_the_command_does_no_harm():
    commands = [phrase for name in (*EVERYWHERE, "bye", "back", "sweetie") for phrase in WORDS[name]]
    pairs = (sorted(pair) for pair in product(ENGLISH.all_phrases(), commands) if len(set(pair)) == 2)
    harmless = {("star", "stop"), ("eight", "wait"), ("one", "what"), ("wait", "what")}  # stop is confirmed
    assert {tuple(pair) for pair in pairs if alike(*pair)} == harmless


def test_real_evenings_offer_no_answers_that_sound_alike_and_play_only_sounds_that_exist():
    for seed, players in enumerate(("red,star:clap,moon,rocket:switch", "pink:noclock,blue")):
        game = Played(players=players, seed=seed).bots_play(games=["keybit", "dragon", "statues"] * 2)
        for answers in {tuple(listen["answers"]) for listen in game.all("listen")}:
            assert confusable(answers) == []
        played = [one for one in game.requests if isinstance(one, m.Play) and one != m.LAST_ROAR]
        assert all(len(sound(one.sound, one.module)) for one in played)
