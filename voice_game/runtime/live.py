"""An evening through the sound card, or by keyboard where there is none."""

from dataclasses import replace

from voice_game.devices.muting import mute_advice
from voice_game.host.messages import Closing, CutIn, Input, Quit, RoomNoise, SoundRequest, Touched, Trouble
from voice_game.runtime.audio_io import AudioIO, open_sound, tell_parent
from voice_game.runtime.live_loop import LiveLoop
from voice_game.runtime.recorder import AnswerRecorder
from voice_game.runtime.session import Session
from voice_game.runtime.typed import run_typed
from voice_game.settings.values import Settings
from voice_game.storage.recorded_answers import AnswerFolder


class LiveSession:
    """What the loop hears goes to the session, and what the session asks for goes to the loop."""

    def __init__(self, session: Session, audio: AudioIO, answers: AnswerFolder | None = None) -> None:
        self.over = False
        self._session = session
        self._audio = audio
        self._loop = LiveLoop(audio, session.speaking, barge_in=audio.barge_in)
        self._recorder = AnswerRecorder(answers) if answers else None
        if self._recorder:
            session.watchers.append(self._recorder.observe)
        session.has_sound = True
        session.play_at_once = lambda sound: self._loop.carry_out([sound])

    def run(self) -> None:
        self.start()
        while not self.over:
            self.step()

    def start(self) -> None:
        self._carry_out(self._session.start(self._audio.card.now))
        if self._audio.listener.loud:  # it grew loud during standby
            self.send(RoomNoise(self._audio.card.now, loud=True))

    def step(self) -> None:
        audio = self._audio
        if audio.stopping():
            self.close()
            return
        for touch in self._session.touches(audio.card.now):
            self.send(replace(touch, unsaid=audio.playout.unsaid) if isinstance(touch, Touched) else touch)
        for happened in self._loop.step():
            self.send(happened)
        if self._recorder:
            self._recorder.capture(self._loop.block, audio.card.now)
        if not audio.card.lost and audio.mute_watch.feed(
            self._loop.block,
            listening=audio.listener.open,
            sounding=audio.playout.sounding,
            echoes=audio.playout.meter.echo is not None,
        ):
            tell_parent(mute_advice())
            self.send(Trouble(audio.card.now, "microphone_muted"))

    def close(self) -> None:
        """Save and stop, without a word."""
        self.send(Closing(self._audio.card.now))
        self._audio.playout.hush()
        self.over = True

    def send(self, happened: Input) -> None:
        if self.over:
            return
        requests = self._session.handle(happened)
        if self._recorder and self._audio.barge_in and isinstance(happened, CutIn):
            self._recorder.take_early(happened, self._audio.barge_in.last_sound)
        elif self._recorder:
            self._recorder.take(happened)
        self._carry_out(requests)

    def _carry_out(self, requests: list[SoundRequest]) -> None:
        self._loop.carry_out(requests)
        self._audio.keep_rendered(self._session.language)
        self.over |= Quit() in requests
        if self._recorder:
            self._recorder.follow(requests)
            if self.over:
                self._recorder.close()


def run_live(
    session: Session,
    settings: Settings,
    *,
    model: str | None,
    voice: str,
    answers: AnswerFolder | None = None,
) -> None:
    with open_sound(settings, session.language.all_phrases(), model=model, voice=voice) as (audio, _):
        if audio:
            LiveSession(session, audio, answers).run()
            return
    run_typed(session)
