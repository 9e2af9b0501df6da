import itertools
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from audio.recipes.book import RECIPES, build, file_of
from audio.recipes.forest import SOFTER_BY
from tests.support.sounds import sound
from voice_game.api.errors import VoiceGameError
from voice_game.games.keybit.board import KEYS
from voice_game.speaking import RATE
from voice_game.speaking.loudness import CEILING, LOUDNESS, loudness, without_bass
from voice_game.speaking.segments import to_samples

SIGNALS = ("your_turn", "heard_you", "yes", "no", "found_it", "dragon")


def test_every_sound_has_a_recipe():
    project = Path(__file__).resolve().parents[2]
    shipped = {*project.glob("audio/*.wav"), *project.glob("voice_game/games/*/sounds/*.wav")}
    assert shipped == {file_of(name).resolve() for name in RECIPES}


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_is_what_its_recipe_makes_and_is_level_and_gentle(name):
    samples = sound(name)
    np.testing.assert_allclose(samples, to_samples(build(name)), atol=2e-3, err_msg="python -m audio.recipes")
    assert loudness(samples) == pytest.approx(LOUDNESS - SOFTER_BY.get(name, 0), abs=0.5)
    assert np.abs(samples).max() <= CEILING + 1e-4
    millisecond = RATE // 1000
    assert max(np.abs(samples[:millisecond]).max(), np.abs(samples[-millisecond:]).max()) < 0.05
    left_on_a_small_loudspeaker = np.sum(without_bass(samples, 400) ** 2) / np.sum(samples**2)
    assert left_on_a_small_loudspeaker > 1 / 3


def test_what_is_heard_in_every_turn_is_short():
    keys = [name for name in RECIPES if name.startswith("key_")]
    assert sorted(keys) == sorted(f"key_{key}" for key in KEYS)
    for name, seconds in ({"heard_you": 0.12, "your_turn": 0.2} | dict.fromkeys(keys, 0.35)).items():
        assert len(sound(name)) <= seconds * RATE, name


def first_note(name):
    """The lowest strong partial of the first 70 ms, in hertz."""
    spectrum = np.abs(np.fft.rfft(sound(name)[:1500] * np.hanning(1500), RATE))
    return np.argmax(spectrum > 0.15 * spectrum.max())


def rhythm(name):
    """For each 10 ms of a second, whether it sounds."""
    levels = np.abs(np.pad(sound(name), (0, RATE))[:22000]).reshape(100, -1).max(axis=1)
    return levels > 0.3 * levels.max()


@pytest.mark.parametrize(("one", "other"), list(itertools.combinations(SIGNALS, 2)))
def test_signals_differ_in_pitch_and_in_rhythm(one, other):
    assert abs(12 * np.log2(first_note(one) / first_note(other))) > 2
    assert np.sum(rhythm(one) ^ rhythm(other)) > 0.3 * np.sum(rhythm(one) | rhythm(other))


def test_the_dragon_comes_nearer_with_each_step():
    levels = [loudness(sound(f"dragon_step_{step}")) for step in range(1, 8)]
    assert all(nearer > further + 0.5 for further, nearer in itertools.pairwise(levels))


def test_a_missing_sound_is_one_line():
    with pytest.raises(VoiceGameError, match="Install voice-game again"):
        sound("no_such_sound")


def test_pydub_makes_a_sound_without_ffmpeg_and_without_a_warning(tmp_path):
    program = (
        "from voice_game.speaking import effects, sounds\n"
        "print(abs(effects.echo(sounds.sound('yes'), 90, 6)).max() > 0.1)"
    )
    result = subprocess.run(
        [sys.executable, "-W", "always", "-c", program],
        env=os.environ | {"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.stdout, result.stderr) == ("True\n", "")
