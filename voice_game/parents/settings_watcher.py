"""Follows the settings file, whoever changes it."""

import os
import threading
from dataclasses import dataclass, replace
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.files.paths import settings_file
from voice_game.runtime.audio_io import tell_parent
from voice_game.runtime.installed_games import load_language
from voice_game.runtime.remote import Choices, Remote
from voice_game.settings.editing import note_names
from voice_game.settings.file import read_despite_mistakes
from voice_game.settings.registry import Games
from voice_game.speaking.voice_choice import natural_voice


@dataclass(frozen=True)
class Flags:
    """What the command line has chosen, which wins over a setting."""

    voice: str | None = None
    language: str | None = None
    group: str | None = None


class SettingsWatch:
    """A mistake stops nothing: the rest of the file holds, so that the page comes up and can name it."""

    def __init__(self, games: Games, flags: Flags) -> None:
        self.games = games
        self.flags = flags
        self._lock = threading.Lock()
        self._language_file = ""
        self._seen: object = None
        self.remote = Remote(self._read(()))

    def refresh(self, *, changed: bool = False) -> None:
        """`changed` is for whoever has just written the file, perhaps within one tick of the disk's clock."""
        with self._lock:
            if changed or self._seen != (_stamp(settings_file()), _stamp(self._language_file)):
                self.remote.choices = self._read(self.remote.choices.mistakes)

    def _read(self, told: tuple[str, ...]) -> Choices:
        stamp, reading = _stamp(settings_file()), read_despite_mistakes(self.games)
        settings, mistakes = reading.settings.for_group(self.flags.group), [*reading.mistakes]
        note_names(self.games, reading.settings)
        self._language_file = os.path.expanduser(self.flags.language or settings.language)  # noqa: PTH111 (never raises)
        self._seen = (stamp, _stamp(self._language_file))
        choices = Choices(settings, load_language(), "auto")
        try:
            if self._language_file:
                choices = replace(choices, language=load_language(Path(self._language_file)))
        except VoiceGameError as error:
            mistakes.append(str(error))
        try:
            voice = self.flags.voice or settings.voice
            if voice != "auto":
                natural_voice(voice, fetch=False)
            choices = replace(choices, voice=voice)
        except VoiceGameError as error:
            mistakes.append(str(error))
        for mistake in mistakes:
            if mistake not in told:
                tell_parent(mistake)
        return replace(choices, mistakes=tuple(mistakes))


def _stamp(path: Path | str) -> tuple[int, ...]:
    try:
        status = os.stat(path)  # noqa: PTH116 (Path("") is a folder)
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
