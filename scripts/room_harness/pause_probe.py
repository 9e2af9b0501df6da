"""Runs the command, and notes each silence in which it waited for the voice.

    python -m room_harness.pause_probe NOTES.json [--on-demand] ARGUMENTS...

A sentence is due when it is asked for, or when the sound before it ends if that is later.
"""

import json
import sys
from pathlib import Path

from voice_game.cli.main import main
from voice_game.devices.sound import Clip
from voice_game.runtime.playout import Playout
from voice_game.speaking.narrator import Narrator


def probe(notes, *arguments):
    if arguments[0] == "--on-demand":
        arguments = arguments[1:]
        Narrator.prepare = Narrator.keep = lambda *_: None
    queued = []  # each item, when it was asked for, and whether it starts a line or a later sentence

    def noting(method, kinds):
        def noted(playout, what):
            already, asked = len(playout._items), playout._card._clock()
            method(playout, what)
            for item in list(playout._items)[already:]:
                queued.append((item, asked, kinds[item.line is None] if item.gain else None))

        return noted

    Playout.say = noting(Playout.say, ("before a line", "within a line"))
    Playout.play = noting(Playout.play, (None, None))
    Playout.advance = _forgetting_samples(Playout.advance)
    status = main(arguments)
    pauses, ended = {"before a line": [], "within a line": []}, 0.0
    for item, asked, kind in queued:
        if item.clip and item.clip.started is not None:
            if kind:
                pauses[kind].append(max(0.0, item.clip.started - max(asked, ended)))
            ended = item.clip.ended
    Path(notes).write_text(json.dumps(pauses))
    return status


def _forgetting_samples(advance):
    """The notes must not add a game's worth of sound to the memory that is being measured."""

    def advanced(playout):
        before = list(playout._items)
        began = advance(playout)
        for item in before[: len(before) - len(playout._items)]:
            item.rendered, item.clip = (
                None,
                Clip(item.clip.samples[:0].copy(), 1, item.clip.started, item.clip.ended),
            )
        return began

    return advanced


if __name__ == "__main__":
    sys.exit(probe(*sys.argv[1:]))
