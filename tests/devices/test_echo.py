import numpy as np
import pytest

from audio.recipes.book import RECIPES
from tests.support.sounds import sound
from voice_game.devices.echo import SAFE_DELAY, EchoMeter
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.devices.sound import CAPTURE_RATE, Clip
from voice_game.speaking import RATE
from voice_game.speaking.children import child_voice

LATENCY = 0.05


def line():
    return Clip(child_voice("the doctor tiptoes into the kitchen", 0), CAPTURE_RATE)


def play(room, meter, clip):
    room.play(clip)
    meter.expect(clip)
    end = room.now + min(len(clip.samples) / clip.rate, 4) + 1
    while room.now < end:
        meter.feed(room.read(), room.now)
    room.hush()


@pytest.mark.parametrize("delay", [0.0, 0.1, 0.3, 0.7])
@pytest.mark.parametrize(
    "room", [{}, {"echo": -30, "hiss": -50}, {"echo": 0, "reverberation": 0.6, "overdrive": 6}]
)
def test_the_delay_is_found_from_one_line(delay, room):
    meter = EchoMeter()
    play(SimulatedRoom(Acoustics(delay=delay, **room)), meter, line())
    assert meter.delay(LATENCY) == pytest.approx(delay, abs=0.005)


def test_the_strength_is_found():
    meter = EchoMeter()
    play(SimulatedRoom(Acoustics(echo=-20)), meter, line())
    assert meter.echo.strength == pytest.approx(-20, abs=1)


def test_the_delay_is_found_while_a_child_talks_over_the_line():
    room, meter = SimulatedRoom(Acoustics(delay=0.2)), EchoMeter()
    room.speak(child_voice("i want to be the red one please", 2))
    play(room, meter, line())
    assert meter.delay(LATENCY) == pytest.approx(0.2, abs=0.005)


def test_no_tune_or_sound_gives_a_wrong_delay():
    found = {}
    for name in RECIPES:
        meter = EchoMeter()
        play(SimulatedRoom(Acoustics(delay=0.3, reverberation=0.4)), meter, Clip(sound(name), RATE))
        if meter.echo:
            found[name] = meter.echo.delay
    assert found
    assert found == pytest.approx(dict.fromkeys(found, 0.3), abs=0.03)


def test_with_no_echo_it_is_safe_at_first_and_then_takes_the_drivers_word():
    room, meter = SimulatedRoom(Acoustics(echo=-200)), EchoMeter()
    delays = []
    for child in range(5):
        delays.append(meter.delay(LATENCY))
        room.speak(child_voice("i want to be the red one please", child), after=0.2)
        play(room, meter, line())
    assert delays == [SAFE_DELAY] * 3 + [LATENCY] * 2
    assert meter.echo is None


def test_a_longer_delay_is_believed_at_once_and_a_shorter_one_only_in_time():
    meter, delays = EchoMeter(), []
    for delay in (0.1, 0.1, 0.3, 0.3, 0.3, 0.1, 0.1, 0.1):
        play(SimulatedRoom(Acoustics(delay=delay)), meter, line())
        delays.append(meter.delay(LATENCY))
    assert np.round(delays, 2).tolist() == [0.1, 0.1, 0.3, 0.3, 0.3, 0.3, 0.3, 0.1]
    meter.forget()
    assert meter.delay(LATENCY) == SAFE_DELAY
