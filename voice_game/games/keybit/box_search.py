"""A round by the box's rules: the key decides the door, cards are secret, and nobody is told the route."""

from functools import partial

from voice_game.api import Expect, Hints, Line, Log, Prompt, Question, Reply, Script, call, line
from voice_game.games.keybit import board, handfuls, rules, telling
from voice_game.games.keybit.news import Rank
from voice_game.games.keybit.state import Choice, goal, searching, wants
from voice_game.games.keybit.table import GAP_SECONDS, LAPS_UNTIL_PAUSE, Table

PLANNING_SECONDS = 0.7  # more than for a riddle's key, since each child has a route to think of


def whisper_cards(game: Table) -> Script[None]:
    told, state = game.goals_told, game.state
    untold = [seat for seat in state.seats if not seat.away and told.get(seat.name) != len(seat.won)]
    for seat in untold:
        name, flavour, room = seat.name, wants(state, seat.name), goal(state, seat.name)
        game.news.say(Rank.VITAL, line("keybit.cover_ears", player=name))
        game.news.tell(to_come=1)
        prompt = Prompt((line("keybit.say_colour", player=name),), help=(line("keybit.help_secret"),))
        question = Question("secret", prompt, Expect((name,), name), kind="ritual")
        yield from game.host.wait_for(question, check_doubt=False)
        told[name] = len(seat.won)
        game.news.log("goal", player=name, flavour=flavour, secret=True)
        game.news.add(
            Rank.VITAL, partial(game.out.whisper, "keybit.secret", player=name, flavour=flavour, room=room)
        )
        game.news.play("chime")
    if untold:
        game.news.say(Rank.VITAL, line("keybit.ears_open"))


def choose_room(game: Table, choice: Choice) -> Script[None]:
    state, player = game.state, choice.player
    rooms = sorted(rules.rooms_to_choose(state))
    best = min(rooms, key=lambda room: board.distance(room, goal(state, player)))
    game.news.log("choice", player=player, options=rooms, best=best)
    lead = (call(player), line(f"keybit.choose_{choice.way}", player=player))
    doubted = ("not_me",) if game.put_out and choice.way == "last_searcher" else ()
    if choice.way == "staircase":
        offer = line("keybit.which_tower", room=rooms[0], room2=rooms[1], room3=rooms[2])
    else:
        offer = (
            line("keybit.which_tower_or_door")
            if state.doctor in board.TOWERS
            else telling.doors(state, "which")
        )
    likely = tuple(telling.move_line(state, player, room) for room in rooms)
    prompt = Prompt(lead, (offer,), likely, help=(telling.doors(state),))
    room = yield from game.choose(
        Question("room", prompt, Expect(doubted, player), kind="puzzle"), rooms, best
    )
    if room == "not_me":
        game.not_me()
        return
    game.put_out = None
    if choice.way == "last_searcher":
        game.before = state
    game.apply(rules.choose_room(state, room))


class BoxSearch:
    def __init__(self, game: Table) -> None:
        self.game, self.host, self.news = game, game.host, game.news
        self._doors_told = False

    def run(self) -> Script[None]:
        game, state, silent_laps = self.game, self.game.state, 0
        keys = handfuls.calling_order(state)
        for flavour, room in state.bottles.items():  # for the log alone: the children must work it out
            self.news.log("hint", flavour=flavour, key=board.key_towards(state.doctor, room))
        self._tell_hops()
        while True:
            self._doors_told = False
            silent_laps += 1
            for key, coming in zip(keys, keys[1:] + keys[:1], strict=True):
                self._explain()
                reply = yield from game.ask(self._call(key, coming))
                silent_laps *= reply.kind == "silence"
                yield from self._settle(reply, key)
                if game.state.round > state.round or game.state.choice:
                    return
            if silent_laps == LAPS_UNTIL_PAUSE:
                silent_laps = 0
                yield from self.host.pause()

    def _explain(self) -> None:
        """What finds no room before one key is tried again before the next."""
        for lesson in ("keybit.teach_route", "keybit.teach_box"):
            self.news.teach(line(lesson), self.host.seats)
        if not self._doors_told:
            self.news.add(Rank.DETAIL, self._tell_doors)

    def _tell_doors(self) -> None:
        self._doors_told = True
        self.game.out.tell(telling.doors(self.game.state))

    def _tell_hops(self) -> None:
        """A hop that came with a drink had to wait for the next secret."""
        state = self.game.state
        if state.moves and (flavour := state.moves[-1].found):
            self.news.say(Rank.VITAL, line("keybit.bottle", flavour=flavour, room=state.bottles[flavour]))

    def _settle(self, reply: Reply, key: str) -> Script[None]:
        game = self.game
        if reply.answer == "oops":
            game.oops()
        game.before = None
        if reply.meaning == "not_me":
            game.not_me()
        elif player := (yield from self._puller(reply, key)):
            game.pull(player, key)

    def _puller(self, reply: Reply, key: str) -> Script[str | None]:
        bags, fits = searching(self.game.state), rules.fits(self.game.state, key)
        if reply.meaning in bags:
            sure = reply.kind != "unsure" or (yield from self.game.was_it(reply.meaning))
            return reply.meaning if sure and (fits or not reply.early) else None
        # A clap or a shared switch has an owner only if just one child answers that way.
        how = "clap" if reply.kind == "clap" else "switch"
        owners = [name for name in bags if self.host.seats[name].player.answers_by == how]
        return owners[0] if reply.wordless and not reply.meaning and len(owners) == 1 and fits else None

    def _key_line(self, key: str) -> Line:
        """Each key comes with the nearest room that it opens, which may be far from here."""
        if key == board.STAIRCASE_KEY:
            return line("keybit.call_slide")
        here = self.game.state.doctor
        homes = [room for room in board.ROOMS if board.ANIMAL_OF[room] == key]
        fitting = board.opened_by(here, key) or sorted(homes, key=lambda room: board.distance(here, room) < 2)
        return line("keybit.call", key=key, room=fitting[0])

    def _call(self, key: str, coming: str) -> Question:
        game, state = self.game, self.game.state
        bags = searching(state)
        doubted = ("not_me",) if game.can_doubt else ()
        offer = (
            Log("offer", {"player": None, "key": key, "fits": rules.fits(state, key)}),
            self._key_line(key),
        )
        likely = (self._key_line(coming), *(telling.after_pull(state, name, key) for name in bags))
        gap = max(self.host.seats[name].player.gap or GAP_SECONDS + PLANNING_SECONDS for name in bags)
        unlisted = (*doubted, *(("oops",) if game.before else ()))
        return Question(
            "key",
            Prompt(offer, (telling.doors(state), *offer), likely, help=(line("keybit.help_box"),)),
            Expect(bags, None, self.host.stretched(gap), "race", unlisted, tuple(self.host.seats)),
            Hints(buttons=("next", *doubted), board={"offer": {"player": None, "key": key}}),
            "puzzle",
        )
