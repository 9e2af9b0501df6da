"""Where the parents' page and a running game meet. Any thread may ask, and the game's own thread acts."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from voice_game.devices import portaudio
from voice_game.devices.sound import DEVICES, Device
from voice_game.devices.sound_card import SoundCard
from voice_game.host.messages import Announce, Closing, Input, Say, SettingsChanged
from voice_game.language.model import Language
from voice_game.runtime.audio_io import AudioIO
from voice_game.runtime.audio_settings import AudioSettings
from voice_game.runtime.jobs import Jobs
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings


@dataclass(frozen=True)
class Choices:
    """The settings, with the command line laid over them. What has a mistake is left at its default."""

    settings: Settings
    language: Language
    voice: str
    mistakes: tuple[str, ...] = ()


class Remote:
    """Give `choices` a new value to have the game take it up."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.language = choices.language  # the chosen one, unless the model doesn't know its words
        self.audio: AudioIO | None = None
        self.missing: dict[Device, str] = {}  # why a game that should have sound has none
        self.doing: Literal["starting", "asleep", "quiet", "playing"] = "starting"
        self.interrupted = False  # the last evening was ended for a job, and not by the children
        self.alive: Callable[[], None] = lambda: None  # a long job calls it often
        self._jobs = Jobs()
        self._in_evening = False
        self._lines: deque[Say] = deque(maxlen=8)
        self._settings = choices.settings
        self._sound = AudioSettings(choices.settings, choices.voice)
        self._listed: dict[Device, list[str]] = {}  # where there is no sound card to ask
        self._checked: Language | None = None

    def mistakes(self) -> list[str]:
        """In the settings, and in the files that they name."""
        return [*self.choices.mistakes, *self._sound.faults.values()]

    def announce(self, key: str, **values: str) -> None:
        """Say a line of the language file to a grown-up, as soon as that cuts nobody off."""
        if self.audio:
            wording = self.language.lines[key][0]
            self._lines.append(Say(self.language.fill(wording, values), wording.character, private=True))

    def ask(self, work: Callable[[], None], *, ends_evening: bool) -> Future[None]:
        return self._jobs.add(work, ends_evening=ends_evening)

    def do_jobs(self) -> None:
        self._jobs.run()

    def look_for_devices(self) -> None:
        if self.audio:
            self._sound.look_for_devices()
        else:
            self.ask(self._list_devices, ends_evening=False)

    def retry_sound(self) -> None:
        """A game that began with no devices looks for them as its next evening begins."""
        if self.missing:
            self.ask(lambda: None, ends_evening=True)

    def devices(self) -> dict[Device, list[str]]:
        card = self.audio.card if self.audio else None
        return card.offered if isinstance(card, SoundCard) else self._listed

    @contextmanager
    def attach(self, audio: AudioIO) -> Iterator[None]:
        self.audio = audio
        try:
            with self._sound.narrators:
                yield
                self.do_jobs()
                self.interrupted &= not audio.stopping()
        finally:
            self.audio = None

    @contextmanager
    def hosting(self, session: Session, time_left: Callable[[float], float | None]) -> Iterator[None]:
        """`time_left` gives, for a moment of the session, the seconds of play that the settings allow."""

        def inputs(t: float) -> list[Input]:
            changed = [SettingsChanged(t, self._settings, time_left(t))] if self.follow() else []
            self._jobs.run(during_evening=True)
            if self._jobs.next_ends_evening():
                self.interrupted = True
                return [Closing(t)]
            return [*changed, *(Announce(t, line) for line in self.lines())]

        session.from_parent = inputs
        self._in_evening, self.doing, self.interrupted = True, "playing", False
        try:
            yield
        finally:
            self._in_evening = False
            self.interrupted |= session.deleted

    def lines(self) -> list[Say]:
        return [self._lines.popleft() for _ in range(len(self._lines))]

    def follow(self) -> bool:
        """Take up the latest choices. True if the settings or the language have changed."""
        choices, audio = self.choices, self.audio
        old, self._settings = self._settings, choices.settings
        new, language = choices.settings, self.language
        if audio is None:
            self.language = choices.language
            return new != old
        if audio.listener.ready and self._checked is not choices.language:
            self._checked = choices.language
            self.language = self._sound.usable_language(audio, choices.language)
        if new is not old:
            self._sound.set_levels(audio, new, in_evening=self._in_evening)
        if audio.playout.quiet:
            self._sound.set_voice(audio, choices.voice, self.language)
            self._sound.set_devices(audio, new)
        return new is not old or self.language is not language

    def _list_devices(self) -> None:
        if not self.audio:  # or its streams would be open
            with portaudio.quiet():
                portaudio.restart()
                self._listed = {kind: portaudio.lasting_names(kind) for kind in DEVICES}
