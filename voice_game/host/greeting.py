"""What the host remembers of the children, and tells them."""

from voice_game.api import Line, line
from voice_game.host.dialogue import Dialogue
from voice_game.host.memory import Moment, Profile


def greet(dialogue: Dialogue) -> None:
    """Open the lobby: by name where a parent has given one, and with something true from last time."""
    memory, out = dialogue.memory, dialogue.out
    team = [(colour, memory.profiles[one]) for colour, members in memory.team for one in members]
    moment = next((line for _, profile in team if (line := _still_told(dialogue, profile.moment))), None)
    names = [name for colour, profile in team if (name := spoken_name(dialogue, colour, profile))]
    if len(names) in (1, 2):
        key = "lobby.hello_name" if len(names) == 1 else "lobby.hello_names"
        out.say(key + ("_again" if moment else ""), **dict(zip(("name", "name2"), names, strict=False)))
    else:
        out.say("lobby.hello_again" if moment else "lobby.hello")
    if moment:
        out.tell(moment)


def greet_players(dialogue: Dialogue) -> None:
    """One sentence for a game that the command line began, if the host knows one of its children."""
    known = [(colour, one) for colour in dialogue.seats for one in dialogue.profiles(colour) if one.record]
    if known:
        colour, profile = known[sum(dialogue.memory.played.values()) % len(known)]
        dialogue.out.say(
            "host.welcome_back", name=name_of(dialogue, colour, profile), count=games_played(profile)
        )


def spoken_name(dialogue: Dialogue, colour: str, profile: Profile) -> str | None:
    child = dialogue.settings.children.get(colour)
    return child.name if child and not profile.player.guest else None


def name_of(dialogue: Dialogue, colour: str, profile: Profile) -> str:
    return spoken_name(dialogue, colour, profile) or colour


def games_played(profile: Profile) -> int:
    return sum(record.played for record in profile.record.values())


def _still_told(dialogue: Dialogue, moment: Moment | None) -> Line | None:
    """The game may have gone since, or its lines may have changed."""
    lines = dialogue.out.language.lines
    if moment is None or moment.key not in lines:
        return None
    variants = (wording for key in lines if key.startswith(moment.key) for wording in lines[key])
    needed = (one.placeholders for one in variants if one.key in (moment.key, f"{moment.key}_one"))
    return (
        line(moment.key, **moment.values) if all(names <= moment.values.keys() for names in needed) else None
    )
