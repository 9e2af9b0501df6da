"""Choosing among the cards of an imitated Raspberry Pi."""

import os
import threading
from types import SimpleNamespace

import pytest

from tests.support.fake_sounddevice import Hardware, install
from voice_game.api.errors import VoiceGameError
from voice_game.devices import portaudio
from voice_game.runtime.speaker_volume import SpeakerVolume
from voice_game.service.speakerphone import choose
from voice_game.settings.values import Settings

# A driver, a name, and whether it captures and plays.
JACK = ("bcm2835_headpho", "bcm2835 Headphones", "p")
PHONE = ("USB-Audio", "Jabra SPEAK 410 USB", "cp")
OTHER_PHONE = ("USB-Audio", "PowerConf - S3", "cp")
WEBCAM = ("USB-Audio", "C270 HD WEBCAM", "c")


@pytest.fixture
def pi(monkeypatch, tmp_path):
    def plug(*cards, busy=()):
        lines, hardware = "", []
        for number, card in enumerate(cards):
            driver, name, sides = card
            lines += f" {number} [card{number}          ]: {driver} - {name}\n      {name} at usb-1\n"
            for side in sides:
                pcm = tmp_path / f"card{number}" / f"pcm0{side}"
                (pcm / "sub0").mkdir(parents=True)
                (pcm / "info").write_text("name: Audio\n")
                (pcm / "sub0" / "status").write_text("owner_pid : 7\n" if card in busy else "closed\n")
            if card not in busy:
                full_name = f"{name}: Audio (hw:{number},0)"
                hardware.append(Hardware(full_name, inputs="c" in sides, outputs="p" in sides))
        (tmp_path / "cards").write_text(lines)
        install(monkeypatch, *hardware, alsa_cards=tmp_path)

    return plug


def both(chosen=""):
    return [choose("microphone", chosen), choose("loudspeaker", chosen)]


@pytest.mark.parametrize("cards", [(JACK, PHONE), (WEBCAM, OTHER_PHONE, JACK)])
def test_a_lone_speakerphone_is_chosen_by_a_name_that_outlasts_its_card_number(pi, cards):
    pi(*cards)
    assert both() == [cards[1][1]] * 2
    assert portaudio.choose_device("loudspeaker", both()[1]).name.endswith("(hw:1,0)")


def test_a_usb_microphone_goes_with_the_usual_loudspeaker(pi):
    pi(JACK, WEBCAM)
    assert both() == ["C270 HD WEBCAM", ""]


def test_a_parents_choice_stays_even_while_the_service_holds_it(pi):
    pi(JACK, PHONE, OTHER_PHONE, busy=[PHONE])
    assert both("jabra") == ["jabra", "jabra"]


def test_a_new_speakerphone_takes_the_place_of_one_that_is_gone(pi):
    pi(JACK, OTHER_PHONE)
    assert both("Jabra SPEAK 410 USB") == ["PowerConf - S3"] * 2


@pytest.mark.parametrize(
    ("cards", "chosen", "told"),
    [
        ((JACK,), "", "No microphone was found. Plug in"),
        ((JACK,), "Jabra", "called 'Jabra'. Plug it in"),
        ((PHONE, OTHER_PHONE), "", "Jabra SPEAK 410 USB, PowerConf - S3. Unplug all but one"),
    ],
)
def test_none_or_several_is_told_with_the_cure(pi, cards, chosen, told):
    pi(*cards)
    with pytest.raises(VoiceGameError, match=told):
        both(chosen)


AMIXER = """#!/bin/sh
[ "$3" = scontents ] || exec echo "$@" >>"$0.log"
cat <<END
Simple mixer control 'PCM',0
  Capabilities: pvolume pvolume-joined pswitch pswitch-joined
  Mono: Playback 2 [18%] [-28.00dB] [off]
Simple mixer control 'Headset',0
  Capabilities: cvolume cvolume-joined cswitch cswitch-joined
Simple mixer control 'Mic',0
  Capabilities: pvolume cvolume pswitch cswitch
END
"""


@pytest.mark.parametrize(
    ("chosen", "times"), [("jabra", 2), (f"{PHONE[1]}: Audio", 2), ("bcm2835", 0), ("", 0)]
)
def test_the_chosen_speakerphone_is_turned_up_whenever_it_is_plugged_in(
    pi, tmp_path, monkeypatch, chosen, times
):
    pi(JACK, PHONE, OTHER_PHONE)
    (tmp_path / "amixer").write_text(AMIXER)
    (tmp_path / "amixer").chmod(0o755)
    (tmp_path / "amixer.log").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    card = SimpleNamespace(lost={})
    volume = SpeakerVolume(SimpleNamespace(card=card), lambda: 0)
    for card.lost in ({}, {}, {"loudspeaker": "It is gone."}, {}, {}):
        volume.follow(Settings(loudspeaker=chosen))
    for thread in threading.enumerate():
        if thread.name == "mixer":
            thread.join()
    assert (tmp_path / "amixer.log").read_text() == "-c 1 sset 'PCM',0 playback 100% unmute\n" * times
