import json
import math
from datetime import datetime, time

import pytest

from voice_game.settings.values import Settings
from voice_game.storage.play_time import PlayTime

NIGHT, NAP = (time(19, 30), time(7)), (time(13), time(14))


def at(hour, minute=0, day=1):
    return lambda: datetime(2030, 1, day, hour, minute)


@pytest.mark.parametrize(
    ("quiet", "now", "minutes"),
    [
        (None, at(23), math.inf),
        (NIGHT, at(19, 29), 1),
        (NIGHT, at(19, 30), 0),
        (NIGHT, at(0), 0),
        (NIGHT, at(6, 59), 0),
        (NIGHT, at(7), 750),
        (NAP, at(13, 30), 0),
        (NAP, at(14), 23 * 60),
    ],
)
def test_minutes_until_the_quiet_hours(tmp_path, quiet, now, minutes):
    assert PlayTime(Settings(quiet_hours=quiet), tmp_path / "f", now).until_quiet() == minutes * 60


def test_play_time_outlasts_a_pulled_plug_but_not_the_day(tmp_path):
    settings, file = Settings(play_minutes=30), tmp_path / "new" / "f"
    play_time = PlayTime(settings, file, at(9))
    for _ in range(600):
        play_time.spend(1)
    assert PlayTime(settings, file, at(17)).play_left() == 20 * 60
    assert PlayTime(settings, file, at(9, day=2)).play_left() == 30 * 60


@pytest.mark.parametrize(
    ("dates", "minutes_left"),
    [
        pytest.param(["2030-01-10T08:00"], 10, id="summer time ends"),
        pytest.param(["2030-01-09"], 10, id="a clock that was a day ahead is put right"),
        pytest.param(["2030-01-09", "2030-01-10"], 30, id="and the real day comes"),
        pytest.param(["2030-01-10T06:30"], 30, id="the real day comes, with no play in between"),
        pytest.param(["1970-01-01", "2030-01-10"], 10, id="no battery, then the network's time"),
        pytest.param(["1970-01-01", "2030-01-11"], 30, id="the same, next morning"),
        pytest.param(["2029-06-01", "2029-06-02"], 30, id="the day after a clock far ahead is mended"),
    ],
)
def test_only_a_new_day_gives_time_back(tmp_path, dates, minutes_left):
    settings, file = Settings(play_minutes=30), tmp_path / "f"
    PlayTime(settings, file, at(9, day=10)).spend(20 * 60)
    moments = [datetime.fromisoformat(date if "T" in date else f"{date}T09:30") for date in dates]
    left = [PlayTime(settings, file, lambda now=now: now).play_left() for now in moments]
    assert left[-1] == minutes_left * 60


def test_a_record_of_version_1_counts_and_becomes_version_2(tmp_path):
    settings, file = Settings(play_minutes=30), tmp_path / "f"
    file.write_text('{"version": 1, "day": "2030-01-01", "seconds": 600}')
    play_time = PlayTime(settings, file, at(9))
    assert play_time.play_left() == 20 * 60
    play_time.spend(60)
    assert json.loads(file.read_text()) == {
        "version": 2,
        "day": "2030-01-01",
        "seconds": 660,
        "until": "09:00:00",
    }


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b'{"day": 1}', b'{"day": "x", "seconds": null}'])
def test_a_damaged_record_is_a_fresh_day(tmp_path, content):
    (tmp_path / "f").write_bytes(content)
    assert PlayTime(Settings(play_minutes=1), tmp_path / "f").play_left() == 60


def test_the_limit_holds_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    play_time = PlayTime(Settings(play_minutes=2), tmp_path / "file" / "f", at(9))
    play_time.spend(500)
    assert play_time.play_left() == 0


def test_the_last_releases_record_counts(released_family):
    play_time = PlayTime(
        Settings(play_minutes=45), released_family / "play-time.json", lambda: datetime(2026, 12, 30, 9)
    )
    assert play_time.play_left() == 45 * 60 - 108
