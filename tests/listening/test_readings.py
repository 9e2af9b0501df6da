import pytest

from voice_game.listening.readings import Reading, Token, fits

PHRASES = ["let's go", "knock knock", "me", "not me", "red", "blue"]


def reading(text, score=0.0):
    return Reading(tuple(Token(word, at, at + 1) for at, word in enumerate(text.split())), score)


@pytest.mark.parametrize("text", ["let's knock", "knock go", "go let's", "let's [unk] go", "knock", ""])
def test_parts_of_phrases_are_no_phrase(text):
    assert fits([reading(text)], PHRASES) == {}


def test_the_longest_phrase_is_taken():
    assert list(fits([reading("not me")], PHRASES)) == ["not me"]


def test_the_first_phrase_said_wins():
    found = fits([reading("[unk] blue red")], PHRASES)
    assert list(found) == ["blue"]
    assert (found["blue"].start, found["blue"].end, found["blue"].cluttered) == (1, 3, True)


def test_margins_are_leads_over_the_best_reading_of_each_other_kind():
    readings = [("red", 0), ("red red", -1), ("blue", -2), ("let's knock", -3), ("[unk]", -4), ("", -5)]
    found = fits([reading(*one) for one in readings], PHRASES)
    assert (found["red"].over_rival, found["red"].over_unknown, found["red"].over_silence) == (2, 3, 5)
    assert found["blue"].over_rival == -2
