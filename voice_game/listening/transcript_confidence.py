"""Decides what a sentence was, once both speech models have heard it.

Moonshine knows all of English but none of the game's words, and invents some when it is unsure. Vosk leans
towards what the host expects. So the transcript leads, and Vosk's readings mend it or bear it out.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from voice_game.language.phrasebook import Parse, Remark
from voice_game.listening.readings import Reading
from voice_game.listening.second_opinion import Transcript
from voice_game.listening.sentence_confidence import judge
from voice_game.listening.sentence_tracking import Match, NoAnswer

Parsed = Sequence[tuple[Reading, Parse]]  # Vosk's readings, best first
Verdict = Match | NoAnswer | None

_CERTAIN, _CLEAR, _GUESSED, _INVENTED = -0.15, -0.35, -0.75, -1.0  # a transcript's score
_HOMOPHONE, _SAME, _ALIKE = 0.87, 0.8, 0.6  # the likeness of two spellings
_NEAR = 2.0  # how far under Vosk's best reading one may score
_SHORT = 2  # words
_LONG = 4  # words: a pattern or a question this long doesn't come about by chance
_MOST = 0.6  # of a sentence's words
_NO_LETTER = re.compile(r"[\W_]")


def judge_transcript(transcript: Transcript, parse: Parse, parsed: Parsed) -> Verdict:
    """`parse` is of the transcript."""
    alone, likeness = judge(parsed), _agreement(transcript.text, parsed)
    if parse.by_ear and not (parsed and parsed[0][1].phrase == (parse.phrase or parse.guess)):
        parse = replace(
            parse, phrase=None, guess=None, mentions=frozenset()
        )  # "dollar" is no lisped "doctor"
    if not parsed or _count(transcript.text) <= _SHORT:
        return _short(transcript, parse, parsed, alone)
    if verdict := _mended(transcript, parse, parsed, alone):
        return verdict
    believable = likeness >= _ALIKE and transcript.score > _INVENTED
    if believable and (verdict := _as_transcribed(transcript, parse, parsed, alone)):
        return verdict
    if _count(parsed[0][0].text) < _SHORT:
        return None  # Moonshine has made a sentence of one word
    if not believable and any(_count(one.text) == 1 for one, _ in parsed if one.score > -_NEAR):
        return None  # or of a word and a giggle
    if parse.negative and parse.mentions:
        return NoAnswer.DENIAL
    mentioned = any(its.mentions for its in (parse, *(its for one, its in parsed if one.score > -_NEAR)))
    if parse.guess or (mentioned and transcript.score < _CLEAR):
        return NoAnswer.MENTION
    return NoAnswer.TALK if is_plain_speech(transcript, parsed) else NoAnswer.BABBLE


def is_plain_speech(transcript: Transcript, parsed: Parsed) -> bool:
    """Both models hear the same words, which they don't in a roar or a clap."""
    text = transcript.text
    return _count(text) > _SHORT and _agreement(text, parsed) >= (
        _ALIKE if transcript.score > _CLEAR else _SAME
    )


def _short(transcript: Transcript, parse: Parse, parsed: Parsed, alone: Verdict) -> Verdict:
    """Moonshine is poor at a word or two, so it can only back Vosk up, or fail to."""
    text = transcript.text
    if parse.bare and isinstance(alone, NoAnswer):
        return None  # what Vosk read round the word was no speech
    if isinstance(alone, Match) and not (alone.remark and parse.remark and parse.remark.about == "vague"):
        meaning_it = [(one, its) for one, its in parsed if alone.remark or its.phrase == alone.phrase]
        agreed = alone.phrase == parse.phrase or (not parse.phrase and _agreement(text, meaning_it) >= _ALIKE)
        return alone if agreed and transcript.score > _INVENTED else None
    both = parsed and transcript.score > _CLEAR and _likeness(text, parsed[0][0].text) >= _SAME
    if both and parse.phrase and not parse.bare:
        return Match(parse.phrase, True, parse.unfinished, parse.negative)
    if both and _fits(parse.remark):
        return Match(text, sure=True, remark=True)
    return None if isinstance(alone, Match) else alone


def _mended(transcript: Transcript, parse: Parse, parsed: Parsed, alone: Verdict) -> Match | None:
    """A reading that sounds like the transcript and means more, as "short cut" does beside "short cart"."""
    if parse.phrase or (_fits(parse.remark) and parse.remark and parse.remark.kind != "refusal"):
        return None
    least = _HOMOPHONE if transcript.score > _CERTAIN else _SAME
    asks = parse.remark is not None and parse.remark.kind == "question"
    for reading, its in parsed:
        if reading.score < -_NEAR or _likeness(transcript.text, reading.text) < least:
            continue
        if (
            (remark := its.remark)
            and _fits(remark)
            and remark.matched > _SHORT
            and not remark.strays
            and remark.share >= _MOST
        ):
            return Match(reading.text, sure=True, remark=True)
        if its.phrase and (its.framed or not asks):
            sure = isinstance(alone, Match) and alone.sure and alone.phrase == its.phrase
            return Match(its.phrase, sure, its.unfinished, its.negative) if sure or its.is_answer else None
    return None


def _as_transcribed(transcript: Transcript, parse: Parse, parsed: Parsed, alone: Verdict) -> Match | None:
    text, remark = transcript.text, parse.remark
    trusted = transcript.score > _CLEAR or _agreement(text, parsed) >= _SAME
    if parse.phrase:
        agreed = isinstance(alone, Match) and alone.phrase == parse.phrase
        borne_out = (
            parse.framed or not parse.is_answer or any(its.phrase == parse.phrase for _, its in parsed)
        )
        sure = agreed or borne_out
        return Match(parse.phrase, sure, parse.unfinished, parse.negative) if trusted or agreed else None
    if parse.guess:  # the host asks about it
        meant = transcript.score > _GUESSED and any(
            parse.guess in (its.phrase, its.guess) for _, its in parsed
        )
    elif remark is None or remark.kind == "chatter" or remark.about == "vague":
        meant = False
    else:
        known = remark.about != "unknown" and (
            remark.matched or remark.kind != "question" or remark.share >= _MOST
        )
        plain = (known or remark.on_topic) and (
            transcript.score > _CERTAIN or _agreement(text, parsed) >= _HOMOPHONE
        )
        of_a_thing = remark.thing is not None and (known or remark.on_topic) and transcript.score > _CLEAR
        meant = plain or of_a_thing or remark.matched >= _LONG or (trusted and _fits(remark))
    return Match(text, sure=True, remark=True) if meant else None


def _fits(remark: Remark | None) -> bool:
    """Whether a pattern explains the sentence. Table talk often holds a short one by chance."""
    if remark is None or not remark.matched or remark.about in ("unknown", "vague"):
        return False
    return remark.matched >= _LONG or remark.strays <= remark.matched + 1


def _count(text: str) -> int:
    """Of different words: a child who shouts one three times has not said a sentence."""
    return len({*re.findall(r"[\w']+", text)})


def _agreement(text: str, parsed: Parsed) -> float:
    return max((_likeness(text, reading.text) for reading, _ in parsed), default=0.0)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, _NO_LETTER.sub("", one), _NO_LETTER.sub("", other)).ratio()
