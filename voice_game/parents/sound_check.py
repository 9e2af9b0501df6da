"""The sound check, on the devices of the game that is running."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import AnswersBy
from voice_game.runtime.audio_io import AudioIO
from voice_game.runtime.remote import Remote
from voice_game.tools.sound_check import Finding, SoundCheck, check_model_in_use, check_sounds, check_voice

_SILENCE = -120.0


class _Stopped(Exception):
    pass


class PageCheck:
    def __init__(self, remote: Remote) -> None:
        self.running = False
        self._remote = remote
        self._findings: list[Finding] = []
        self._level = _SILENCE
        self._stop = False

    def start(self, children: Mapping[str, AnswersBy]) -> None:
        if not self._remote.audio:
            raise VoiceGameError(
                " ".join(self._remote.missing.values()) or "This game is running without sound."
            )
        if not self.running:
            self.running, self._stop, self._findings = True, False, []
            self._remote.ask(lambda: self._run(children), ends_evening=True)

    def stop(self) -> None:
        self._stop = True

    def view(self) -> dict[str, Any]:
        """`level` is the microphone's loudest since the last view."""
        level, self._level = self._level, _SILENCE
        return {"running": self.running, "level": round(level), "findings": [*self._findings]}

    def _run(self, children: Mapping[str, AnswersBy]) -> None:
        try:
            if audio := self._remote.audio:
                audio.card.doze(False)
                with suppress(_Stopped):
                    for finding in self._check(audio, children):
                        self._findings.append(finding)
                audio.playout.hush()
                audio.listener.mute()
        finally:
            self.running = False

    def _check(self, audio: AudioIO, children: Mapping[str, AnswersBy]) -> Iterator[Finding]:
        def meter(level: float) -> None:
            self._level = max(level, self._level)
            self._remote.alive()
            if self._stop or audio.stopping():
                raise _Stopped

        language = self._remote.language
        yield check_model_in_use(audio.listener.recogniser.result())
        yield check_voice(audio.narrator, language)
        yield from check_sounds()
        check = SoundCheck(audio, language, meter)
        yield from check.devices()
        yield from check.children(children, attended=True)
