"""A family's file may reword any line of an earlier release, with any placeholder that it had."""

import tomllib
from pathlib import Path

import pytest

from tests.support.evening import Played
from voice_game.host.memory import Snapshot
from voice_game.host.outbox import Outbox
from voice_game.runtime.installed_games import load_language

ENGLISH = load_language()
RELEASED = {
    f"{group}.{name}": set(placeholders)
    for group, table in tomllib.loads(Path(__file__).with_name("lines-0.1.0.toml").read_text()).items()
    for name, placeholders in table.items()
}


def test_every_released_line_is_still_there_or_has_a_successor_or_is_known_to_be_gone():
    assert [key for key in RELEASED if (key in ENGLISH.lines) == (key in ENGLISH.successors)] == []
    assert [new for new in ENGLISH.successors.values() if new and new not in ENGLISH.lines] == []


def test_a_line_that_lives_on_keeps_its_placeholders():
    now = {key: ENGLISH.successors.get(key, key) for key in RELEASED}
    lost = {key: RELEASED[key] - ENGLISH.allowed(new) for key, new in now.items() if new in ENGLISH.lines}
    assert {key: names for key, names in lost.items() if names} == {}


@pytest.mark.parametrize("players", ["red:little,blue,green:big", "red", "red:clap,star:switch,pink:3"])
def test_every_placeholder_that_a_family_may_use_is_given_a_value(monkeypatch, players):
    missing, variant = {}, Outbox._variant

    def spy(self, line):
        key = variant(self, line)
        if names := ENGLISH.allowed(key) - line.values.keys():
            missing[key] = names
        return key

    monkeypatch.setattr(Outbox, "_variant", spy)
    games = ["keybit", "dragon", "statues"] * 9
    played = Played(players=players, kept=Snapshot(), family=True).bots_play(games=games)
    assert len(played.all("end")) == len(games) and missing == {}
