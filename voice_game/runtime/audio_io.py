"""All that outlasts one evening: the devices, the listener and the narrator."""

import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from voice_game.api.errors import VoiceGameError
from voice_game.devices.controls import Controls
from voice_game.devices.muting import MuteWatch
from voice_game.devices.sound import AudioDevice, Device
from voice_game.devices.sound_card import open_card
from voice_game.language.model import Language
from voice_game.listening.recognisers import Recogniser, load_recogniser
from voice_game.listening.second_opinion import open_second_opinion
from voice_game.models.locate import moonshine_model, vosk_model
from voice_game.runtime.barge_in import BargeIn
from voice_game.runtime.listener_adapter import ListenerAdapter
from voice_game.runtime.playout import Playout
from voice_game.settings.values import Settings
from voice_game.speaking.narrator import Narrator, open_narrator

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass
class AudioIO:
    card: AudioDevice
    listener: ListenerAdapter
    narrator: Narrator
    playout: Playout
    controls: Sequence[Callable[[], Iterable[str | None]]] = ()
    stopping: Callable[[], bool] = lambda: False
    mute_watch: MuteWatch = field(default_factory=MuteWatch)
    follow: Callable[[Settings], None] = lambda settings: None  # keys, pins and `eager_answers`
    barge_in: BargeIn | None = None
    _kept_speed: float | None = None

    def change_narrator(self, narrator: Narrator) -> None:
        narrator.keep_off_disk(self.narrator.names)
        self.narrator = self.playout.narrator = narrator
        self._kept_speed = None

    def keep_rendered(self, language: Language) -> None:
        """Have the fixed lines rendered in idle time. A simulated clock has none, and never waits."""
        if self.playout.speed != self._kept_speed and not self.playout.blocking:
            self._kept_speed = self.playout.speed
            lines = [(line.text, line.character) for line in language.fixed_lines()]
            self.narrator.keep(lines, self._kept_speed)

    def presses(self) -> list[str | None]:
        return [owner for control in self.controls for owner in control()]


def tell_parent(message: str) -> None:
    if sys.stderr:
        with contextlib.suppress(OSError):  # the terminal may be gone, or the disk full
            print(message, file=sys.stderr, flush=True)


@contextlib.contextmanager
def stop_signals() -> Iterator[Callable[[], bool]]:
    """Turns Ctrl-C, SIGTERM and a closed terminal into a flag, so that no move is cut in half."""
    caught: list[int] = []
    before = {}
    if threading.current_thread() is threading.main_thread():
        for number in _STOP_SIGNALS:
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # honour nohup
                before[number] = signal.signal(number, lambda number, _: caught.append(number))
    try:
        yield lambda: bool(caught)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def checked_recogniser(model: Path | None, phrases: Iterable[str]) -> Recogniser:
    recogniser = load_recogniser(model)
    recogniser.check_words(sorted(phrases))
    return recogniser


def open_barge_in(settings: Settings, listener: ListenerAdapter, playout: Playout) -> BargeIn | None:
    """None if there is no echo canceller, which the sound check tells of."""
    with contextlib.suppress(VoiceGameError):
        return BargeIn(listener.recogniser, playout, listener.second_opinion, enabled=settings.eager_answers)
    return None


@contextlib.contextmanager
def open_audio(
    card: AudioDevice,
    settings: Settings,
    phrases: Iterable[str],
    *,
    model: str | None,
    voice: str,
    fetch: bool,
) -> Iterator[AudioIO]:
    """For real time. The model loads in the background, and `ListenerAdapter.feed` raises its faults."""
    folder = vosk_model(model, fetch=fetch)
    second_folder = moonshine_model(fetch=fetch) if folder else None
    narrator = open_narrator(voice, fetch=fetch, live=True)
    narrator.keep_off_disk(settings.names())
    with (
        stop_signals() as stopping,
        contextlib.closing(narrator),
        open_second_opinion(second_folder, live=True) as second_opinion,
        ThreadPoolExecutor(1, "load-model") as loader,
        contextlib.closing(Controls(settings, tell_parent)) as controls,
    ):
        recogniser: Future[Recogniser] = loader.submit(checked_recogniser, folder, phrases)
        playout = Playout(card, narrator, settings)
        listener = ListenerAdapter(recogniser, second_opinion)
        barge_in = open_barge_in(settings, listener, playout)

        def follow(changed: Settings) -> None:
            controls.follow(changed)
            playout.narrator.keep_off_disk(changed.names())
            if barge_in:
                barge_in.enabled = changed.eager_answers

        yield AudioIO(
            card,
            listener,
            narrator,
            playout,
            (controls.presses,),
            stopping,
            follow=follow,
            barge_in=barge_in,
        )


@contextlib.contextmanager
def open_sound(
    settings: Settings, phrases: Iterable[str], *, model: str | None, voice: str
) -> Iterator[tuple[AudioIO | None, dict[Device, str]]]:
    """Gives the sound, or else why each device is missing, which the parent has been told."""
    with open_card(settings.microphone, settings.loudspeaker) as card:
        missing = dict(card.lost)
        if not missing:
            with open_audio(card, settings, phrases, model=model, voice=voice, fetch=True) as audio:
                yield audio, missing
            return
    for problem in dict.fromkeys(missing.values()):
        tell_parent(problem)
    tell_parent("The game goes on by keyboard: type each answer and press Enter.")
    yield None, missing
