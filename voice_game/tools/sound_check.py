"""The guided sound check: each part that a game needs is tried in turn, with advice in plain words."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES, AnswersBy
from voice_game.devices.canceller import EchoCanceller
from voice_game.devices.echo import LONGEST_DELAY
from voice_game.devices.muting import is_dead, mute_advice
from voice_game.devices.samples import Samples
from voice_game.devices.sound import BLOCK_SECONDS, decibels
from voice_game.host.messages import (
    Clapped,
    Heard,
    Input,
    Listen,
    Play,
    Pressed,
    Say,
    SpeechBegan,
    SpeechMissed,
    StartTimer,
    TimeUp,
)
from voice_game.language.model import Language
from voice_game.listening.recognisers import Recogniser
from voice_game.models.locate import moonshine_model, vosk_model
from voice_game.runtime.audio_io import AudioIO, checked_recogniser
from voice_game.runtime.installed_games import installed_games
from voice_game.runtime.live_loop import LiveLoop
from voice_game.settings.values import Settings
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.engines import Engine, Pyttsx3Engine
from voice_game.speaking.failover import Failover
from voice_game.speaking.narrator import Narrator
from voice_game.speaking.sounds import sound, sound_names

_ROOM_SECONDS = 1.5
_ANSWER_SECONDS = 6.0
_TRIES = 2
_LOUD_ROOM, _FAINT_VOICE, _LOUD_ECHO = -38.0, -42.0, 0.0  # decibels
_CLIPPING = 0.99
_SLOW_ECHO = 0.25
_NO_ROOM, _SAME_LEVEL = -75.0, 1.5  # decibels: the loudspeaker's own monitor has no hiss, and loses nothing
_NO_MICROPHONE = (
    "There is no microphone: the input is the loudspeaker's own signal. Plug one in, or choose it."
)
_DEVICES, _VOICES = "voice-game devices", "voice-game voices"


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Literal["ok", "note", "unsure", "broken"]  # only a person can settle what is unsure
    text: str
    command: str = ""  # that helps, for a parent at a terminal


def check_model(chosen: str | None, phrases: Iterable[str]) -> tuple[Recogniser | None, Finding]:
    try:
        folder = vosk_model(chosen, fetch=True)
        recogniser = checked_recogniser(folder, phrases)
    except VoiceGameError as error:
        return None, Finding("model", "broken", str(error))
    if folder is None:
        advice = "PocketSphinx stands in, and hears children far less well. Run this again while online."
        return recogniser, Finding("model", "note", advice)
    second = (
        "Moonshine helps with sentences." if moonshine_model(fetch=True) else "It listens without Moonshine."
    )
    return recogniser, Finding("model", "ok", f"Vosk knows every word of the games ({folder}). {second}")


def check_model_in_use(recogniser: Recogniser) -> Finding:
    if recogniser.engine == "vosk":
        return Finding("model", "ok", "Vosk knows every word of the games.")
    advice = "PocketSphinx stands in, and hears children far less well. While online, run: voice-game check"
    return Finding("model", "note", advice)


def _line(language: Language, name: str, player: str = "") -> Say:
    wording = language.lines[f"check.{name}"][0]
    return Say(language.fill(wording, {"player": player}), wording.character)


@contextmanager
def open_uncached_narrator(natural: Engine | None) -> Iterator[Narrator]:
    """A line from the cache would prove nothing of the engine."""
    engines = Failover(natural, Pyttsx3Engine(), live=False)
    with TemporaryDirectory() as empty, closing(Narrator(engines, SpeechCache(Path(empty)))) as narrator:
        yield narrator


def check_voice(narrator: Narrator, language: Language) -> Finding:
    line = _line(language, "hello")
    if is_dead(narrator.request(line.text, line.character, 1.0).result()):
        advice = "The voice makes no sound. On Debian or Ubuntu: sudo apt install espeak-ng"
        return Finding("voice", "broken", advice)
    if narrator.loading:
        return Finding(
            "voice", "note", "The natural voice is still loading, and the plain one speaks until then."
        )
    if narrator.on_fallback:
        return Finding(
            "voice", "broken", "The natural voice fails, and the plain one speaks. Choose another.", _VOICES
        )
    return Finding("voice", "ok", f"The narrator speaks with {narrator.voice}.")


def check_canceller(settings: Settings) -> Iterator[Finding]:
    try:
        if settings.eager_answers:
            EchoCanceller()
    except VoiceGameError as error:
        yield Finding("echo", "note", str(error))


def check_sounds() -> Iterator[Finding]:
    for module in ("", *(game.__module__ for game in installed_games().values())):
        for name in sound_names(module):
            try:
                sound(name, module)
            except VoiceGameError as error:
                yield Finding("sounds", "broken", str(error))


class SoundCheck:
    """`meter` is given the microphone's level in decibels, block by block."""

    def __init__(self, audio: AudioIO, language: Language, meter: Callable[[float], None]) -> None:
        self._audio = audio
        self._language = language
        self._meter = meter
        self._names = {phrase: name for name in NAMES for phrase in language.phrases(name)}
        self._loop = LiveLoop(audio, warn=lambda problem: None)  # the findings tell of lost devices
        self._blocks: list[Samples] = []  # of the latest `_listen`
        self._alive = False  # the microphone has given more than digital silence
        self._is_monitor = False  # the input is the loudspeaker's own signal

    def devices(self) -> Iterator[Finding]:
        card = self._audio.card
        if card.lost.keys() != {"microphone", "loudspeaker"}:
            list(self._listen(_ROOM_SECONDS))
            room = statistics.median(map(decibels, self._blocks))
            self._loop.carry_out([Play("your_turn")])
            self._say("hello")
            list(self._listen(LONGEST_DELAY))
            echo = self._audio.playout.meter.echo
            if echo and room < _NO_ROOM and abs(echo.strength) < _SAME_LEVEL:
                self._is_monitor = True
                yield Finding("microphone", "broken", _NO_MICROPHONE, _DEVICES)
                return
        for device in ("loudspeaker", "microphone"):
            if device in card.lost:
                yield Finding(device, "broken", card.lost[device])
            else:
                yield self._loudspeaker() if device == "loudspeaker" else _room(room)
        if not card.lost:
            yield self._echo()

    def children(self, children: Mapping[str, AnswersBy], *, attended: bool) -> Iterator[Finding]:
        """Each child is asked to answer in their own way, until one doesn't at all."""
        if self._audio.card.lost or self._is_monitor or not self._audio.listener.ready:
            return
        for name, how in children.items():
            finding = self._child(name) if how == "voice" else self._child_by_hand(name, how)
            if self._audio.card.lost:
                yield from (Finding(kind, "broken", why) for kind, why in self._audio.card.lost.items())
                return
            if finding is None:
                yield Finding(name, "note", "Nobody answered. If someone did, bring the microphone nearer.")
                break
            yield finding
            if finding.verdict == "ok":
                self._loop.carry_out([Play("heard_you")])
                self._say("heard", name)
        if not self._alive:
            # With nobody there, a speakerphone that gates its noise gives the same.
            yield Finding("microphone", "broken" if attended else "note", mute_advice())

    def _child(self, name: str) -> Finding | None:
        heard: Heard | None = None
        blocks: list[Samples] = []
        for _ in range(_TRIES):
            self._say("ask", name)
            if (answer := self._answer()) is None:
                break
            blocks = self._blocks
            heard = answer if isinstance(answer, Heard) else None
            if heard and self._names[heard.word] == name and heard.sure:
                break
        if not blocks:
            return None
        level = max(map(decibels, blocks))
        if level < _FAINT_VOICE:
            advice = "The voice is faint: sit nearer, or turn the microphone up."
        elif max(abs(block).max() for block in blocks) > _CLIPPING:
            advice = "The voice is too loud for the microphone: sit further off, or turn it down."
        else:
            advice = ""
        if heard and self._names[heard.word] == name and heard.sure:
            return Finding(name, "ok", f"Heard at {level:.0f} dB. {advice}".strip())
        got = f'That sounded like "{heard.word}", but not clearly {name}.' if heard else "Not understood."
        if advice:
            return Finding(name, "note", f"{got} {advice}")
        by_clap = f"voice-game settings {name}.answers_by clap"
        return Finding(name, "note", f"{got} Try another name, or let them answer by clap.", by_clap)

    def _child_by_hand(self, name: str, how: AnswersBy) -> Finding:
        for _ in range(_TRIES):
            self._say(f"ask_by_{how}", name)
            self._loop.carry_out([Listen(NAMES, tuple(self._names), claps=how == "clap")])
            for happened in self._listen(_ANSWER_SECONDS):
                if how == "clap" and isinstance(happened, Clapped):
                    return Finding(name, "ok", "Their clap is heard.")
                if how == "switch" and isinstance(happened, Pressed):
                    if happened.player in (name, None):
                        return Finding(name, "ok", "Their switch works.")
                    return Finding(
                        name, "note", f"That switch is set for {happened.player}. Change their keys."
                    )
        if how == "clap":
            return Finding(name, "note", "No clap was heard. Clap harder, or nearer the microphone.")
        return Finding(
            name, "note", "No press came. Check that the switch is plugged in, and which key it sends."
        )

    def _answer(self) -> Heard | SpeechMissed | None:
        self._loop.carry_out([Listen(NAMES, tuple(self._names), claps=False), StartTimer(_ANSWER_SECONDS)])
        speaking = False
        for happened in self._listen(2 * _ANSWER_SECONDS):
            speaking |= isinstance(happened, SpeechBegan)
            if isinstance(happened, Heard | SpeechMissed):
                return happened
            if isinstance(happened, TimeUp) and not speaking:
                break
        return None

    def _loudspeaker(self) -> Finding:
        if not self._audio.playout.loudness:
            return Finding(
                "loudspeaker", "broken", "The volume is 0. Turn it up.", "voice-game settings volume 80"
            )
        if self._audio.playout.meter.echo:
            return Finding("loudspeaker", "ok", "It plays, and the microphone hears it.")
        cause = "That is right for a speakerphone. If you heard no voice, unmute it or choose another."
        return Finding("loudspeaker", "unsure", f"The microphone doesn't hear it. {cause}", _DEVICES)

    def _echo(self) -> Finding:
        echo = self._audio.playout.meter.echo
        if echo is None:
            return Finding("echo", "ok", "None, as with headphones or an echo-cancelling speakerphone.")
        found = f"The game hears itself {echo.delay * 1000:.0f} ms late, at {echo.strength:+.0f} dB."
        if echo.strength > _LOUD_ECHO:
            return Finding("echo", "note", f"{found} That is loud: move the loudspeaker off the microphone.")
        if echo.delay > _SLOW_ECHO:
            return Finding("echo", "note", f"{found} That is slow: a wired loudspeaker answers sooner.")
        return Finding("echo", "ok", f"{found} It allows for that.")

    def _say(self, line: str, player: str = "") -> None:
        self._loop.carry_out([_line(self._language, line, player)])
        while not self._audio.playout.quiet:
            list(self._listen(BLOCK_SECONDS))

    def _listen(self, seconds: float) -> Iterator[Input]:
        self._blocks = []
        end = self._audio.card.now + seconds
        while self._audio.card.now < end:
            happened = list(self._loop.step())
            if len(block := self._loop.block):
                self._blocks.append(block)
                self._alive |= not is_dead(block)
                self._meter(decibels(block))
            yield from happened


def _room(level: float) -> Finding:
    if level > _LOUD_ROOM:
        advice = "Turn off music and fans, or turn the microphone down."
        return Finding("microphone", "note", f"It works, but the room is loud ({level:.0f} dB). {advice}")
    return Finding("microphone", "ok", "It opens, and the room is quiet enough.")
