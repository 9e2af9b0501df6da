import os

import pytest

from tests.support.evening import run_command
from voice_game.cli.main import main
from voice_game.language.unspeakable_noises import spelled_out
from voice_game.runtime.installed_games import load_language


@pytest.fixture
def check(tmp_path, capsys):
    def check(text, *flags):
        (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
        return main(["language", str(tmp_path / "ours.toml"), *flags]), capsys.readouterr().err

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


def test_the_check_names_every_word_that_would_stop_the_game(check, vosk_model, tmp_path, monkeypatch):
    ours = '[words]\nred = ["red", "moomoo", "zoëbean"]\n[names]\nblue = "Zzxqj"\ngreen = "Ruby"'
    status, said = check(ours, f"--model={vosk_model}")
    assert status == 1 and "doesn't know 'moomoo', 'zoëbean', 'zzxqj', so" in said
    monkeypatch.setenv("VOICE_GAME_MODEL", str(vosk_model))
    assert main(["settings", "language", str(tmp_path / "ours.toml")]) == 1
    assert check('[words]\nred = ["moo moo"]\n[names]\nblue = "Zoë-Bean"')[0] == 0


@pytest.mark.parametrize(
    ("text", "name", "heard"),
    [
        ('[names]\nred = "Ruby"', "Ruby", {"ruby", "red"}),
        ('[names]\nred = "Zoë-Bean"', "Zoë-Bean", {"zoe bean", "red"}),
        ('[names]\nred = "Ruby"\n[words]\nred = "red"', "Ruby", {"ruby", "red"}),
        ('[names]\nred = "Moomoo"\n[words]\nred = "moo moo"', "Moomoo", {"moo moo"}),
        ('[words]\nred = "ruby"', "Ruby", {"ruby"}),
    ],
)
def test_the_name_that_the_host_says_is_listened_for(tmp_path, text, name, heard):
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    language = load_language(tmp_path / "ours.toml")
    assert language.name("red") == name
    assert heard <= set(language.phrases("red")) <= {*heard, *load_language().phrases("red")}


def test_a_word_that_a_line_still_asks_for_is_still_listened_for(tmp_path):
    (tmp_path / "ours.toml").write_text(
        "[words]\nlets_go = 'onwards'\n[more.host]\ngoodbye = \"Say let's go!\""
    )
    assert load_language(tmp_path / "ours.toml").phrases("lets_go") == ("onwards", "let's go")


def test_a_child_joins_by_the_name_that_the_family_gave(tmp_path):
    (tmp_path / "ours.toml").write_text('[names]\nred = "Ruby"')
    flags = ("--text", "--events=-", f"--language={tmp_path / 'ours.toml'}")
    assert (
        '"event": "joined", "player": "red"' in run_command("play", "keybit", *flags, typed="ruby\n").stdout
    )


def test_a_name_that_means_something_else_is_refused(check):
    status, said = check('[names]\nred = "Stop"')
    assert status == 1 and 'at names.red: "stop" already means stop' in said
