import random

import pytest

from voice_game.errors import VoiceGameError
from voice_game.tomlfile import read_toml

LINES = '''# lines.hello = "a note that looks like a key"
title = """
hello = "text that looks like a key"
"""

[Lines]
Hello = [
    "Hello, you ]!",
    # a note
    "Hi there.", "Hey, you.",
    """A long
    greeting.""",
    "Good day.",
]
rooms.kitchen = ["It smells good."]

[lines.dragon]
roar = { words = ["Grr, grr.",
    "Roar, roar."] }
'''


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "family.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_toml(path)

    return read


@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
@pytest.mark.parametrize(
    "keys, line",
    [
        (["title"], 2),
        (["lines"], 6),
        (["lines", "hello"], 7),
        (["lines", "hello", 0], 8),
        (["lines", "hello", 2], 10),
        (["lines", "hello", 3], 11),
        (["lines", "hello", 4], 13),
        (["lines", "hello", 9], 7),
        (["lines", "rooms", "kitchen", 0], 15),
        (["lines", "dragon", "absent"], 17),
        (["lines", "dragon", "roar", "words", 1], 19),
    ],
)
def test_an_error_names_the_line_of_its_keys(read, keys, line, start, line_end):
    file = read(start + LINES.replace("\n", line_end))
    assert str(file.error(keys, "Mend it.")) == f"{file.path}, line {line}: Mend it."


def test_an_error_about_what_is_absent_names_only_the_file(read):
    file = read(LINES)
    assert str(file.error(["absent"], "Add\nit.")) == f"{file.path}: Add it."


def test_a_no_break_space_is_a_space(read):
    assert read('microphone\u00a0= "USB\u00a0Audio"').data == {"microphone": "USB Audio"}


def test_letter_case_is_free_in_keys_and_booleans_and_kept_in_text(read):
    file = read('[Red]\nNo_Clock = True\nBoth = [FALSE, "True"]')
    assert file.data == {"red": {"no_clock": True, "both": [False, "True"]}}


@pytest.mark.parametrize(
    "content, line, cure",
    [
        ("a = 1\nb = easy\n", 2, "text in quotes"),
        ("a = 1\nb =", 2, "text in quotes"),
        ('a = 1\nb = "easy\nc = 2\n', 2, "closing quote"),
        ("a = 1\nb = 'easy\nc = 2\n", 2, "closing quote"),
        ("a = 1\nb = 'easy\nc = 2\nd = 'x'\n", 2, "closing quote"),
        ('a = 1\nb = """easy\nc = 2\n', 2, "closing quote"),
        ("a = 1\nb = \u201ceasy\u201d\n", 2, "curly"),
        ("a = 1\nb =\u200b2\n", 2, "invisible"),
        ("a = 1\nb = 1,2\n", 2, "like 1.5"),
        ("a = 1\nb: 2\n", 2, "name = value"),
        ('a = 1\nb = "C:\\Users\\me"\n', 2, "backslash"),
        ("a = 1\nb = 2\na = 3\n", 3, "twice"),
        ("a = 1\nb = 2\nA = 3\n", 3, "twice"),
        ("[a]\nb = 2\n[a]\n", 3, "twice"),
        ("a = 1\n[red\n", 2, "[name]"),
        ('a = [\n"x"\n"y"\n]\n', 3, "commas"),
        ('a = 1\nb = [\n"x",\n"y"\n', 2, "] at its end"),
        ('a = 1\nb = [\n"x",\n"y",\n', 2, "] at its end"),
        ('a = 1\nb = "caf\u00e9"\n'.encode("latin-1"), 2, "UTF-8"),
        ("a = 1\n".encode("utf-16"), 1, "UTF-16"),
        ("a = 1\n".encode("utf-16-le"), 1, "UTF-16"),
    ],
)
def test_a_broken_file_gets_its_line_and_its_cure(read, content, line, cure):
    with pytest.raises(VoiceGameError) as raised:
        read(content)
    assert f"family.toml, line {line}: " in str(raised.value)
    assert cure in str(raised.value)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(VoiceGameError, match="no such file"):
        read_toml(tmp_path / "absent.toml")
    with pytest.raises(VoiceGameError, match="is a folder"):
        read_toml(tmp_path)


def test_any_slip_of_the_hand_is_read_or_refused_in_one_line(read):
    chance = random.Random(1)
    refusals = []
    for _ in range(300):
        at = chance.randrange(len(LINES))
        slip = chance.choice(["", *"\"'[]{}=,.#\\\n\t\0\u2028"])
        try:
            read(LINES[:at] + slip + LINES[at + chance.randrange(3) :])
        except VoiceGameError as error:
            refusals.append(str(error))
    assert len(refusals) > 50
    assert all(", line " in refusal and len(refusal.splitlines()) == 1 for refusal in refusals)
