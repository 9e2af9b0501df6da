import json
import os
import stat

import pytest

from tests.parents.running import product
from voice_game.parents import addresses
from voice_game.parents.access import (
    CODE_SECONDS,
    FACTORS,
    GATE_TRIES,
    NUMBER_WORDS,
    TIMES,
    UNLOCKED_SECONDS,
    Access,
    Refused,
)
from voice_game.parents.phones import MOST_PHONES, Phones

VERSION_1 = """{"version": 1, "phones": [{"id": "0a0b0c0d", "kind": "iPhone", "paired": "2026-12-25",
"sha256": "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b"}]}"""


class Hall:
    def __init__(self, file):
        self.now, self.codes, self.file = 0.0, [], file
        self.access = Access(Phones(file), self.codes.append, lambda: self.now)

    def ask(self):
        self.access.ask_for_code(product(self.access.phone_gate.words))
        return self.codes[-1]

    def refusal(self, code):
        with pytest.raises(Refused) as refused:
            self.access.pair(code, "")
        return str(refused.value)


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path / "phones.json")


def test_the_gate_takes_the_product_once_and_locks_again_when_left_alone(hall):
    access = hall.access
    with pytest.raises(Refused):
        access.unlock(" ".join(access.computer_gate.words))
    secret = access.unlock(f" {product(access.computer_gate.words)}.")
    hall.now += UNLOCKED_SECONDS - 1
    assert access.is_unlocked(secret, renew=True) and not access.is_unlocked("", renew=True)
    hall.now += UNLOCKED_SECONDS - 1
    assert access.is_unlocked(secret, renew=False)
    hall.now += 1
    assert not access.is_unlocked(secret, renew=True)


def test_reading_or_the_times_tables_do_not_open_the_gate_and_guessing_makes_it_rest(hall):
    access = hall.access
    assert min(FACTORS) > 12 and min(TIMES) > 5 and not any(factor % 10 == 0 for factor in FACTORS)
    for _ in range(GATE_TRIES):
        factor, _, times = access.computer_gate.words
        with pytest.raises(Refused):
            access.unlock(product([factor, "times", "one"]) + str(NUMBER_WORDS.index(times)))
    with pytest.raises(Refused, match="in a minute"):
        access.unlock(product(access.computer_gate.words))
    hall.now += 60
    assert access.unlock(product(access.computer_gate.words))


def test_no_code_is_told_without_the_gate_and_none_is_guessed_before_it_is_told(hall):
    with pytest.raises(Refused):
        hall.access.ask_for_code("")
    with pytest.raises(Refused):
        hall.access.repeat_code()
    assert "run out" in hall.refusal("") and hall.codes == []


def test_a_code_pairs_one_phone_and_expires(hall):
    code = hall.ask()
    secret = hall.access.pair(f"{code[:3]} {code[3:]}", "Mozilla (iPhone)")
    assert Phones(hall.file).find(secret).kind == "iPhone"
    assert "run out" in hall.refusal(code)
    late = hall.ask()
    hall.now += CODE_SECONDS
    assert "run out" in hall.refusal(late)


def test_after_five_wrong_codes_even_the_right_one_is_refused_for_longer_each_time(hall):
    for wait in ("a minute", "2 minutes", "4 minutes"):
        code = hall.ask()
        assert [hall.refusal("x")[-2] for _ in range(4)] == list("4321")
        assert wait in hall.refusal("x") and wait in hall.refusal(code)
        with pytest.raises(Refused, match="Too many"):
            hall.ask()
        hall.now += 240
        assert "run out" in hall.refusal(code)
    assert hall.access.pair(hall.ask(), "")


def test_a_new_code_brings_no_new_guesses_and_the_speaker_cannot_be_made_to_chatter(hall):
    for left in "432":
        for _ in range(20):
            hall.ask()
        assert hall.refusal("x").endswith(f"{left}.")
        hall.now += CODE_SECONDS
    assert len(hall.codes) == 3


def test_the_store_is_versioned_private_and_holds_no_secret(hall):
    hall.file.write_text("")
    hall.file.chmod(0o644)
    secrets = [Phones(hall.file).add("<script>") for _ in range(MOST_PHONES + 1)]
    text = hall.file.read_text()
    assert json.loads(text)["version"] == 1 and "script" not in text
    assert not any(secret in text for secret in secrets)
    assert [bool(Phones(hall.file).find(secret)) for secret in secrets] == [False] + [True] * MOST_PHONES
    assert not Phones(hall.file).find(json.loads(text)["phones"][0]["sha256"])
    assert os.name != "posix" or stat.S_IMODE(hall.file.stat().st_mode) == 0o600


def test_the_first_format_opens_and_a_damaged_or_newer_store_lets_nobody_in(hall):
    hall.file.write_text(VERSION_1)
    assert Phones(hall.file).find("secret")
    for text in (VERSION_1.replace('"version": 1', '"version": 2'), VERSION_1[:-3], "[" * 50_000, ""):
        hall.file.write_text(text)
        assert Phones(hall.file).all() == []


def test_an_address_is_spoken_as_it_is_typed():
    assert (
        addresses.spoken("den-pi4.local", 8765)
        == "den, dash, pi, four, dot, local, colon, eight seven six five"
    )
