"""Makes speech sound like a character."""

from voice_game.devices.samples import Samples
from voice_game.language.characters import Character
from voice_game.speaking.effects import echo, growl, pitch_ratio, quaver, shift_pitch, whispered
from voice_game.speaking.loudness import level, shorten_pauses, trim

WHISPER_SOFTER_BY = 6.0  # dB
LONGEST_PAUSE = 0.26  # seconds, within a sentence
_WHISPER_PACE = 0.9


def engine_pace(character: Character, speed: float, whisper: bool) -> float:
    """How fast the engine must speak, so that the pace is right after the shift in pitch."""
    return speed * character.pace * (_WHISPER_PACE if whisper else 1) / pitch_ratio(character.semitones)


def in_character(speech: Samples, character: Character, whisper: bool) -> Samples:
    shifted = shorten_pauses(shift_pitch(speech, character.semitones), LONGEST_PAUSE)
    if whisper:
        return level(trim(whispered(shifted)), softer_by=WHISPER_SOFTER_BY)
    if character.quaver:
        shifted = quaver(shifted, *character.quaver)
    if character.growl:
        shifted = growl(shifted, *character.growl)
    return level(trim(echo(shifted, *character.echo) if character.echo else shifted))
