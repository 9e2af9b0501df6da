"""What the host tells when a game ends: its true story, and something for each child."""

from collections.abc import Sequence

from voice_game.api import Line, line
from voice_game.host.dialogue import Dialogue
from voice_game.host.greeting import games_played, name_of
from voice_game.host.memory import Moment

WINS_WORTH_TELLING = 2
GAMES_WORTH_TELLING = 5


def tell_story(dialogue: Dialogue, *, finished: bool) -> list[dict[str, object]]:
    """Returns its facts, each with its caption, for the screen's pictures."""
    assert dialogue.game
    out, facts = dialogue.out, dialogue.game.story()
    if not facts:
        return []
    out.log("story", facts=[{"fact": fact.key, **fact.values} for fact in facts])
    worded = [out.fixed(fact) for fact in facts]
    out.tell(line("story.opening"), *worded, line("story.the_end" if finished else "story.so_far"))
    return [
        {"text": out.preview(said).text, "fact": fact.key, "values": dict(fact.values)}
        for fact, said in zip(facts, worded, strict=True)
    ]


def remember_moment(dialogue: Dialogue, facts: Sequence[Line]) -> None:
    """Keep one fact of the story for the next greeting, about another child each time."""
    own = [fact for fact in facts if "player" in fact.values] or facts[1:-1]
    if own:
        fact = own[sum(dialogue.memory.played.values()) % len(own)]
        for profile in dialogue.everyone():
            profile.moment = Moment(fact.key, dict(fact.values))


def praise_the_others(dialogue: Dialogue, winners: Sequence[str], facts: Sequence[Line]) -> None:
    """When somebody has won, each other child hears one true thing, if the story has none about them."""
    told = {value for fact in facts for name, value in fact.values.items() if name.startswith("player")}
    for colour in dialogue.seats if winners else ():
        if colour not in winners and colour not in told:
            dialogue.out.say("host.played_well", player=colour)


def tell_record(dialogue: Dialogue, winners: Sequence[str]) -> None:
    """Now and then, one child hears how far they have come. Wins are not counted in front of a loser."""
    seats = [seat for seat in dialogue.seats.values() if len(seat.members) == 1]
    turn = sum(dialogue.memory.played.values()) % max(len(seats), 1)
    all_won = all(colour in winners for colour in dialogue.seats)
    for seat in seats[turn:] + seats[:turn]:
        (profile,) = dialogue.profiles(seat.colour)
        name, won = name_of(dialogue, seat.colour, profile), sum(one.won for one in profile.record.values())
        if all_won and won >= WINS_WORTH_TELLING:
            dialogue.out.say("host.record_won", name=name, count=won)
        elif games_played(profile) % GAMES_WORTH_TELLING == 0:
            dialogue.out.say("host.record_played", name=name, count=games_played(profile))
        else:
            continue
        return
