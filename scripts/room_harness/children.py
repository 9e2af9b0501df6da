"""Bots with voices, hands and switches, at a game in the virtual room."""

import csv
import time
from collections import defaultdict, deque

from room_harness.room import PATIENCE
from voice_game.api.players import NAMES
from voice_game.listening.recordings import read_recording
from voice_game.settings.values import Settings
from voice_game.speaking.children import child_voice

_KEYS = {name: key for key, name in Settings().keys().items()}


def synthetic(word, player):
    return child_voice(word, NAMES.index(player) if player in NAMES else 0)


def recorded_where_possible(folder):
    """A voice that takes a real child's recording of each word that has one, another each time."""
    clips = defaultdict(deque)
    for path, text in recordings(folder, "word"):
        clips[text].append(path)

    def voice(word, player):
        if not clips[word]:
            return synthetic(word, player)
        clips[word].rotate()
        return read_recording(clips[word][0])

    return voice


def recordings(folder, kind):
    """Each one's path and text."""
    with (folder / "manifest.tsv").open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(folder / row["file"], row["text"]) for row in rows if row["kind"] == kind]


class Children:
    """Make them before the game starts: a key's gap is too short to make a voice in."""

    def __init__(self, bots, names, voice=synthetic):
        self._bots = bots
        self._voice = voice
        for name in names:
            voice(name, name)

    def play(self, game, until="end", seconds=3600):
        """Answer all that is asked, up to the first event of a kind in `until`, which is returned."""
        reply, sound, due = None, None, 0.0
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            event = game.next_event(due - time.monotonic() if reply else PATIENCE)
            if event is None:
                assert reply, f"the game has gone quiet\n{game.transcript()}"
                _act(game, reply, sound)
                reply = None
                continue
            kind = event["event"]
            self._bots.observe(event)
            if kind in until.split():
                return event
            assert kind != "exit", f"it ended before any {until} event\n{game.transcript()}"
            if kind == "listen" and (reply := self._bots.answer()):
                due = time.monotonic() + reply.delay
                sound = None if reply.word.startswith("/press") else self._voice(reply.word, reply.player)
            elif kind in ("say", "device_lost"):
                reply = None
        raise AssertionError(f"no {until} event came\n{game.transcript()}")


def _act(game, reply, sound):
    if sound is None:
        game.press(_KEYS.get(reply.word.partition(" ")[2], " "))
    else:
        game.room.speak(sound)
