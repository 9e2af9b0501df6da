"""`voice-game check`: the guided sound check."""

import argparse
import sys
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import closing, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import COLOURS, NAMES
from voice_game.cli.common import add_session_arguments, chosen_language

if TYPE_CHECKING:
    from voice_game.tools.sound_check import Finding

HELP = "test the model, the voice, the loudspeaker and the microphone"

_MARKS = {"ok": "ok    ", "note": "note  ", "unsure": "ask   ", "broken": "BROKEN"}
_METER_FLOOR, _METER_WIDTH = -70.0, 35
_METER_FALL = 1.0  # decibels a block, so that the eye can follow it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", metavar="NAMES", help="who says their colour, such as red,blue")
    add_session_arguments(parser, "model", "voice", "language")


def run(args: argparse.Namespace) -> int:
    meter = _Meter()
    parts: dict[str, set[str]] = {verdict: set() for verdict in _MARKS}
    with closing(_findings(args, meter.show)) as findings, closing(meter):
        for finding in findings:
            meter.close()
            helps = f" Run: {finding.command}" if finding.command else ""
            print(f"{_MARKS[finding.verdict]} {finding.part + ':':<12} {finding.text}{helps}", flush=True)
            parts[finding.verdict].add(finding.part)
    if parts["broken"]:
        print(f"To mend: {', '.join(sorted(parts['broken']))}.")
        return 1
    if parts["ok"].isdisjoint(NAMES):
        print("No child was heard, so the check is not finished. See the notes above, and run it again.")
    elif parts["unsure"]:
        print("Nothing is broken, as long as you heard the voice.")
    else:
        print("Nothing is broken, but see the notes above." if parts["note"] else "Ready to play.")
    return 0


def _findings(args: argparse.Namespace, meter: Callable[[float], None]) -> "Generator[Finding, None, None]":
    from voice_game.cli.game_settings import load_settings
    from voice_game.devices.controls import Controls
    from voice_game.devices.sound_card import open_card
    from voice_game.host.players_flag import parse_players
    from voice_game.runtime.audio_io import AudioIO, tell_parent
    from voice_game.runtime.listener_adapter import ListenerAdapter
    from voice_game.runtime.playout import Playout, done
    from voice_game.speaking.voice_choice import natural_voice
    from voice_game.tools.sound_check import (
        Finding,
        SoundCheck,
        check_canceller,
        check_model,
        check_sounds,
        check_voice,
        open_uncached_narrator,
    )

    settings = load_settings(args.group)
    seats = parse_players(args.players or ",".join(COLOURS), settings)
    children = {seat.colour: seat.player.answers_by for seat in seats}
    language = replace(chosen_language(args, settings), unchecked=frozenset())
    recogniser, finding = check_model(args.model, language.all_phrases())
    yield finding
    natural = None
    try:
        natural = natural_voice(args.voice or settings.voice, fetch=True, strict=True)
    except VoiceGameError as error:
        yield Finding("voice", "broken", str(error))
    with open_uncached_narrator(natural) as narrator:
        yield check_voice(narrator, language)
        yield from check_sounds()
        yield from check_canceller(settings)
        with (
            open_card(settings.microphone, settings.loudspeaker) as card,
            closing(Controls(settings, tell_parent))
            if "switch" in children.values()
            else nullcontext() as keys,
        ):
            listener = ListenerAdapter(done(recogniser) if recogniser else Future())
            playout = Playout(card, narrator, settings)
            audio = AudioIO(card, listener, narrator, playout, (keys.presses,) if keys else ())
            check = SoundCheck(audio, language, meter)
            yield from check.devices()
            yield from check.children(children, attended=sys.stdout.isatty())


class _Meter:
    """The microphone's level as a bar that is redrawn in place. Only a terminal gets it."""

    def __init__(self) -> None:
        self._live = sys.stdout.isatty()
        self._level = _METER_FLOOR
        self._drawn = ""

    def show(self, level: float) -> None:
        self._level = max(level, self._level - _METER_FALL, _METER_FLOOR)
        filled = round(_METER_WIDTH * (1 - self._level / _METER_FLOOR))
        self._draw(f"microphone [{'#' * filled:<{_METER_WIDTH}}]")

    def close(self) -> None:
        self._draw("")

    def _draw(self, bar: str) -> None:
        if self._live and bar != self._drawn:
            print(f"\r{bar:<{len(self._drawn)}}", end="\r", flush=True)
            self._drawn = bar
