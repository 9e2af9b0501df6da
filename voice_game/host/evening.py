"""A whole evening, as the state machine sees it: one script, with its snapshot and its view."""

from typing import Any

from voice_game.api import Script
from voice_game.host.adventure import Adventure
from voice_game.host.closing_story import tell_story
from voice_game.host.commands import COMMANDS
from voice_game.host.dialogue import LAST_CALL_SECONDS, Dialogue, Goodbye, OutOfTime
from voice_game.host.game_runner import GameRunner
from voice_game.host.lobby import Lobby
from voice_game.host.memory import Snapshot
from voice_game.host.messages import Adjust, Request
from voice_game.host.outbox import Outbox
from voice_game.host.plan import Games, Plan
from voice_game.host.profiles import with_changed_settings
from voice_game.host.step_history import Steps
from voice_game.host.view import evening_view
from voice_game.language.model import Language
from voice_game.settings.values import Settings


class Evening:
    def __init__(
        self, plan: Plan, games: Games, language: Language, settings: Settings, kept: Snapshot
    ) -> None:
        self.out = Outbox(language, plan.seed, kept.memory.heard)
        self.out.joke_places = kept.memory.joke_places
        self.began = 0.0
        self.recording = plan.recording
        self._plan = plan
        self._dialogue = Dialogue(self.out, kept.memory, settings, COMMANDS)
        self._steps = Steps(self._dialogue)
        self._adventure = Adventure(self._steps, plan.chapters)
        self._runner = GameRunner(self._steps, plan, games, kept.games, self._adventure)
        self._lobby = Lobby(self._steps, plan, games, self._runner, self._adventure)

    def script(self) -> Script[None]:
        dialogue, out, plan = self._dialogue, self.out, self._plan
        if plan.time_limit is not None:
            dialogue.deadline = self.began + plan.time_limit
        out.request(Adjust(dialogue.volume / 100, dialogue.speed))
        out.play("tune_open")
        if plan.recording:
            out.say("host.recording")
        if plan.save_set_aside:
            out.say("host.save_set_aside")
        try:
            yield from self._steps.run(self._lobby.start())
        except OutOfTime:
            dialogue.last_game = True
            if dialogue.playing:
                tell_story(dialogue, finished=False)
        except Goodbye:
            dialogue.last_game = False
        if dialogue.playing:
            self._runner.tell_saved()
        dialogue.save()
        out.log("goodbye")
        self._adventure.hint()
        out.say("host.goodnight" if dialogue.last_game else "host.goodbye")
        if dialogue.last_game:
            out.play("tune_goodnight")

    def change_settings(self, new: Settings, time_left: float | None) -> list[Request]:
        """A child's "louder" or "slower" stands, unless a parent has changed that very setting."""
        dialogue = self._dialogue
        old, dialogue.settings = dialogue.settings, new
        for colour, seat in dialogue.seats.items():
            dialogue.seats[colour] = with_changed_settings(seat, old, new)
        dialogue.volume = min(dialogue.volume if new.volume == old.volume else new.volume, new.top_volume)
        dialogue.speed = dialogue.speed if new.speed == old.speed else new.speed
        if (new.play_minutes, new.quiet_hours) != (old.play_minutes, old.quiet_hours):
            left = float("inf") if time_left is None else time_left
            if left > max(dialogue.deadline - self.out.now, LAST_CALL_SECONDS):
                dialogue.last_game = False
            dialogue.deadline = self.out.now + left
        return [Adjust(dialogue.volume / 100, dialogue.speed)]

    def choose_volume(self, volume: int) -> list[Request]:
        """A child's "louder" goes on from here."""
        self._dialogue.volume = min(volume, self._dialogue.settings.top_volume)
        return [Adjust(self._dialogue.volume / 100, self._dialogue.speed)]

    def note_failed_save(self) -> None:
        self._runner.can_save = False

    def snapshot(self) -> Snapshot:
        dialogue = self._dialogue
        return Snapshot(memory=dialogue.memory, games=self._runner.saved_games(), playing=dialogue.playing)

    def take_up(self, kept: Snapshot) -> None:
        """Go on from what a parent or another copy has stored since the last step."""
        self._dialogue.memory.take_up(kept.memory)
        self._runner.unfinished.games = list(kept.games)

    def view(self) -> dict[str, Any]:
        dialogue, ending = self._dialogue, self._runner.ending
        game = dialogue.game if dialogue.playing or ending else self._lobby.offered
        return evening_view(dialogue, game, self._adventure.shown, ending)
