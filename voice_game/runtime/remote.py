"""What a parent asks of a game that is running. Any thread may ask, and the game's own thread does it."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Literal

from voice_game.devices import portaudio
from voice_game.devices.sound import DEVICES, Device
from voice_game.devices.sound_card import SoundCard
from voice_game.errors import VoiceGameError
from voice_game.host.messages import Announce, Closing, Input, Say, SettingsChanged
from voice_game.installed_games import load_language
from voice_game.language.model import Language
from voice_game.runtime.audio_io import AudioIO
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.speaking.narrator import open_narrator


@dataclass(frozen=True)
class Choices:
    """The settings, with the command line laid over them. What has a mistake is left at its default."""

    settings: Settings
    language: Language
    voice: str
    mistakes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Job:
    work: Callable[[], None]
    ends_evening: bool
    done: Future[None]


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
        self._session: Session | None = None
        self._lines: deque[Say] = deque(maxlen=8)
        self._jobs: deque[_Job] = deque()
        self._settings, self._voice = choices.settings, choices.voice
        self._devices: tuple[str, str] | None = (self._settings.microphone, self._settings.loudspeaker)
        self._listed: dict[Device, list[str]] = {}  # where there is no sound card to ask
        self._checked: Language | None = None
        self._faults: dict[str, str] = {}
        self._narrators = ExitStack()

    def mistakes(self) -> list[str]:
        """In the settings, and in the files that they name."""
        return [*self.choices.mistakes, *self._faults.values()]

    def announce(self, key: str, **values: str) -> None:
        """Say a line of the language file to a grown-up, as soon as that cuts nobody off."""
        if self.audio:
            wording = self.language.lines[key][0]
            self._lines.append(Say(self.language.fill(wording, values), wording.character, private=True))

    def ask(self, work: Callable[[], None], *, ends_evening: bool) -> Future[None]:
        """`ends_evening` is for work that needs the sound or the save to itself. A game is saved first."""
        job = _Job(work, ends_evening, Future())
        self._jobs.append(job)
        return job.done

    def look_for_devices(self) -> None:
        if self.audio:
            self._devices = None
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
            with self._narrators:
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
            self.do_jobs(during_evening=True)
            if self._jobs and self._jobs[0].ends_evening:
                self.interrupted = True
                return [Closing(t)]
            return [*changed, *(Announce(t, line) for line in self.lines())]

        session.from_parent = inputs
        self._session, self.doing, self.interrupted = session, "playing", False
        try:
            yield
        finally:
            self._session = None
            self.interrupted |= session.deleted

    def lines(self) -> list[Say]:
        return [self._lines.popleft() for _ in range(len(self._lines))]

    def do_jobs(self, *, during_evening: bool = False) -> None:
        while self._jobs and not (during_evening and self._jobs[0].ends_evening):
            job = self._jobs.popleft()
            if job.done.set_running_or_notify_cancel():
                try:
                    job.work()
                    job.done.set_result(None)
                except VoiceGameError as error:
                    job.done.set_exception(error)
                finally:
                    if not job.done.done():  # the game is going down, and nobody must wait for it
                        job.done.set_exception(VoiceGameError("The game has stopped. Start it again."))

    def follow(self) -> bool:
        """Take up the latest choices. True if the settings or the language have changed."""
        choices, audio = self.choices, self.audio
        old, self._settings = self._settings, choices.settings
        new, language = choices.settings, self.language
        if audio is None:
            self.language = choices.language
            return new != old
        if audio.listener.ready and self._checked is not choices.language:
            self._check_words(audio, choices.language)
        if new is not old:
            audio.follow(new)
            audio.playout.top_volume = new.top_volume / 100
            if not self._session:  # in an evening these are the host's, as children change them too
                audio.playout.volume, audio.playout.speed = new.volume / 100, new.speed
        if audio.playout.quiet:
            if self._voice != choices.voice:
                self._change_voice(audio, choices.voice)
            if self._devices != (new.microphone, new.loudspeaker) and isinstance(audio.card, SoundCard):
                self._devices = (new.microphone, new.loudspeaker)
                audio.card.choose(new.microphone, new.loudspeaker)
        return new is not old or self.language is not language

    def _list_devices(self) -> None:
        if not self.audio:  # or its streams would be open
            with portaudio.quiet():
                portaudio.restart()
                self._listed = {kind: portaudio.lasting_names(kind) for kind in DEVICES}

    def _check_words(self, audio: AudioIO, language: Language) -> None:
        recogniser = audio.listener.recogniser.result()
        self._checked = language
        try:
            recogniser.check_words(sorted(language.all_phrases()))
            self._faults = {topic: text for topic, text in self._faults.items() if topic != "language"}
        except VoiceGameError as error:
            language = load_language()
            recogniser.check_words(sorted(language.all_phrases()))
            self._faults = self._faults | {"language": f"Your language file is not used. {error}"}
        self.language = language

    def _change_voice(self, audio: AudioIO, voice: str) -> None:
        self._voice, old = voice, audio.narrator
        try:
            narrator = open_narrator(voice, fetch=False, live=True)
        except VoiceGameError as error:
            self._faults = self._faults | {"voice": str(error)}
            return
        self._faults = {topic: text for topic, text in self._faults.items() if topic != "voice"}
        audio.change_narrator(self._narrators.enter_context(closing(narrator)))
        old.close()
        audio.keep_rendered(self.language)
