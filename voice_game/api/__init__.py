"""All that a game may import. docs/writing-a-game.md is the guide."""

from voice_game.api.bots import Bots, Event, Skill
from voice_game.api.chance import shuffled, stream
from voice_game.api.context import Context, Output
from voice_game.api.cues import Aside, Cue, Description, Lesson, Line, Log, Play, Told, call, line
from voice_game.api.errors import VoiceGameError
from voice_game.api.game import Game, Options, Restart
from voice_game.api.options import Option
from voice_game.api.players import PICTURE_NAMES, Player, Seat, Size
from voice_game.api.queries import Feeling, Query
from voice_game.api.questions import (
    NO_CLOCK_SECONDS,
    Challenge,
    Expect,
    Hints,
    Prompt,
    Question,
    Reply,
    Script,
)

__all__ = [
    "NO_CLOCK_SECONDS",
    "PICTURE_NAMES",
    "Aside",
    "Bots",
    "Challenge",
    "Context",
    "Cue",
    "Description",
    "Event",
    "Expect",
    "Feeling",
    "Game",
    "Hints",
    "Lesson",
    "Line",
    "Log",
    "Option",
    "Options",
    "Output",
    "Play",
    "Player",
    "Prompt",
    "Query",
    "Question",
    "Reply",
    "Restart",
    "Script",
    "Seat",
    "Size",
    "Skill",
    "Told",
    "VoiceGameError",
    "call",
    "line",
    "shuffled",
    "stream",
]
