import random

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.files.toml import read_toml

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


@pytest.mark.parametrize("start, line_end", [("\ufeff", "\r\n"), ("", "\r")])
def test_a_byte_order_mark_and_line_ends_make_no_difference(read, start, line_end):
    assert read(start + LINES.replace("\n", line_end)) == read(LINES)


def test_an_error_names_the_file_and_the_key(read):
    file = read(LINES)
    error = file.error(["lines", "hello", 2], "Mend\nit.")
    assert str(error) == f"{file.path}, at lines.hello, item 3: Mend it."


def test_a_no_break_space_is_a_space(read):
    assert read('microphone\u00a0= "USB\u00a0Audio"').data == {"microphone": "USB Audio"}


def test_letter_case_is_free_in_keys_and_booleans_and_kept_in_text(read):
    file = read('[Red]\nNo_Clock = True\nBoth = [FALSE, "True"]')
    assert file.data == {"red": {"no_clock": True, "both": [False, "True"]}}


@pytest.mark.parametrize(
    "content, cause",
    [
        ("a = 1\nb = easy\n", "line 2"),
        ('a = 1\nb = "easy\nc = 2\n', "line 2"),
        ("a = 1\nb = \u201ceasy\u201d\n", "line 2.*straight quotes"),
        ("a = 1\nb = 2\na = 3\n", "line 3.*each name once"),
        ("[a]\nb = 2\n[A]\nB = 3\n", "at a.b: .*twice"),
        ("a = 2\n[A]\n", "at a: .*twice"),
        ('a = 1\nb = "caf\u00e9"\n'.encode("latin-1"), "UTF-8"),
        ("a = 1\n".encode("utf-16"), "UTF-8"),
        ("a = " + "[" * 1000 + "]" * 1000, "limit of 8 brackets"),
        ("a = " + "{a=" * 1000, "limit of 8 brackets"),
        ("a." * 20_000 + "a = 1", "limit of 8 parts"),
        ("[" + '"a".' * 20_000 + "a]", "limit of 8 parts"),
        ("a = [\n" + '"A joke, ha ha.",\n' * 3000, "limit of 2,000 items"),
        ("a = " + "9" * 5000, "limit of 100 characters"),
        ("a = 0x" + "f" * 5000, "limit of 100 characters"),
        ("".join(f"[a{n}]\nb = 1\n" for n in range(2001)), "limit of 4,000 names"),
        ("#" * 500_001, "limit of 500,000 characters"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_broken_or_oversized_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(VoiceGameError, match=f"family.toml.*{cause}"):
        read(content)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_text_and_notes_count_towards_no_limit(read, quote):
    text = "TRUE # " + "[{.," * 3000
    assert read(f"# it's {text}\na = {quote}{text}{quote}\nb = TRUE").data == {"a": text, "b": True}


def test_a_list_may_reach_its_limit(read):
    assert len(read("a = [" + '"x",\n' * 2000 + "]").data["a"]) == 2000


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(VoiceGameError, match="No such file"):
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
    assert all(
        ("line " in refusal or "end of document" in refusal) and len(refusal.splitlines()) == 1
        for refusal in refusals
    )
