"""The listener on the session's clock, speaking the host's language."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from voice_game.devices.samples import Samples
from voice_game.devices.sound import CAPTURE_RATE
from voice_game.host import messages
from voice_game.listening import events
from voice_game.listening.challenges import ChallengeListener
from voice_game.listening.listener import Listener
from voice_game.listening.recognisers import Recogniser
from voice_game.listening.second_opinion import SecondOpinion
from voice_game.listening.sentence_decoding import SentenceDecoder

# A wordless sound that begins this soon after a line is likelier the end of that line than a child.
_OWN_TAIL = 0.08
# A noise in a freeze is reported this late, so that the host knows whether it began a sentence.
_TO_NOTICE_SPEECH = 0.2


class ListenerAdapter:
    """Deaf until the recogniser has loaded, so that the opening tune need not wait for it."""

    def __init__(self, recogniser: Future[Recogniser], second_opinion: SecondOpinion | None = None) -> None:
        self.open = self.loud = False
        self.last_roar: Samples = np.zeros(0, np.float32)
        self.recogniser, self.second_opinion = recogniser, second_opinion
        self._listener: Listener | None = None
        self._challenge: ChallengeListener | None = None
        self._signs: list[messages.Sensed] = []
        self._sign_delay = 0.0
        self._joined = self._now = self._opened = 0.0

    @property
    def ready(self) -> bool:
        return self._listener is not None

    def expect(self, listen: messages.Listen) -> None:
        assert self._listener, "wait until `ready`"
        manner = {"challenge": bool(listen.challenge), "roar": listen.roar}
        book = listen.phrasebook
        second_pass = SentenceDecoder(self.recogniser.result(), book, **manner) if book else None
        self._listener.expect(
            listen.phrases,
            claps=listen.claps,
            roar=listen.roar,
            strict=listen.strict,
            second_pass=second_pass,
        )
        self._challenge = (
            ChallengeListener(listen.challenge, self._listener.usual_answer) if listen.challenge else None
        )
        self._signs, self._sign_delay = [], _TO_NOTICE_SPEECH * (listen.challenge == "still")
        if not self.open:
            self.open, self._opened = True, self._now

    def mute(self) -> None:
        self.open, self._challenge = False, None
        if self._listener:
            self._listener.mute()

    def feed(self, block: Samples, t: float) -> Iterator[messages.Input]:
        """`t` is the end of the block. Once `mute` is called, the rest of the block's speech is dropped."""
        self._now = t
        if self._listener is None:
            if not self.recogniser.done():
                return
            self._listener = Listener(self.recogniser.result(), self.second_opinion)
            self._listener.mute()
            self._joined = t - len(block) / CAPTURE_RATE
        events_heard = self._listener.feed(block)
        for sign in self._challenge.feed(block) if self._challenge else ():
            self._signs.append(messages.Sensed(t + self._sign_delay, sign))
        while self.open and self._signs and self._signs[0].t <= t:
            yield replace(self._signs.pop(0), t=t)
        for event in events_heard:
            if self.open or isinstance(event, events.Noise):
                yield self._translate(event, t)

    def _translate(self, event: events.Event, t: float) -> messages.Input:
        match event:
            case events.Began():
                return messages.SpeechBegan(t, self._joined + event.start)
            case events.Word():
                return messages.Heard(t, event.word, self._joined + event.start, event.sure)
            case events.Nothing() | events.Clap() if self._joined + event.start < self._opened + _OWN_TAIL:
                return messages.SpeechMissed(t, attempt=False)
            case events.Nothing():
                return messages.SpeechMissed(t, event.attempt)
            case events.Clap():
                return messages.Clapped(t)
            case events.Roar():
                self.last_roar = event.samples
                return messages.Roared(t)
            case events.Noise():
                self.loud = event.loud
                return messages.RoomNoise(t, event.loud)
