"""Synthetic children play through the real listener and narrator, in a simulated room."""

from collections.abc import Callable
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import NAMES
from voice_game.devices.simulated import SimulatedRoom
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.runtime.audio_io import AudioIO, open_barge_in
from voice_game.runtime.listener_adapter import ListenerAdapter
from voice_game.runtime.live import LiveSession
from voice_game.runtime.playout import Playout, done
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice
from voice_game.speaking.narrator import Narrator
from voice_game.tools.bots import BotTeam

_LONGEST_SECONDS = 3 * 3600


class SyntheticChildren:
    """Gives the bots voices in the room, and switches."""

    def __init__(self, bots: BotTeam, room: SimulatedRoom, narrator: Narrator | None = None) -> None:
        self._narrator = narrator
        self._bots = bots
        self._room = room
        self._press: tuple[float, str | None] | None = None

    def observe(self, event: dict[str, Any]) -> None:
        self._bots.observe(event)
        if event["event"] != "listen":
            return
        self._press = None
        if (reply := self._bots.answer()) is None:
            return
        if reply.word.startswith("/press"):
            self._press = (self._room.now + reply.delay, reply.word.partition(" ")[2] or None)
        else:
            child = NAMES.index(reply.player) if reply.player in NAMES else 0
            self._room.speak(child_voice(reply.word, child, self._narrator), after=reply.delay)

    def presses(self) -> list[str | None]:
        if self._press is None or self._room.now < self._press[0]:
            return []
        (_, owner), self._press = self._press, None
        return [owner]


def simulated_audio(
    room: SimulatedRoom,
    recogniser: Recogniser,
    narrator: Narrator,
    settings: Settings,
    second_opinion: SecondOpinion | None = None,
) -> AudioIO:
    listener, playout = (
        ListenerAdapter(done(recogniser), second_opinion),
        Playout(room, narrator, settings, blocking=True),
    )
    return AudioIO(room, listener, narrator, playout, barge_in=open_barge_in(settings, listener, playout))


def play_demo(
    session: Session, audio: AudioIO, children: SyntheticChildren, progress: Callable[[], object]
) -> list[str]:
    """Plays the session's game to its end, and returns the winners."""
    endings: list[list[str]] = []
    session.watchers.append(children.observe)
    session.watchers.append(
        lambda event: endings.append(event["winners"]) if event["event"] == "end" else None
    )
    audio.controls = (children.presses,)
    live = LiveSession(session, audio)
    began = audio.card.now
    live.start()
    while not live.over and audio.card.now - began < _LONGEST_SECONDS:
        live.step()
        progress()
    if not endings:
        raise VoiceGameError("The synthetic children were not understood to the end. Run: voice-game check")
    return endings[-1]
