"""Hosts a walk: the doors to choose between, and what lies behind them."""

from collections.abc import Mapping

from voice_game.api import Cue, Expect, Hints, Line, Prompt, Question, Script, Size, line
from voice_game.games.keybit import board, presents, telling, together, walks
from voice_game.games.keybit.news import Rank
from voice_game.games.keybit.state import GHOST, SIZES, goal, wants
from voice_game.games.keybit.table import Table
from voice_game.games.keybit.walks import Clue

KNOWS_THE_GAME = "keybit.whole_game"


class Steering:
    def __init__(self, game: Table) -> None:
        self.game, self.host, self.news = game, game.host, game.news
        self.player = walks.current(game.state).player
        self._asked = False

    def run(self) -> Script[None]:
        game, player = self.game, self.player
        asks = player != GHOST and player not in game.away()
        while walk := game.state.walk:
            state = game.state
            self._log_goal()
            if walk.waiting == "egg":
                lead = line("keybit.egg_sleeps", egg=telling.egg(state))
                game.apply(
                    walks.leave_egg(state, pleased=(yield from together.challenge(game, "whisper", lead)))
                )
            elif together.is_due(game):
                yield from together.stuck_door(game, player)
            elif walk.waiting:
                present = (yield from self._pick_present()) if asks else presents.inside(state)[0]
                game.apply(walks.pick(state, present))
            elif asks and (doors := walks.fork(state, self._size())):
                yield from self._choose_door(doors)
            else:
                game.apply(walks.step(state, walks.route(state)[0]))
        game.end_turn(player)

    def _size(self) -> Size:
        """A child who is new can't know the house, and sniffing needs a word."""
        player = self.player
        if not self.host.knows(KNOWS_THE_GAME, player) or not self.game.speaks(player):
            return "little"
        return min(
            self.host.difficulty(player),
            self.game.state.seat(player).size,
            key=SIZES.index,
        )

    def _log_goal(self) -> None:
        state = self.game.state
        wanted = {"flavour": wants(state, self.player), "room": goal(state, self.player)}
        if self.game.goals_told.get(self.player) != wanted:
            self.game.goals_told[self.player] = wanted
            self.news.log("goal", player=self.player, **wanted)

    def _choose(self, question: Question, options: tuple[str, ...], default: str) -> Script[str]:
        game = self.game
        chosen = yield from game.choose(question, options, default)
        if chosen == "not_me":
            game.not_me()
        game.before, game.put_out, self._asked = game.state, None, True
        return chosen

    def _doubted(self) -> tuple[str, ...]:
        return ("not_me",) if self.game.can_doubt else ()

    def _choose_door(self, doors: Mapping[str, Clue]) -> Script[None]:
        game, state, player = self.game, self.game.state, self.player
        best, flavour = walks.route(state)[0], wants(state, player)
        # A child may as well name what they are after. One who claps or presses is offered just that.
        things: dict[str, str] = {
            "drink" if room == best else clue: room for room, clue in doors.items() if clue != "plain"
        }
        unknown = doors[best] == "plain"
        sniff = ("sniff",) if unknown and state.seat(player).sniffs else ()
        if sniff:
            self.news.teach(line("keybit.teach_sniff"), [player])
        if "present" in doors.values():
            self.news.teach(line("keybit.teach_presents"), [player], Rank.NEWS)
        self.news.log("choice", player=player, options=list(doors), best=best, clues=list(doors.values()))
        values = {"flavour": flavour, "egg": telling.egg(state)}
        if game.speaks(player):
            options, prompt = tuple(doors), self._door_prompt(doors, values, sniff=bool(sniff))
        else:
            tempting = next(clue for room, clue in doors.items() if room != best)
            offer = Line(f"keybit.{tempting}_or_{doors[best]}", values)
            options, prompt = tuple(things), Prompt((offer,), help=(offer,))
        if not unknown:
            things[flavour] = best
        others = tuple(room for room in walks.exits(state) if room not in options)
        unlisted = (*others, *(thing for thing in things if thing not in options), *self._doubted())
        question = Question(
            "room",
            prompt,
            Expect(sniff, player, unlisted=unlisted),
            Hints(board={"clues": doors, "seeking": flavour}),
            "puzzle" if set(doors.values()) == {"plain"} else "choice",
        )
        chosen = yield from self._choose(question, options, best if best in options else "drink")
        if chosen != "sniff":
            game.apply(walks.step(state, things.get(chosen, chosen)))
            return
        game.commit(walks.sniff(state))
        self.news.log("sniffed", player=player, left=game.state.seat(player).sniffs)
        self.news.play("sniff")
        self.news.say(Rank.NEWS, line("keybit.sniffed", room=best, flavour=flavour))

    def _door_prompt(self, doors: Mapping[str, Clue], values: Mapping[str, str], *, sniff: bool) -> Prompt:
        state, player = self.game.state, self.player
        (one, clue), (other, other_clue) = (
            (room, "way" if clue == "drink" and room != goal(state, player) else clue)
            for room, clue in doors.items()
        )
        offer: tuple[Cue, ...] = (
            Line(f"keybit.door_{clue}", {"room": one, **values}),
            Line(f"keybit.or_door_{other_clue}", {"room": other, **values}),
        )
        if clue == other_clue:
            offer = (line("keybit.which_door", room=one, room2=other),)
        if "plain" in doors.values():
            offer = (telling.goal_line(state, player), *offer)
        how = line("keybit.teach_sniff") if sniff else line("keybit.help_door", room=one, room2=other)
        likely = tuple(telling.move_line(state, player, room) for room in doors if room != board.SECRET_ROOM)
        return Prompt(reminder=offer, likely=likely, help=(how,))

    def _pick_present(self) -> Script[str]:
        game, player = self.game, self.player
        one, other = options = presents.inside(game.state)
        explained = (line(f"keybit.pick_{one}"), line(f"keybit.or_pick_{other}"))
        new = not all(self.host.knows(f"keybit.{present}", player) for present in options)
        offer = explained if new else (line("keybit.pick", present=one, present2=other),)
        for present in options:
            self.host.learn(f"keybit.{present}", player)
        self.news.log("unwrapped", player=player, options=list(options), near=walks.in_reach(game.state))
        self.news.play("present")
        # Beside two explanations there is room for one sentence, which must also say that the key was right.
        pulled = game.last_pull if new and not self._asked else None
        said = line("keybit.unwrapped", player=player)
        if pulled and pulled["verdict"] == "right":
            said = line("keybit.right_unwrapped", player=player, key=pulled["key"])
        self.news.say(Rank.LESSON if new else Rank.NEWS, said)
        prompt = Prompt(() if game.speaks(player) else offer, offer, help=explained)
        question = Question("present", prompt, Expect((), player, unlisted=self._doubted()), kind="choice")
        return (yield from self._choose(question, options, one))
