import random

import pytest

from voice_game.speaking.text import LONGEST_SENTENCE, sentences


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Red wants mint. It\u2019s in the lab!", ["Red wants mint.", "It's in the lab!"]),
        ("Red key\u2026 pig.", ["Red key, pig."]),
        ("Hooray! Red wins. Well done! Wow!", ["Hooray! Red wins.", "Well done! Wow!"]),
        ("Meet Dr. Key-Bit at the café.", ["Meet Dr. Key Bit at the café."]),
        ("Wait <break/> here.", ["Wait break here."]),
        ("Say [[x]] now", ["Say x now"]),
        ("--help me -w out", ["help me w out"]),
        ("A *big* \x01200S roar \U0001f409!", ["A big 200S roar!"]),
        ("", []),
        (" ?! \u2026 <> ", []),
    ],
)
def test_sentences(line, expected):
    assert sentences(line) == expected


def test_no_text_leaves_anything_that_could_steer_an_engine():
    chance = random.Random(1)
    pieces = [*"<>[]/\\-_.!?, \n\0\x01\uff1c\uff3b\ud800", "word", "x" * 100]
    for _ in range(500):
        for sentence in sentences("".join(chance.choices(pieces, k=chance.randrange(40)))):
            assert sentence[0].isalnum()
            assert set(sentence) <= set("wordx-.!?, ")
            assert len(sentence) <= LONGEST_SENTENCE


def test_a_long_run_of_lone_words_stays_in_short_pieces():
    assert all(len(sentence) < 20 for sentence in sentences("Go! " * 100))
