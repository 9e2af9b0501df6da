"""Tells what the rules say happened, and keeps the race in the children's ears."""

from dataclasses import dataclass, replace
from typing import Any

from voice_game.api import Context, Size
from voice_game.games.dragon import hiding, planner, rules
from voice_game.games.dragon.board import BOOTS_PLACE, CHEST, SWEET_PLACE
from voice_game.games.dragon.rules import HIDING_PLACES, State
from voice_game.games.dragon.talk import Talk
from voice_game.games.dragon.view import drawn

STREAK = 5  # path tiles with no dragon between them
CLOSE = 4  # from this step on, the dragon is close
JOKE_EVERY, PRAISE_EVERY = 7, 4  # turns


def with_keys(key: str, state: State) -> str:
    """No child says "zero keys"."""
    return key if rules.keys(state) else f"{key}_none"


@dataclass(frozen=True)
class News:
    """What has just been told of the hiding places."""

    gust: tuple[str, ...] = ()
    snores: tuple[str, ...] = ()

    def shown(self) -> dict[str, Any]:
        return {"gust": list(self.gust), "snores": list(self.snores)}


class Teller(Talk):
    def __init__(self, host: Context) -> None:
        super().__init__(host)
        self._out = host.out

    def stir(self, state: State, size: Size, to_come: int) -> tuple[State, News]:
        """A gust or a snore only happens if there is room to tell it."""
        state = replace(state, stirred=True)
        gust: tuple[str, ...] = ()
        if self.room(to_come) > 0:
            state, gust = hiding.gust(state, size)
        if gust:
            self._clue("gust", "gust", places=list(gust))
            if gust == HIDING_PLACES:
                self.say("dragon.blown")
            else:
                self._say_or_teach("swapped", hiding=gust[0], hiding2=gust[1])
        if self.room(to_come) <= 0 or len(gust) == 2:
            return state, News(gust)
        state, place = hiding.snore(state)
        if place:
            self._clue("snore", "dragon_snore", place=place)
            self._say_or_teach("snore", hiding=place)
        return state, News(gust, (place,) if place else ())

    def twinkle(self, state: State) -> State:
        state = hiding.twinkle(state)
        if state.twinkling:
            self._clue("twinkle", "twinkle", place=state.twinkling)
            self._say_or_teach("twinkle", hiding=state.twinkling)
        return state

    def _clue(self, event: str, sound: str, **data: Any) -> None:
        self.make_report()
        self.drop_remark()  # a clue is easier to keep when it comes alone
        self._out.log(event, **data)
        self._out.play(sound)

    def _say_or_teach(self, clue: str, **values: str) -> None:
        """A clue says what it means at first. A snore does so twice, since the game rests on it."""
        lessons = [f"dragon.teach_{clue}", *(["dragon.teach_snore_again"] if clue == "snore" else [])]
        if lesson := next(filter(self.is_new, lessons), None):
            self.teach(lesson, **values)
        else:
            self.say(f"dragon.{clue}", **values)

    def remind(self, state: State) -> News:
        """For children who come back to a saved game. It takes the place of the recap."""
        self.drop_report()
        for place in state.snoring:
            self._out.log("snore", place=place)
        if len(state.snoring) == 1:
            self.say(
                with_keys("dragon.still_snores", state), hiding=state.snoring[0], count=rules.keys(state)
            )
        else:
            self.say("dragon.both_snore", hiding=state.snoring[0], hiding2=state.snoring[1])
        return News(snores=state.snoring)

    def dragon_advanced(self, state: State, key: str) -> None:
        steps, left = rules.dragon(state), rules.steps_left(state)
        self._out.log("dragon", steps=steps, left=left)
        self._out.play("dragon_snore" if state.gentle else f"dragon_step_{steps}")
        if left or key.startswith("dragon.slipped"):
            self.say(
                "dragon.first_step"
                if self.is_new("dragon.teach_dragon") and key == "dragon.step" and steps == 1
                else key
            )
        if CLOSE <= steps < rules.DRAGON_STEPS:
            self.remark("dragon.needs", count=left)

    def laid(self, before: State, after: State) -> None:
        turn = after.turns[-1]
        assert turn.laid
        self._out.log("laid", player=turn.player, **drawn(turn.laid))
        self._out.play("tile")
        place = rules.place_at(after, turn.laid.cell)
        if place and not after.guard:
            self._found(after, turn.player, place)
        elif not place:
            self._progress(before, after)
        for tunnel in after.tunnels[len(before.tunnels) :]:
            self._out.log("mole", row=tunnel.cell[0], column=tunnel.cell[1], edge=tunnel.edge)
            self._out.play("mole")
            self.remark("dragon.mole")

    def _found(self, state: State, player: str, place: str) -> None:
        self._out.log("reached", player=player, place=place, keys=rules.keys(state))
        if place not in (SWEET_PLACE, BOOTS_PLACE):
            self.report("dragon.path", player=player)
            return
        self.drop_report()
        self._out.play("found_it")
        self.say("dragon.sweet" if place == SWEET_PLACE else "dragon.boots", player=player)
        self.remark(f"dragon.joke_{place}")

    def _progress(self, before: State, after: State) -> None:
        turn, faces = after.turns[-1], [turn.face for turn in after.turns[-STREAK - 1 :]]
        if not after.goal:
            self.report("dragon.path", player=turn.player)
            return
        place, steps = planner.heading(after)
        if steps >= planner.heading(before)[1]:
            self.report("dragon.detour", place=place)
        elif steps > 1 and "dragon" not in faces[-STREAK:] and len(faces) - faces.count("dragon") == STREAK:
            self.report("dragon.streak")
        elif steps > 1 and turn.dodged and len(after.turns) % PRAISE_EVERY == 0:
            self.report("dragon.remembered", player=turn.player)
        else:
            self.report("dragon.laid", place=place, count=steps)
        if len(after.turns) % JOKE_EVERY == 0:
            self.remark("dragon.joke_forest")

    def guard_passed(self, before: State, after: State, *, given: bool) -> None:
        place, player, keys = before.guard, after.turns[-1].player, rules.keys(after)
        assert place
        self._out.log("reached", player=player, place=place, keys=keys)
        if place == CHEST:
            self._out.play("found_it")
            self.say("dragon.chest", player=player)
            return
        self._out.play("treasure_key")
        if after.dazzled > before.dazzled:
            self._out.log("dazzled", steps=rules.dragon(after))
            self.say("dragon.key_golden", count=keys)
        elif place == before.golden:
            self.say("dragon.key_golden_early", count=keys)
        else:
            self.say("dragon.key_given" if given else "dragon.key", player=player, place=place, count=keys)
        if keys == rules.KEYS_TO_WIN:
            self.remark("dragon.chest_opens")
        else:
            self.remark("dragon.comeback" if rules.dragon(after) > CLOSE else f"dragon.joke_{place}")

    def ending(self, state: State, won: bool) -> None:
        if won:
            self._out.play("tune_win")
            self._out.say("dragon.won_just" if rules.steps_left(state) == 1 else "dragon.won")
        else:
            self._out.say("dragon.lost")
            self._out.say("dragon.lost_just" if planner.heading(state) == (CHEST, 1) else "dragon.next_time")
