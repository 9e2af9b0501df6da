"""One round's search by the box's rules: each key is called for all bags at once, and cards are secret."""

from itertools import cycle

from voice_game.api import Cue, Expect, Hints, Line, Log, Prompt, Question, Reply, Script, line
from voice_game.games.keybit import board, rules
from voice_game.games.keybit.gap import GAP_SECONDS, Gaps
from voice_game.games.keybit.handfuls import calling_order


class BoxSearch(Gaps):
    def get_ready(self) -> Script[None]:
        """Whisper each new card to its owner."""
        told = self.game.goals_told
        untold = [
            seat for seat in self.game.state.seats if not seat.away and told.get(seat.name) != len(seat.won)
        ]
        for seat in untold:
            name, flavour = seat.name, rules.wants(self.game.state, seat.name)
            self.out.say("keybit.cover_ears", player=name)
            question = Question(
                "secret", Prompt((line("keybit.say_colour", player=name),)), Expect((name,), name)
            )
            yield from self.host.wait_for(question, check_doubt=False)
            told[name] = len(seat.won)
            self.out.log("goal", player=name, flavour=flavour, secret=True)
            self.out.whisper("keybit.secret", player=name, flavour=flavour)
            self.out.play("chime")
        if untold and not self.host.teach("keybit.teach_box"):
            self.out.say("keybit.ears_open")

    def opening(self) -> list[Line]:
        return [cue for cue in self._hints() if isinstance(cue, Line)]

    def run(self) -> Script[None]:
        keys = calling_order(self.game.state)
        self.out.tell(*self._hints())
        for key, coming in cycle(zip(keys, keys[1:] + keys[:1], strict=True)):
            reply = yield from self.host.ask(self._call(key, coming))
            if (yield from self.count_silence(reply, len(keys))):
                self.out.tell(*self._hints())
            if reply.meaning == "not_me":
                self.game.not_me()
            elif player := (yield from self._puller(reply, key)):
                self.pull(player, key)
            if self.over:
                return

    def _puller(self, reply: Reply, key: str) -> Script[str | None]:
        searching = rules.searching(self.game.state)
        if reply.meaning in searching:
            sure = reply.kind != "unsure" or (yield from self.was_it(reply.meaning, reply.meaning))
            return reply.meaning if sure and (self.fits(key) or not reply.early) else None
        # A clap or a shared switch has an owner only if just one child answers that way.
        how = "clap" if reply.kind == "clap" else "switch"
        owners = [name for name in searching if self.host.seats[name].player.answers_by == how]
        return (
            owners[0]
            if reply.wordless and not reply.meaning and len(owners) == 1 and self.fits(key)
            else None
        )

    def _hints(self) -> list[Cue]:
        """The way to every bottle, which gives no card away."""
        state = self.game.state
        ways = {flavour: board.key_towards(state.doctor, room) for flavour, room in state.bottles.items()}
        cues: list[Cue] = [Log("hint", {"flavour": flavour, "key": key}) for flavour, key in ways.items()]
        if len(set(ways.values())) == 1:
            return [*cues, line("keybit.one_way", key=ways[rules.FLAVOURS[0]])]
        for one, two in (rules.FLAVOURS[:2], rules.FLAVOURS[2:]):
            cues.append(line("keybit.ways", flavour=one, key=ways[one], flavour2=two, key2=ways[two]))
        return cues

    def _call(self, key: str, coming: str) -> Question:
        searching = rules.searching(self.game.state)
        doubted = ("not_me",) if self.game.put_out else ()
        offer = (
            Log("offer", {"player": None, "key": key, "fits": self.fits(key)}),
            line("keybit.call", key=key),
        )
        likely = (line("keybit.call", key=coming), *(self.outcome(name, key) for name in searching))
        gap = max(self.host.seats[name].player.gap or GAP_SECONDS for name in searching)
        return Question(
            "key",
            Prompt(offer, (*self._hints(), *offer), likely),
            Expect(searching, None, self.host.stretched(gap), "race", doubted, tuple(self.host.seats)),
            Hints(buttons=("next", *doubted), board={"offer": {"player": None, "key": key}}),
        )
