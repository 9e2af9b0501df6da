"""How each character sounds. All share one engine voice, since a second would double the memory."""

from collections.abc import Callable
from dataclasses import dataclass

from voice_game.samples import Samples
from voice_game.speaking.effects import echo, growl, pitch_ratio, quaver, shift_pitch, whispered
from voice_game.speaking.loudness import level, shorten_pauses, trim

WHISPER_SOFTER_BY = 6.0  # dB
LONGEST_PAUSE = 0.26  # seconds, within a sentence
_WHISPER_PACE = 0.9


@dataclass(frozen=True)
class _Manner:
    semitones: float
    pace: float
    colour: Callable[[Samples], Samples]


_MANNERS = {
    "narrator": _Manner(0, 1.0, lambda speech: speech),
    "doctor": _Manner(3, 1.0, lambda speech: quaver(speech, 7, 0.4)),
    "dragon": _Manner(-3, 0.88, lambda speech: growl(speech, 30, 0.35)),
    "ghost": _Manner(1.5, 0.88, lambda speech: echo(quaver(speech, 4.5, 0.9), 90, softer_by=13)),
}
CHARACTERS = tuple(_MANNERS)


def engine_pace(character: str, speed: float, whisper: bool) -> float:
    """How fast the engine must speak, so that the pace is right after the shift in pitch."""
    manner = _MANNERS[character]
    return speed * manner.pace * (_WHISPER_PACE if whisper else 1) / pitch_ratio(manner.semitones)


def in_character(speech: Samples, character: str, whisper: bool) -> Samples:
    manner = _MANNERS[character]
    shifted = shorten_pauses(shift_pitch(speech, manner.semitones), LONGEST_PAUSE)
    if whisper:
        return level(trim(whispered(shifted)), softer_by=WHISPER_SOFTER_BY)
    return level(trim(manner.colour(shifted)))
