"""The speaker on the shelf: it sleeps until a child wakes it, hosts an evening, and sleeps again."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from voice_game.devices.sound import Device
from voice_game.devices.sound_card import open_card
from voice_game.host.dialogue import OVERTIME_SECONDS
from voice_game.host.messages import Heard, Listen, Say
from voice_game.language.model import Language
from voice_game.paths import data_folder
from voice_game.runtime.audio_io import AudioIO, open_audio, tell_parent
from voice_game.runtime.live_loop import LiveLoop
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.storage.play_time import PlayTime

OpenEvening = Callable[[float | None], AbstractContextManager[Session]]

_BEDTIME_SECONDS = 90.0  # for the story and the goodnight, before the quiet hours
_TOO_SHORT = 30.0  # no evening is begun with less play time than this
_REFUSE_EVERY = 10.0


def run_speaker(
    open_evening: OpenEvening,
    settings: Settings,
    *,
    language: Language,
    model: str | None,
    voice: str,
    log: Callable[..., None],
    alive: Callable[[], None],
) -> None:
    """Runs until Ctrl-C or SIGTERM. `open_evening` is given the seconds of play that are left, if limited."""
    play_time = PlayTime(settings, data_folder() / "play-time.json")
    with (
        open_card(settings.microphone, settings.loudspeaker) as card,
        open_audio(card, settings, language.all_phrases(), model=model, voice=voice, fetch=False) as audio,
    ):
        Speaker(audio, language, play_time, log=log, alive=alive).run(open_evening)


class Speaker:
    def __init__(
        self,
        audio: AudioIO,
        language: Language,
        play_time: PlayTime,
        *,
        log: Callable[..., None],
        alive: Callable[[], None],
    ) -> None:
        self._audio = audio
        self._language = language
        self._play_time = play_time
        self._log = log
        self._alive = alive
        self._wake_phrases = language.phrases("lets_play")
        self._lost: set[Device] = set()
        self._reported = self._refused = -math.inf
        self._paused = False

    def run(self, open_evening: OpenEvening) -> None:
        audio = self._audio
        audio.keep_rendered(self._language)
        while woken_by := self._sleep():
            self._log(audio.card.now, "wake", by=woken_by)
            audio.card.doze(False)
            until_quiet = self._play_time.until_quiet() - OVERTIME_SECONDS - _BEDTIME_SECONDS
            limit = max(0.0, min(self._play_time.play_left(), until_quiet))
            try:
                with open_evening(limit if math.isfinite(limit) else None) as session:
                    self._host(session)
            finally:
                self._play_time.store()

    def _sleep(self) -> str | None:
        """What woke it, or None when it is told to stop."""
        audio = self._audio
        announced = False
        while not audio.stopping():
            block = audio.capture()
            self._report_alive()
            heard = list(audio.listener.feed(block, audio.card.now))
            pressed = audio.presses()
            audio.playout.advance()
            allowed = self._play_time.until_quiet() > 0
            self._watch_devices(aloud=allowed)
            if not (audio.playout.quiet and audio.listener.ready):
                continue
            if not announced:
                announced = True
                audio.card.doze(True)
                self._log(audio.card.now, "sleep")
            if not allowed or "loudspeaker" in self._lost:
                audio.listener.mute()
            elif not audio.listener.open:
                audio.listener.expect(
                    Listen(self._wake_phrases, self._wake_phrases, claps=False, strict=True)
                )
            elif pressed or any(isinstance(word, Heard) for word in heard):
                if self._play_time.play_left() >= _TOO_SHORT:
                    return "button" if pressed else "voice"
                self._refuse()
        return None

    def _host(self, session: Session) -> None:
        card = self._audio.card
        self._paused = False
        session.watchers.append(self._note_pause)
        loop = LiveLoop(session, self._audio)
        loop.start()
        while not loop.over:
            before = card.now
            loop.step()
            self._report_alive()
            if not (self._paused or card.lost):
                self._play_time.spend(card.now - before)
            if not self._play_time.until_quiet():
                loop.close()
        self._lost = set(card.lost)

    def _note_pause(self, event: dict[str, Any]) -> None:
        if event["event"] in ("paused", "unpaused"):
            self._paused = event["event"] == "paused"

    def _refuse(self) -> None:
        """A child who gets no answer at all would think that they were not heard."""
        if self._audio.card.now - self._refused >= _REFUSE_EVERY:
            self._refused = self._audio.card.now
            self._say("host.play_time_over")

    def _watch_devices(self, *, aloud: bool) -> None:
        card = self._audio.card
        for device in card.lost.keys() - self._lost:
            tell_parent(f"{card.lost[device]} The speaker waits.")
            self._log(card.now, "device_lost", device=device)
            if aloud and "loudspeaker" not in card.lost:
                self._say("host.microphone_lost")
        if self._lost and not card.lost:
            tell_parent("The sound is back.")
            self._log(card.now, "device_back")
        self._lost = set(card.lost)

    def _say(self, key: str) -> None:
        wording = self._language.lines[key][0]
        self._log(self._audio.card.now, "say", text=wording.text)
        self._audio.listener.mute()
        self._audio.playout.say(Say(wording.text, wording.character))

    def _report_alive(self) -> None:
        if self._audio.card.now - self._reported >= 1:
            self._reported = self._audio.card.now
            self._alive()
