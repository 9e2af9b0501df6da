"""The script of a whole evening: greeting, games, stories and goodbye."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from voice_game.chance import stream
from voice_game.host.asking import choose, confirm
from voice_game.host.commands import tell_story
from voice_game.host.dialogue import Dialogue
from voice_game.host.hosted import HostedGame, Options
from voice_game.host.lobby import gather_team
from voice_game.host.memory import SavedGame, Snapshot
from voice_game.host.messages import Adjust, Save
from voice_game.host.questions import Goodbye, OutOfTime, Question, Restart, Script, line
from voice_game.host.stage import Stage
from voice_game.host.team import with_settings, without_settings
from voice_game.language.model import Language
from voice_game.players import Player
from voice_game.settings.values import Settings

Games = Mapping[str, type[HostedGame[Any]]]

GAMES_UNTIL_BRIEF = 2


@dataclass(frozen=True)
class Plan:
    """What the command line has settled. With no game and no `resume`, the lobby asks."""

    seed: int
    game: str | None = None
    players: tuple[Player, ...] = ()
    options: Options = field(default_factory=dict)
    resume: bool = False
    time_limit: float | None = None  # seconds
    save_set_aside: bool = False


class Evening:
    def __init__(
        self, plan: Plan, games: Games, language: Language, settings: Settings, kept: Snapshot
    ) -> None:
        self.stage = Stage(language, plan.seed)
        self.stage.joke_places = kept.memory.joke_places
        self.began = 0.0
        self._plan = plan
        self._games = games
        self._talk = Dialogue(self.stage, kept.memory, settings)
        self._saved = {saved.game: saved for saved in kept.games}
        self._winners: list[str] | None = None
        self._dealt = 0

    def script(self) -> Script[None]:
        talk, stage, plan = self._talk, self.stage, self._plan
        if plan.time_limit is not None:
            talk.deadline = self.began + plan.time_limit
        stage.request(Adjust(talk.volume / 100, talk.speed))
        stage.play("tune_open")
        if plan.save_set_aside:
            stage.say("host.save_set_aside")
        try:
            if plan.resume:
                yield from self._resume()
            elif plan.game:
                yield from self._new_game(plan.game, plan.players, plan.options)
            else:
                yield from self._lobby()
        except OutOfTime:
            tell_story(talk, finished=False)
        except Goodbye:
            talk.last_game = False
        if talk.playing:
            stage.say("host.saved")
        stage.request(Save())
        stage.log("goodbye")
        stage.say("host.goodnight" if talk.last_game else "host.goodbye")
        if talk.last_game:
            stage.play("tune_goodnight")

    def snapshot(self) -> Snapshot:
        talk, games = self._talk, list(self._saved.values())
        if talk.game and talk.playing:
            players = tuple(talk.players.values())
            games.append(SavedGame(talk.game.name, players, talk.game.state, self.stage.jokes_told))
        return Snapshot(memory=talk.memory, games=tuple(games))

    def view(self) -> dict[str, Any]:
        talk, away = self._talk, self._talk.away()
        game = talk.game if talk.playing or self._winners is not None else None
        return {
            "game": game.name if game else None,
            "board": game.board() if game else None,
            "players": [
                {"name": name, "away": name in away} for name in (game.seated() if game else talk.players)
            ],
            "winners": self._winners,
        }

    def _lobby(self) -> Script[None]:
        talk = self._talk
        self.stage.say("lobby.hello")
        go_on = False
        if self._saved:
            latest = [*self._saved][-1]
            go_on = (yield from confirm(talk, "go_on", line("lobby.go_on"), about=latest)) is not False
        while True:
            if go_on:
                yield from self._resume()
            else:
                question = Question("game", (line("lobby.which_game"),), (), 0)
                rarest = min(self._games, key=lambda name: talk.memory.played.get(name, 0))
                yield from self._new_game((yield from choose(talk, question, [*self._games], default=rarest)))
            if talk.last_game or not (
                yield from confirm(talk, "another", line("lobby.another"), about="again")
            ):
                return
            go_on, self._winners = False, None

    def _new_game(
        self, name: str, players: tuple[Player, ...] = (), options: Options | None = None
    ) -> Script[None]:
        talk, kind = self._talk, self._games[name]
        players = players or (yield from gather_team(talk))
        if options is None:
            options = yield from kind.ask_options(talk, players)
        seed = (
            stream(self._plan.seed, "game", self._dealt).getrandbits(32) if self._dealt else self._plan.seed
        )
        self._dealt += 1
        game = self._seat(kind, players, kind.deal(players, options, talk.settings, seed), jokes_told={})
        self._log_start("start", game, seed=seed)
        game.introduce()
        yield from self._play(game)

    def _resume(self) -> Script[None]:
        saved = [*self._saved.values()][-1]
        players = tuple(with_settings(player, self._talk.settings) for player in saved.players)
        game = self._seat(self._games[saved.game], players, saved.state, dict(saved.jokes_told))
        self._log_start("resumed", game)
        self.stage.say("host.resumed")
        game.recap()
        yield from self._play(game)

    def _seat(
        self, kind: type[HostedGame[Any]], players: tuple[Player, ...], state: Any, jokes_told: dict[str, int]
    ) -> HostedGame[Any]:
        talk = self._talk
        self._saved.pop(kind.name, None)
        talk.players = {player.name: player for player in players}
        talk.memory.team = tuple(without_settings(player, talk.settings) for player in players)
        self.stage.jokes_told = jokes_told
        self.stage.wordings.moods = (
            ("brief",) if talk.memory.played.get(kind.name, 0) >= GAMES_UNTIL_BRIEF else ()
        )
        talk.game, talk.playing = kind(talk, state), True
        self.stage.request(Save())
        if talk.deadline - self.stage.now < 2 * kind.minutes * 60:
            talk.announce_last_game()
        return talk.game

    def _log_start(self, event: str, game: HostedGame[Any], **more: int) -> None:
        players = [
            {"name": player.name, "size": player.size, "answers_by": player.answers_by}
            for player in self._talk.players.values()
        ]
        self.stage.log(event, game=game.name, players=players, **more)

    def _play(self, game: HostedGame[Any]) -> Script[None]:
        talk = self._talk
        while self._winners is None:
            try:
                self._winners = yield from game.play()
            except Restart:
                continue
        talk.playing = False
        talk.memory.played[game.name] = talk.memory.played.get(game.name, 0) + 1
        self.stage.request(Save())
        self.stage.log("end", game=game.name, winners=self._winners)
        tell_story(talk, finished=True)
