import numpy as np
import pytest

from voice_game.devices.canceller import EchoCanceller
from voice_game.devices.output_copy import OutputCopy
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.devices.sound import BLOCK, CAPTURE_RATE, Clip, decibels
from voice_game.devices.subtraction import without_echo


def syllables(seconds, seed):
    time = np.arange(seconds * CAPTURE_RATE) / CAPTURE_RATE
    noise = np.convolve(np.random.default_rng(seed).normal(0, 0.03, len(time)), np.ones(4), "same")
    return (noise * np.sin(9 * time) ** 2).astype(np.float32)


def through_a_room(acoustics, voice):
    room = SimulatedRoom(acoustics)
    room.play(Clip(syllables(4, 0), CAPTURE_RATE))
    room.speak(voice)
    return np.concatenate([(room.read(), room.played) for _ in range(200)], axis=1)


@pytest.mark.parametrize("drift", [0, 50])
def test_subtraction_takes_the_echo_and_leaves_the_voice(drift):
    voice = syllables(4, 1) * (np.arange(4 * CAPTURE_RATE) > 3.4 * CAPTURE_RATE)
    captured, played = through_a_room(Acoustics(0.2, -3, 0.3, drift=drift), voice)
    left, alone, together = without_echo(captured, played), np.s_[16_000:48_000], np.s_[56_000:62_000]
    assert decibels(left[alone]) < decibels(captured[alone]) - 20
    assert decibels((left - voice)[together]) < decibels(voice[together]) - 8


def test_the_canceller_takes_blocks_of_any_length():
    captured, played = through_a_room(Acoustics(), np.zeros(1, np.float32))
    cuts, canceller = np.sort(np.random.default_rng(0).integers(len(captured), size=300)), EchoCanceller()
    left = np.concatenate([*map(canceller.feed, np.split(captured, cuts), np.split(played, cuts))])
    assert np.allclose(left, EchoCanceller().feed(captured, played), atol=1e-4)
    assert decibels(left[-16_000:]) < decibels(captured[-16_000:]) - 12


def test_the_copy_of_the_output_is_unbroken_and_drops_what_is_stale():
    copy, ramp = OutputCopy(CAPTURE_RATE), np.arange(400 * BLOCK, dtype=np.float32)
    blocks, taken = iter(np.split(ramp, 400)), []
    for _ in range(20):  # played before the microphone was first read
        copy.add(next(blocks))
    for block in blocks:
        copy.add(block)
        taken.append(copy.take(BLOCK))
    assert ramp[-1] - taken[-1][-1] <= BLOCK
    assert (np.diff(np.concatenate(taken)) != 1).sum() == 1


def test_callbacks_that_come_in_bursts_move_the_echo_only_at_first():
    copy, rng, added, slips = OutputCopy(CAPTURE_RATE), np.random.default_rng(0), 0, []
    for read in range(3000):
        while added < read + rng.integers(1, 5):
            copy.add(np.ones(BLOCK, np.float32))
            added += 1
        copy.take(BLOCK)
        slips += [read] * copy.slipped
    assert max(slips, default=0) < 100
    for _ in range(7):  # the loudspeaker has stalled
        copy.take(BLOCK)
    assert copy.slipped
