import os

import pytest

from voice_game.cli.main import main
from voice_game.installed_games import load_language
from voice_game.language.spelling import spelled_out


@pytest.fixture
def check(tmp_path, capsys):
    def check(text):
        (tmp_path / "ours.toml").write_text(text)
        return main(["language", str(tmp_path / "ours.toml")]), capsys.readouterr().err

    return check


def test_no_shipped_line_has_a_noise_that_a_voice_spells_out():
    assert list(spelled_out(load_language())) == []


@pytest.mark.parametrize("noise", ["Shhh", "Grrr", "Zzz", "psst", "Brr", "Roarrr"])
def test_a_noise_is_warned_of_and_the_file_still_loads(check, noise):
    status, said = check(f'[lines.keybit]\nlets_go = "{noise}, Mrs Lynch! We\'ll try."')
    (warning,) = said.splitlines()
    assert status == 0
    assert f'keybit.lets_go: a voice may spell "{noise}"' in warning


@pytest.mark.parametrize(
    "text, limit",
    [
        (f'[names]\nred = "{"Ruby " * 20_000}"', "100 characters"),
        (f'[words]\nred = "{"ruby " * 20_000}"', "100 characters"),
        (f"[words]\nred = {['ruby'] * 101}", "100 phrases"),
        (f'[lines.keybit]\nlets_go = "{"Go! " * 20_000}"', "300 characters"),
    ],
    ids=["name", "phrase", "phrases", "wording"],
)
def test_an_oversized_entry_is_refused_by_file_and_limit(check, text, limit):
    status, said = check(text)
    assert status == 1
    assert "ours.toml, at " in said
    assert f"limit of {limit}" in said


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_file_with_no_end_is_refused(tmp_path, capsys):
    os.mkfifo(tmp_path / "pipe.toml")
    assert main(["language", str(tmp_path / "pipe.toml")]) == 1
    assert "a device or a pipe" in capsys.readouterr().err
