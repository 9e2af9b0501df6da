"""The real command on a virtual sound card. What must hold is in scripts/room_harness/short_scenarios.py."""

import pytest

pytestmark = pytest.mark.timeout(900)


@pytest.mark.parametrize(
    "scenario", [pytest.param("short-game", marks=pytest.mark.slow), "short-silence", "check"]
)
def test_in_a_good_room(play_in_room, scenario):
    play_in_room(scenario)


@pytest.mark.parametrize("fault", ["losses", "muted", "no-microphone"])
def test_play_outlasts_a_faulty_device(play_in_room, fault):
    play_in_room(fault)


@pytest.mark.parametrize("moment", ["starting", "speaking", "listening", "stalled"])
def test_a_stop_is_clean(play_in_room, moment):
    play_in_room(f"stop-{moment}")


def test_the_speaker_sleeps_through_talk_and_wakes(play_in_room, children):
    play_in_room("short-speaker", "--children", children)


@pytest.mark.slow
@pytest.mark.usefixtures("hub_models")
def test_a_talker_a_clapper_and_a_presser_finish_a_game_and_nothing_leaves_the_room(play_in_room):
    play_in_room("privacy")
