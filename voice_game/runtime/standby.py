"""The speaker on the shelf: it sleeps until a child wakes it, hosts an evening, and sleeps again."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from voice_game.devices.sound_card import open_card
from voice_game.devices.switches import open_volume_buttons
from voice_game.files.paths import data_folder
from voice_game.host.dialogue import OVERTIME_SECONDS
from voice_game.host.messages import (
    HEARD_YOU,
    DeviceBack,
    DeviceLost,
    Heard,
    Listen,
    Pressed,
    Say,
    VolumeChosen,
)
from voice_game.runtime.audio_io import AudioIO, open_audio
from voice_game.runtime.fault_notices import Troubles
from voice_game.runtime.live import LiveSession
from voice_game.runtime.live_loop import LiveLoop
from voice_game.runtime.remote import Remote
from voice_game.runtime.session import Session
from voice_game.runtime.speaker_volume import SpeakerVolume
from voice_game.storage.play_time import PlayTime
from voice_game.storage.recorded_answers import AnswerFolder

OpenEvening = Callable[[float | None], AbstractContextManager[Session]]

_BEDTIME_SECONDS = 90.0  # for the story and the goodnight, before the quiet hours
_TOO_SHORT = 30.0  # no evening is begun with less play time than this
_REFUSE_EVERY = 10.0
_MICROPHONE_LOST = "host.microphone_lost"


def run_standby(
    open_evening: OpenEvening,
    remote: Remote,
    *,
    model: str | None,
    log: Callable[..., None],
    alive: Callable[[], None],
    answers: AnswerFolder | None = None,
) -> None:
    """Runs until Ctrl-C or SIGTERM. `open_evening` is given the seconds of play that are left, if limited."""
    settings, voice = remote.choices.settings, remote.choices.voice
    play_time = PlayTime(settings, data_folder() / "play-time.json")
    with (
        open_card(settings.microphone, settings.loudspeaker) as card,
        # The remote checks the words, and goes on without a language file that has a wrong one.
        open_audio(card, settings, (), model=model, voice=voice, fetch=False) as audio,
        remote.attach(audio),
        open_volume_buttons() as steps,
    ):
        Standby(audio, remote, play_time, log=log, alive=alive, answers=answers, volume_steps=steps).run(
            open_evening
        )


class Standby:
    def __init__(
        self,
        audio: AudioIO,
        remote: Remote,
        play_time: PlayTime,
        *,
        log: Callable[..., None],
        alive: Callable[[], None],
        answers: AnswerFolder | None = None,
        volume_steps: Callable[[], int] = lambda: 0,
    ) -> None:
        self._volume = SpeakerVolume(audio, volume_steps)
        self._answers = answers
        self._audio = audio
        self._remote = remote
        self._play_time = play_time
        self._log = log
        self._alive = alive
        self._loop = LiveLoop(audio)
        self._reported = self._refused = -math.inf
        self._paused = False
        self._troubles = Troubles()
        remote.alive = self._report_alive

    def run(self, open_evening: OpenEvening) -> None:
        audio = self._audio
        audio.keep_rendered(self._remote.language)
        while woken_by := self._sleep():
            self._log(audio.card.now, "wake", by=woken_by)
            audio.card.doze(False)
            try:
                with (
                    open_evening(self._time_left()) as session,
                    self._remote.hosting(session, lambda t: self._time_left()),
                ):
                    self._host(session)
            finally:
                self._play_time.store()

    def _time_left(self) -> float | None:
        self._play_time.settings = self._remote.choices.settings
        until_quiet = self._play_time.until_quiet() - OVERTIME_SECONDS - _BEDTIME_SECONDS
        limit = max(0.0, min(self._play_time.play_left(), until_quiet))
        return limit if math.isfinite(limit) else None

    def _sleep(self) -> str | None:
        """What woke it, or None when it is told to stop."""
        audio = self._audio
        announced = False
        audio.listener.mute()
        while not audio.stopping():
            self._report_alive()
            for happened in self._loop.step():
                match happened:
                    case Heard() | Pressed() if announced and self._may_sound():
                        if self._play_time.play_left() >= _TOO_SHORT:
                            return "voice" if isinstance(happened, Heard) else "button"
                        self._refuse()
                    case DeviceLost():
                        self._log(happened.t, "device_lost", device=happened.device)
                    case DeviceBack():
                        self._log(happened.t, "device_back")
            self._obey_parent()
            self._obey_volume_buttons()
            self._note_troubles()
            if not (audio.playout.quiet and audio.listener.ready):
                continue
            audio.card.doze(True)
            if not announced:
                announced = True
                self._log(audio.card.now, "sleep")
            if not self._may_sound():
                audio.listener.mute()
            elif not self._play_time.is_night() and (line := self._troubles.take_line()):
                self._say(line)
            elif not audio.listener.open:
                wake_phrases = self._remote.language.phrases("lets_play")
                self._loop.carry_out([Listen(wake_phrases, wake_phrases, claps=False, strict=True)])
        return None

    def _obey_parent(self) -> None:
        audio, remote = self._audio, self._remote
        if remote.follow():
            self._play_time.settings = remote.choices.settings
            audio.listener.mute()  # the words that wake it may be others now
        if audio.listener.ready:
            remote.doing = "asleep" if self._play_time.until_quiet() else "quiet"
            remote.do_jobs()
        if lines := remote.lines():
            self._loop.carry_out(lines)

    def _obey_volume_buttons(self) -> None:
        pressed = self._volume.follow(self._remote.choices.settings)
        if self._volume.chosen:
            self._audio.playout.volume = self._volume.chosen / 100
        if pressed and self._may_sound():
            self._loop.carry_out([HEARD_YOU])  # at the new volume

    def _note_troubles(self) -> None:
        card, remote = self._audio.card, self._remote
        shared = remote.choices.settings.share_parents_page
        lines = dict.fromkeys(remote.mistakes(), "parents.mistake" if shared else "parents.mistake_no_page")
        if card.lost.keys() == {"microphone"}:
            lines["microphone"] = _MICROPHONE_LOST
        self._troubles.note(card.now, lines)

    def _may_sound(self) -> bool:
        return self._play_time.until_quiet() > 0 and "loudspeaker" not in self._audio.card.lost

    def _host(self, session: Session) -> None:
        card = self._audio.card
        self._paused = False
        session.watchers.append(self._note_pause)
        live = LiveSession(session, self._audio, self._answers)
        live.start()
        pressed = True  # perhaps while it slept
        while not live.over:
            if pressed and self._volume.chosen:
                live.send(VolumeChosen(card.now, self._volume.chosen))
            pressed = self._volume.follow(self._remote.choices.settings)
            before, hours = card.now, self._play_time.settings.quiet_hours
            live.step()
            self._report_alive()
            if not (self._paused or card.lost):
                self._play_time.spend(card.now - before)
            if not self._play_time.until_quiet():
                live.close()
                if hours != self._play_time.settings.quiet_hours:  # there was no time for the story
                    self._say("host.goodnight")
        self._loop.lost = set(card.lost)  # the evening has told of these
        self._note_troubles()
        self._troubles.count_as_told(_MICROPHONE_LOST)

    def _note_pause(self, event: dict[str, Any]) -> None:
        if event["event"] in ("paused", "unpaused"):
            self._paused = event["event"] == "paused"

    def _refuse(self) -> None:
        """A child who gets no answer at all would think that they were not heard."""
        if self._audio.card.now - self._refused >= _REFUSE_EVERY:
            self._refused = self._audio.card.now
            self._say("host.play_time_over")

    def _say(self, key: str) -> None:
        wording = self._remote.language.lines[key][0]
        self._log(self._audio.card.now, "say", text=wording.text)
        self._loop.carry_out([Say(wording.text, wording.character)])

    def _report_alive(self) -> None:
        if self._audio.card.now - self._reported >= 1:
            self._reported = self._audio.card.now
            self._alive()
