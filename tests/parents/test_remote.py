"""A running speaker takes up what a parent changes. The room and its clock are simulated."""

from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from tests.parents.running import HOME_ADDRESS, free_port, until
from tests.support import fake_sounddevice
from voice_game.api.errors import VoiceGameError
from voice_game.api.players import Player, Seat
from voice_game.cli.game_settings import game_options
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.devices.sound_card import open_card
from voice_game.host.profiles import with_changed_settings
from voice_game.parents import addresses
from voice_game.parents.page_model import Household
from voice_game.parents.server import ParentsPage
from voice_game.parents.settings_watcher import Flags, SettingsWatch
from voice_game.parents.sound_check import PageCheck
from voice_game.runtime.live_loop import LiveLoop
from voice_game.screen import address
from voice_game.settings.editing import change
from voice_game.settings.values import Child, Settings
from voice_game.speaking.narrator import open_narrator
from voice_game.tools.demo import simulated_audio


@contextmanager
def attached(watch, recogniser):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        audio = simulated_audio(SimulatedRoom(Acoustics()), recogniser, narrator, Settings())
        list(LiveLoop(audio).step())
        with watch.remote.attach(audio):
            yield audio


def set_to(watch, name, value):
    change(game_options(), (name,), value)
    watch.refresh()
    watch.remote.follow()


def test_the_voice_the_volume_and_the_devices_change_with_no_restart(recogniser, monkeypatch):
    usb, headset = fake_sounddevice.Hardware(), fake_sounddevice.Hardware("Headset (hw:2,0)")
    fake_sounddevice.install(monkeypatch, usb, headset)
    watch = SettingsWatch(game_options(), Flags())
    with attached(watch, recogniser) as audio, open_card() as audio.card:
        first, loud = audio.narrator, audio.playout.loudness
        set_to(watch, "voice", "pyttsx3")
        assert audio.playout.narrator is audio.narrator is not first
        set_to(watch, "top_volume", "20")
        assert audio.playout.loudness < loud
        offered = Household(watch, speaker=True).view()["devices"]
        assert offered["loudspeaker"] == [usb.name, "Headset"] and not headset.played
        set_to(watch, "loudspeaker", "Headset")
        until(lambda: audio.card.read() is not None and headset.played)


def test_a_language_file_with_a_word_that_cannot_be_heard_is_left_out_until_it_is_mended(
    recogniser, settings_file
):
    ours = settings_file.with_name("ours.toml")
    ours.write_text('[words]\nlets_play = ["zzxqj"]')
    settings_file.write_text('language = "ours.toml"')
    watch = SettingsWatch(game_options(), Flags())
    with attached(watch, recogniser):
        watch.remote.follow()
        assert "zzxqj" in watch.remote.mistakes()[0] and "zzxqj" not in watch.remote.language.all_phrases()
        ours.write_text('[words]\nlets_play = ["wake up"]')
        watch.refresh()
        assert watch.remote.follow() and not watch.remote.mistakes()
        assert "wake up" in watch.remote.language.phrases("lets_play")


def test_the_sound_check_gives_its_advice_and_can_be_stopped(recogniser):
    watch = SettingsWatch(game_options(), Flags())
    check = PageCheck(watch.remote)
    with attached(watch, recogniser):
        check.start({"red": "voice"})
        watch.remote.do_jobs()
        findings = {one.part: one for one in check.view()["findings"]}
        assert findings["echo"].verdict == "ok" and "nearer" in findings["red"].text
        check.start({"red": "voice"})
        check.stop()
        watch.remote.do_jobs()
        assert not check.running and "echo" not in [one.part for one in check.view()["findings"]]


@pytest.mark.usefixtures("home_network")
def test_a_speaker_that_joins_the_wifi_late_then_says_where_its_page_is(
    recogniser, settings_file, monkeypatch, capsys
):
    def no_network():
        raise VoiceGameError

    port, lines = free_port(), []
    settings_file.write_text(f"share_parents_page = true\nparents_port = {port}\nvolume = [")
    monkeypatch.setattr(address, "home_address", no_network)
    watch = SettingsWatch(game_options(), Flags())
    with attached(watch, recogniser), closing(ParentsPage(watch, speaker=True)) as page:
        watch.remote.doing = "asleep"
        page.start()
        assert "no home network" in capsys.readouterr().err
        monkeypatch.setattr(address, "home_address", lambda: HOME_ADDRESS)
        until(lambda: lines.extend(watch.remote.lines()) or len(lines) == 2)
    for line, host in zip(lines, (addresses.local_name(), HOME_ADDRESS), strict=True):
        assert addresses.spoken(host, port).lower() in line.text.lower() and "slash parents" in line.text


def test_a_need_changes_within_a_game_but_not_for_a_guest_or_against_a_flag():
    seat = Seat("red", (Player(answers_by="clap"), Player(guest=True)))
    plain, patient = Settings(), Settings(children={"red": Child(no_clock=True, gap=9)})
    changed = with_changed_settings(seat, plain, patient)
    assert changed.members == (replace(seat.player, no_clock=True, gap=9), seat.members[1])
    assert with_changed_settings(changed, patient, plain) == seat
