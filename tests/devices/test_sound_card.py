import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.fake_sounddevice import Hardware, install, pitch
from voice_game.api.errors import VoiceGameError
from voice_game.devices import portaudio
from voice_game.devices import sound_card as card_module
from voice_game.devices.loudspeaker import HUM_LEVEL, play_once
from voice_game.devices.microphone import Microphone
from voice_game.devices.muting import is_dead, mute_advice
from voice_game.devices.sound import CAPTURE_RATE, Clip
from voice_game.devices.sound_card import open_card

RATE = 22_050
TONE = (0.5 * np.sin(2 * np.pi * 1000 * np.arange(RATE // 4) / RATE)).astype(np.float32)


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(card_module, "_RETRY", 0.1)


def audible(hardware):
    return np.flatnonzero(np.abs(np.concatenate(hardware.played)[:, 0]) > HUM_LEVEL)


def read_until(card, condition):
    blocks, deadline = [], time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        blocks.append(card.read())
    return np.concatenate(blocks or [[]])


@pytest.mark.parametrize(
    ("rate", "channels"), [(48_000, 2), (44_100, 1), (16_000, 6), (8_000, 1), (96_000, 2)]
)
def test_hears_and_speaks_on_a_device_that_takes_one_format_only(monkeypatch, rate, channels):
    hardware = Hardware(rate=rate, inputs=channels, outputs=channels)
    install(monkeypatch, hardware)
    with open_card() as card:
        assert not card.lost
        card.play(clip := Clip(TONE, RATE))
        heard = read_until(card, lambda: clip.ended is not None and card.now > 0.5)
        assert card.now == len(heard) / CAPTURE_RATE
    assert pitch(heard, CAPTURE_RATE) == pytest.approx(440, abs=5)
    assert heard.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.05)  # though it is on the last channel only
    for channel in np.concatenate(hardware.played).T:
        assert pitch(channel, rate) == pytest.approx(1000, abs=5)
        assert np.sum(channel**2) / rate == pytest.approx(np.sum(TONE**2) / RATE, rel=0.02)


def test_an_offset_is_gone_from_the_first_block_on(monkeypatch):
    install(monkeypatch, Hardware(tone=0, offset=-0.05))
    with open_card() as card:
        assert is_dead(read_until(card, lambda: card.now > 0.2))


def test_an_imitated_amplifier_that_sleeps_in_digital_silence_loses_no_word(monkeypatch):
    hardware = Hardware(rate=16_000)
    install(monkeypatch, hardware)
    with open_card() as card:
        for silence in (2.5, 0):
            card.play(word := Clip(np.full(1600, 0.5, np.float32), 16_000))
            read_until(card, lambda: word.ended is not None and card.now > word.ended + silence)  # noqa: B023
    # It starts asleep, wakes 0.4 s after a signal comes, and sleeps after 2 s with none.
    signal = np.flatnonzero(np.round(np.concatenate(hardware.played)[:, 0] * 32767))
    wakings = signal[np.diff(signal, prepend=-np.inf) > 2 * 16_000]
    words = audible(hardware)
    assert len(words) == 3200
    assert not any(((words >= began) & (words < began + 0.4 * 16_000)).any() for began in wakings)


@pytest.mark.parametrize(("system", "setting"), [("darwin", "System Settings"), ("win32", "desktop apps")])
def test_the_advice_names_the_privacy_setting_of_an_imitated_system(monkeypatch, system, setting):
    install(monkeypatch, Hardware(refusal="Unanticipated host error [PaErrorCode -9999]"))
    monkeypatch.setattr(portaudio, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    with open_card() as card:
        assert setting in card.lost["microphone"] and "Privacy" not in card.lost["loudspeaker"]
    assert setting in mute_advice()


def test_low_latency_is_asked_of_an_imitated_mac(monkeypatch):
    fake = install(monkeypatch, Hardware())
    monkeypatch.setattr(portaudio, "sys", SimpleNamespace(**vars(sys) | {"platform": "darwin"}))
    with open_card():
        assert [stream.latency_asked for stream in fake.open_streams] == ["low", "low"]


def test_a_busy_card_in_an_imitated_alsa_is_not_called_unplugged(monkeypatch, tmp_path):
    files = {
        "cards": " 1 [USB            ]: USB-Audio - Jabra SPEAK 410 USB\n      Jabra at usb-1, full speed\n",
        "card1/pcm0c/info": "card: 1\nid: USB Audio\nname: USB Audio\nsubname: subdevice #0\n",
        "card1/pcm0c/sub0/status": "state: RUNNING\nowner_pid   : 812\n",
        "card1/pcm0p/sub0/status": "closed\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    install(monkeypatch, alsa_cards=tmp_path)
    for name in ("", "jabra", "Jabra SPEAK 410 USB: USB Audio (hw:1,0)"):
        with open_card(name, name) as card:
            assert "Another program" in card.lost["microphone"] and "Plug" in card.lost["loudspeaker"]
    with open_card("Anker") as card:
        assert "Plug" in card.lost["microphone"]


def test_clips_follow_one_another_with_no_gap(monkeypatch):
    hardware = Hardware(rate=16_000)
    install(monkeypatch, hardware)
    clips = [Clip(np.full(length, 0.5, np.float32), 16_000) for length in (8000, 0, 7, 333)]
    with open_card() as card:
        for clip in clips:
            card.play(clip)
        read_until(card, lambda: clips[-1].ended is not None)
    sounding = audible(hardware)
    assert len(sounding) == sounding[-1] - sounding[0] + 1 == 8340


def test_hush_ends_every_clip(monkeypatch):
    hardware = Hardware()
    install(monkeypatch, hardware)
    first, second = Clip(np.tile(TONE, 400), RATE), Clip(TONE, RATE)
    with open_card() as card:
        card.play(first)
        card.play(second)
        read_until(card, lambda: first.started is not None)
        card.hush()
        blocks = len(hardware.played)
        read_until(card, lambda: len(hardware.played) > blocks + 3)
    assert first.ended is not None and second.ended is not None and second.started is None
    assert np.abs(hardware.played[-1]).max() <= HUM_LEVEL


@pytest.mark.parametrize(
    ("name", "chosen"), [("", "HDMI"), (" usb ", "USB Mic 2"), ("usb mic", "USB Mic"), ("2", "USB Mic 2")]
)
def test_a_device_is_chosen_by_part_of_its_name(monkeypatch, name, chosen):
    install(monkeypatch, Hardware("HDMI"), Hardware("USB Mic 2"), Hardware("USB Mic"))
    assert portaudio.choose_device("microphone", name).name == chosen


def test_an_offered_name_outlasts_a_change_of_card_number(monkeypatch):
    twins = ["Twin: USB Audio (hw:2,0)", "Twin: USB Audio (hw:3,0)"]
    install(monkeypatch, Hardware("Phone: USB Audio (hw:1,0)"), *map(Hardware, twins))
    with open_card() as card:
        assert card.offered["microphone"] == ["Phone: USB Audio", *twins]
    install(monkeypatch, Hardware("HDMI"), Hardware("Phone: USB Audio (hw:0,0)"))
    assert portaudio.choose_device("microphone", card.offered["microphone"][0]).index == 1


def test_skipping_what_waits_ends_though_blocks_come_as_fast_as_they_go(monkeypatch):
    install(monkeypatch, Hardware(stalled=True))
    microphone, block = Microphone("", 0.02), np.zeros((960, 2), np.float32)
    microphone.stream.close()
    microphone._copy(block)

    def get(*_, **__):
        assert microphone.blocks < 100
        microphone._copy(block)
        return waiting.get()

    waiting = microphone._waiting
    microphone._waiting = SimpleNamespace(qsize=waiting.qsize, put=waiting.put, get=get, get_nowait=get)
    microphone.skip_waiting()
    assert microphone.blocks == 2


def test_a_missing_device_is_named_with_the_cure(monkeypatch):
    install(monkeypatch, Hardware("HDMI", inputs=0))
    with open_card(loudspeaker="Jabra") as card:
        assert "No microphone was found. Plug one in" in card.lost["microphone"]
        assert "'Jabra'" in card.lost["loudspeaker"] and "voice-game devices" in card.lost["loudspeaker"]


def test_a_device_plugged_in_later_is_found(monkeypatch):
    fake = install(monkeypatch)
    with open_card() as card:
        card.play(unheard := Clip(TONE, RATE))
        assert unheard.ended is not None
        assert not read_until(card, lambda: card.now > 0.3).any()
        fake.plugged.append(Hardware())
        read_until(card, lambda: not card.lost)
        since = card.now
        assert read_until(card, lambda: card.now > since + 0.2).any()
    assert not fake.open_streams


def test_with_the_microphone_gone_the_loudspeaker_still_says_its_whole_line(monkeypatch):
    microphone, loudspeaker = Hardware("mic", outputs=0), Hardware("box", inputs=0)
    fake = install(monkeypatch, microphone, loudspeaker)
    with open_card() as card:
        fake.plugged.remove(microphone)
        read_until(card, lambda: card.lost)
        card.play(line := Clip(np.full(48_000, 0.5, np.float32), 48_000))
        read_until(card, lambda: line.ended is not None)
        assert list(card.lost) == ["microphone"]
        fake.plugged.append(microphone)
        read_until(card, lambda: not card.lost)
    assert len(audible(loudspeaker)) == 48_000


def test_a_stalled_device_is_lost_until_sound_flows_again(monkeypatch):
    hardware = Hardware()
    fake = install(monkeypatch, hardware)
    with open_card() as card:
        read_until(card, lambda: card.now > 0.4)
        card.play(cut_off := Clip(np.tile(TONE, 400), RATE))
        hardware.stalled = True
        read_until(card, lambda: len(card.lost) == 2)
        assert cut_off.ended is not None
        stalled_streams = set(fake.open_streams)
        read_until(card, lambda: len(fake.open_streams - stalled_streams) == 2)
        since = card.now
        read_until(card, lambda: card.now > since + 0.5)
        assert len(card.lost) == 2
        hardware.stalled = False
        read_until(card, lambda: not card.lost)


def test_a_driver_that_hangs_holds_up_neither_a_line_nor_the_exit(monkeypatch):
    for name, seconds in {"_CLOSING": 0.1, "_SLOW_REOPENING": 0.2, "_HUNG": 1.0}.items():
        monkeypatch.setattr(card_module, name, seconds)
    fake = install(monkeypatch, Hardware())
    with open_card() as card:
        fake.unstuck.clear()
        card.doze(True)
        card.play(line := Clip(TONE, RATE))
        read_until(card, lambda: len(card.lost) == 2)
        assert line.ended is not None
        with pytest.raises(VoiceGameError, match="has hung"):
            read_until(card, lambda: False)
    assert fake.open_streams
    fake.unstuck.set()


def test_a_line_asked_for_on_waking_is_played(monkeypatch):
    hardware = Hardware()
    install(monkeypatch, hardware)
    with open_card() as card:
        card.doze(True)
        read_until(card, lambda: len(card.read()) > 1000)
        card.doze(False)
        card.play(line := Clip(np.full(4800, 0.5, np.float32), 48_000))
        read_until(card, lambda: line.ended is not None)
        assert not card.lost
    assert len(audible(hardware)) == 4800


def test_play_once_plays_to_the_end_on_the_named_loudspeaker(monkeypatch):
    other, named = Hardware("HDMI"), Hardware("Box")
    fake = install(monkeypatch, other, named)
    play_once(np.full(4800, 0.5, np.float32), 48_000, "box")
    assert len(audible(named)) == 4800
    assert not other.played and not fake.open_streams


def test_play_once_gives_up_on_a_stalled_loudspeaker(monkeypatch):
    monkeypatch.setattr("voice_game.devices.loudspeaker._PATIENCE", 0.1)
    install(monkeypatch, Hardware(stalled=True))
    with pytest.raises(VoiceGameError, match="has stopped"):
        play_once(TONE, RATE)


def test_native_noise_is_dropped_and_our_own_messages_are_not():
    program = """
import os, sys
from voice_game.devices.portaudio import quiet
with quiet():
    os.write(2, b"ALSA lib pcm.c")
    print("during", file=sys.stderr)
os.write(2, b"after")
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).stderr.split() == [
        b"during",
        b"after",
    ]
