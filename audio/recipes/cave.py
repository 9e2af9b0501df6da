"""Sleeping Dragon's music and noises. Each phrase is one bar on one chord, so any can follow any other."""

from collections.abc import Callable
from functools import partial

from audio.recipes.instruments import (
    AudioSegment,
    Recipes,
    air,
    horn,
    marimba,
    melody,
    mix,
    music_box,
    throat,
    whistle,
    wood,
)

_PAUSE = 80  # that playout leaves between two sounds; a phrase is that much short, so the beat goes on

# The instrument, the milliseconds of a note, and each phrase's tune over its bass.
_TUNES: dict[str, tuple[Callable[[str, int], AudioSegment], int, list[tuple[str, str]]]] = {
    "creep": (
        marimba,
        230,
        [
            ("A4 - C5 - E5 D#5 E5 C5", "A3 - E4 - A3 - E4 -"),
            ("D5 - F5 - A5 G#5 A5 F5", "D4 - A4 - D4 - A4 -"),
            ("E5 D5 B4 - G#4 - B4 E5", "E4 - B3 - E4 - B3 -"),
            ("A5 - E5 - C5 B4 C5 A4", "A3 - E4 - C4 - E4 -"),
        ],
    ),
    "bounce": (
        marimba,
        200,
        [
            ("C5 E5 G5 E5 C6 - G5 E5", "C4 - G4 - C4 - G4 -"),
            ("A5 A5 F5 - C6 A5 F5 A5", "F4 - C4 - F4 - C4 -"),
            ("G5 - D5 G5 B5 A5 G5 D5", "G3 - D4 - G4 - D4 -"),
            ("E5 G5 E5 C5 D5 E5 C5 G5", "C4 - E4 - G4 - E4 -"),
        ],
    ),
    "float": (
        music_box,
        290,
        [
            ("B5 - D6 G6 D6 B5", "G4 B4 D5 G4 B4 D5"),
            ("C6 E6 G6 E6 - C6", "C4 G4 E5 C4 G4 E5"),
            ("A5 - F#5 A5 D6 C6", "D4 A4 D5 D4 A4 F#4"),
            ("G5 B5 E6 D6 B5 G5", "E4 G4 B4 E4 G4 B4"),
        ],
    ),
    "jungle": (
        horn,
        210,
        [
            ("D5 - - F5 - D5 C5 D5", "D4 - A4 D4 - A4 D4 -"),
            ("G4 - B4 D5 - B4 G4 B4", "G4 - D4 G4 - D4 G4 -"),
            ("A4 C5 - A4 E5 - C5 A4", "A3 - E4 A4 - E4 A3 -"),
            ("F5 D5 - A4 - C5 D5 A4", "D4 - A4 D4 - F4 A4 -"),
        ],
    ),
}


def _phrase(tune: str, number: int) -> AudioSegment:
    instrument, beat, phrases = _TUNES[tune]
    top, bass = phrases[number]
    notes = len(top.split())
    taps = [(n * beat, wood(900 if n % 2 else 500, 60) - 12) for n in range(notes) if tune != "float"]
    whole = mix(
        (0, melody(instrument, top, beat, ring=0 if instrument is horn else 120)),
        (0, melody(marimba, bass, beat, ring=120) - 4),
        *taps,
    )
    return whole[: notes * beat - _PAUSE].fade_out(15)


RECIPES: Recipes = {
    **{f"music_{tune}_{n + 1}": partial(_phrase, tune, n) for tune in _TUNES for n in range(4)},
    # The music runs down, and she sniffs twice.
    "snort": lambda: mix(
        (0, whistle(180, [1100, 450])),
        (210, air(110, [1200, 2200], [0, 1, 0.6, 0])),
        (370, air(130, [1200, 2500], [0, 1, 0.6, 0])),
    ),
    "snore": lambda: mix(
        (0, throat(420, [100, 125, 135], [[450, 650], [1100]], (0, 0.6, 1, 0.8, 0), rattle=20)),
        (470, whistle(330, [1250, 1000, 750], vibrato=0.02) - 7),
    ),
    "yawn": lambda: throat(750, [190, 300, 280, 200, 140], [[500, 900, 850, 450], [1100, 1400, 900]]),
    "wiggle": lambda: mix(
        *((n * 330, whistle(300, [450 + 70 * n, 900 + 90 * n, 600], vibrato=0.06)) for n in range(5))
    ),
    "baby": lambda: throat(380, [420, 620, 560, 400], [[700, 1100, 900], [1700]], rattle=30),
}
