"""The speaker on the shelf: it sleeps until a child wakes it, hosts an evening, and sleeps again."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from voice_game.devices.card import open_card
from voice_game.devices.sound import Device
from voice_game.host.dialogue import OVERTIME_SECONDS
from voice_game.host.messages import Heard, Listen, Say
from voice_game.language.model import Language
from voice_game.paths import data_folder
from voice_game.session.allowance import Allowance
from voice_game.session.live_loop import LiveLoop
from voice_game.session.rig import Rig, open_rig, tell_parent
from voice_game.session.table import Table
from voice_game.settings.values import Settings

OpenEvening = Callable[[float | None], AbstractContextManager[Table]]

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
    allowance = Allowance(settings, data_folder() / "play-time.json")
    with (
        open_card(settings.microphone, settings.loudspeaker) as card,
        open_rig(card, settings, language.all_phrases(), model=model, voice=voice, fetch=False) as rig,
    ):
        Speaker(rig, language, allowance, log=log, alive=alive).run(open_evening)


class Speaker:
    def __init__(
        self,
        rig: Rig,
        language: Language,
        allowance: Allowance,
        *,
        log: Callable[..., None],
        alive: Callable[[], None],
    ) -> None:
        self._rig = rig
        self._language = language
        self._allowance = allowance
        self._log = log
        self._alive = alive
        self._wake_phrases = language.phrases("lets_play")
        self._lost: set[Device] = set()
        self._reported = self._refused = -math.inf
        self._paused = False

    def run(self, open_evening: OpenEvening) -> None:
        rig = self._rig
        rig.keep_rendered(self._language)
        while woken_by := self._sleep():
            self._log(rig.card.now, "wake", by=woken_by)
            rig.card.doze(False)
            until_quiet = self._allowance.until_quiet() - OVERTIME_SECONDS - _BEDTIME_SECONDS
            limit = max(0.0, min(self._allowance.play_left(), until_quiet))
            try:
                with open_evening(limit if math.isfinite(limit) else None) as table:
                    self._host(table)
            finally:
                self._allowance.store()

    def _sleep(self) -> str | None:
        """What woke it, or None when it is told to stop."""
        rig = self._rig
        announced = False
        while not rig.stopping():
            block = rig.capture()
            self._report_alive()
            heard = list(rig.ears.feed(block, rig.card.now))
            pressed = rig.presses()
            rig.playout.advance()
            allowed = self._allowance.until_quiet() > 0
            self._watch_devices(aloud=allowed)
            if not (rig.playout.quiet and rig.ears.ready):
                continue
            if not announced:
                announced = True
                rig.card.doze(True)
                self._log(rig.card.now, "sleep")
            if not allowed or "loudspeaker" in self._lost:
                rig.ears.mute()
            elif not rig.ears.open:
                rig.ears.expect(Listen(self._wake_phrases, self._wake_phrases, claps=False, wary=True))
            elif pressed or any(isinstance(word, Heard) for word in heard):
                if self._allowance.play_left() >= _TOO_SHORT:
                    return "button" if pressed else "voice"
                self._refuse()
        return None

    def _host(self, table: Table) -> None:
        card = self._rig.card
        self._paused = False
        table.watchers.append(self._note_pause)
        loop = LiveLoop(table, self._rig)
        loop.start()
        while not loop.over:
            before = card.now
            loop.step()
            self._report_alive()
            if not (self._paused or card.lost):
                self._allowance.spend(card.now - before)
            if not self._allowance.until_quiet():
                loop.close()
        self._lost = set(card.lost)

    def _note_pause(self, event: dict[str, Any]) -> None:
        if event["event"] in ("paused", "unpaused"):
            self._paused = event["event"] == "paused"

    def _refuse(self) -> None:
        """A child who gets no answer at all would think that they were not heard."""
        if self._rig.card.now - self._refused >= _REFUSE_EVERY:
            self._refused = self._rig.card.now
            self._say("host.play_time_over")

    def _watch_devices(self, *, aloud: bool) -> None:
        card = self._rig.card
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
        self._log(self._rig.card.now, "say", text=wording.text)
        self._rig.ears.mute()
        self._rig.playout.say(Say(wording.text, wording.character))

    def _report_alive(self) -> None:
        if self._rig.card.now - self._reported >= 1:
            self._reported = self._rig.card.now
            self._alive()
