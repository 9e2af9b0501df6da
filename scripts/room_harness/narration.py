"""Real sessions in a simulated room."""

import itertools
from collections import Counter

from voice_game.cli.common import open_session
from voice_game.cli.parser import build_parser
from voice_game.devices.simulated import Acoustics
from voice_game.devices.sound import BLOCK_SECONDS
from voice_game.host import messages
from voice_game.runtime.live import LiveSession
from voice_game.settings.values import Settings

# A small loudspeaker, driven into clipping, beside the microphone in a bare room.
HARSH_ROOM = Acoustics(delay=0.3, echo=-3, reverberation=0.5, overdrive=4)
_EVENINGS = (
    "play keybit --players red:little,blue,green:big",
    "play dragon --players red,blue:clap,star",
    "play keybit --players red:clap,yellow,pink --rules box",
    "",
)


def session_for(arguments, settings=None, **options):
    args = build_parser().parse_args(arguments.split())
    game = arguments.startswith("play")
    return open_session(args, settings or Settings(), game=game, saving=False, transcript=False, **options)


def narrate_to_nobody(audio, seconds, first_seed=0):
    """Hosts evenings that nobody answers until it has sounded for so long, and counts what it took in."""
    counts = Counter(
        dict.fromkeys(["listens", "words", "doubtful words", "early words", "claps", "roars", "misses"], 0)
    )
    sounded = 0.0
    for seed, arguments in enumerate(itertools.cycle(_EVENINGS), first_seed):
        with session_for(f"{arguments} --seed {seed}") as session:
            events = _count_inputs(session, counts)
            loop = LiveSession(session, audio)
            loop.start()
            while not loop.over and "paused" not in events and sounded < seconds:
                loop.step()
                sounded += BLOCK_SECONDS * audio.playout.sounding
            loop.close()
        counts["listens"] += events.count("listen")
        if sounded >= seconds:
            return dict(counts)


def _count_inputs(session, counts):
    handle, events = session.handle, []

    def counted(message):
        match message:
            case messages.Heard():
                counts["words" if message.sure else "doubtful words"] += 1
            case messages.CutIn():
                counts["early words" if message.word else "misses"] += 1
            case messages.Clapped():
                counts["claps"] += 1
            case messages.Roared():
                counts["roars"] += 1
            case messages.SpeechMissed(attempt=True):
                counts["misses"] += 1
        return handle(message)

    session.handle = counted
    session.watchers.append(lambda event: events.append(event["event"]))
    return events
