import numpy as np
import pytest

from voice_game.devices.muting import is_dead
from voice_game.devices.samples import Downmix
from voice_game.devices.sound import BLOCK, CAPTURE_RATE

SECOND = np.zeros(CAPTURE_RATE)
WORD = 0.3 * np.sin(np.arange(CAPTURE_RATE // 2) * 0.11) * np.hanning(CAPTURE_RATE // 2)
VOICE = np.concatenate([SECOND, WORD, SECOND])


def downmixed(*channels):
    downmix, frames = Downmix(CAPTURE_RATE), np.stack(channels, axis=1).astype(np.float32)
    return np.concatenate([downmix(frames[at : at + BLOCK]) for at in range(0, len(frames), BLOCK)])


def hiss(seed):
    return 1e-4 * np.random.default_rng(seed).standard_normal(len(VOICE))


@pytest.mark.parametrize("offset", [-0.5, -0.05, 0.001])
@pytest.mark.parametrize("level", [1, 0.01])
def test_an_offset_changes_nothing_at_any_level(offset, level):
    sound = (VOICE + hiss(0)) * level
    np.testing.assert_allclose(downmixed(sound + offset), downmixed(sound), atol=1e-5)
    np.testing.assert_allclose(downmixed(sound + offset), sound, atol=1e-4)


def test_digital_silence_stays_so_straight_after_a_word():
    assert is_dead(downmixed(VOICE)[-CAPTURE_RATE:])


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, 1), (1, -1), (0, 0, 1, 0)])
def test_the_voice_is_whole_on_any_channel(gains):
    channels = [VOICE * gain + hiss(n) + 0.1 * n for n, gain in enumerate(gains)]
    np.testing.assert_allclose(downmixed(*channels), VOICE, atol=0.002)


def test_an_arrays_copy_of_the_loudspeaker_does_not_drown_the_child_who_answers():
    line = np.roll(VOICE, -len(WORD))
    heard = downmixed(0.5 * VOICE + hiss(0), 0.5 * (VOICE + line) + hiss(1), line)
    np.testing.assert_allclose(heard[CAPTURE_RATE:], 0.5 * VOICE[CAPTURE_RATE:], atol=0.002)
