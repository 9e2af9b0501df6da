import numpy as np

from voice_game.devices.muting import MuteWatch
from voice_game.devices.sound import CAPTURE_RATE

DEAD = np.zeros(CAPTURE_RATE // 2, np.float32)
HISS = np.random.default_rng(0).normal(0, 10 ** (-80 / 20), len(DEAD)).astype(np.float32)


def told(*stretches, echoes=False):
    """The times at which the children are told. Each stretch is (seconds, sound, what the game is doing)."""
    watch, times, t = MuteWatch(), [], 0.0
    for seconds, block, doing in stretches:
        for _ in range(round(2 * seconds)):
            t += 0.5
            if watch.feed(block, listening=doing == "listen", sounding=doing == "say", echoes=echoes):
                times.append(t)
    return times


def test_a_very_quiet_room_is_not_a_muted_microphone():
    assert told((600, HISS, "listen")) == []


def test_muted_from_the_start_is_told_once():
    assert told((5, DEAD, "say"), (900, DEAD, "listen")) == [15]


def test_muted_in_mid_game_is_told():
    assert told((60, HISS, "listen"), (30, DEAD, "listen")) == [70]


def test_a_noise_gate_between_slow_answers_is_not_muting():
    turn = [(5, DEAD, "say"), (20, DEAD, "listen"), (0.5, HISS, "listen")]
    assert told((3, DEAD, "listen"), (0.5, HISS, "listen"), *turn * 20) == []


def test_a_gated_microphone_that_hears_the_game_is_not_muted_however_long_nobody_speaks():
    line = [(2, HISS, "say"), (0.5, DEAD, "say"), (2, HISS, "say")]
    assert told(*[*line, (200, DEAD, "listen")] * 3, echoes=True) == []


def test_a_gated_microphone_that_stops_hearing_the_game_is_muted():
    turn = [(2, DEAD, "listen"), (3, HISS, "say")]
    assert told(*turn * 2, (3, DEAD, "say"), (6, DEAD, "listen"), echoes=True) == [15]


def test_it_does_not_nag():
    assert len(told(*[(1, HISS, "listen"), (40, DEAD, "listen")] * 7)) == 1
