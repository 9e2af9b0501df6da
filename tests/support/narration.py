"""Checks that hold for every game's narration."""

import dataclasses
import inspect

from voice_game.api import Line


def event_classes(module):
    members = inspect.getmembers(module, dataclasses.is_dataclass)
    return {kind for _, kind in members if kind.__module__ == module.__name__}


def classes_told(monkeypatch, narration, play):
    """The classes of the events for which `narration.narrate` gives a line that can't be left out."""
    told, narrate = set(), narration.narrate

    def spy(events, *more, **named):
        for event in events:
            if any(isinstance(cue, Line) for cue in narrate([event], *more, **named)):
                told.add(type(event))
        return narrate(events, *more, **named)

    monkeypatch.setattr(narration, "narrate", spy)
    play()
    return told
