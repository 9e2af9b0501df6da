"""Decides from Vosk's readings alone whether a sentence is an answer, a denial, a question or a feeling."""

from collections.abc import Iterable, Sequence

from voice_game.language.phrasebook import Parse, Remark
from voice_game.listening.readings import Reading
from voice_game.listening.sentence_tracking import Match, NoAnswer

# How far under the best reading one may score and be sure, be worth asking about, or be a lone word.
_AS_GOOD, _NEAR, _FAR = 0.6, 2.0, 5.0
_LEAD, _LEAD_WHEN_SHORT = 0.7, 4.5  # over its rivals, to be sure
_SHORT = 2  # words
_WORDS_TO_A_STRAY = 4  # an "um" is often read as some other word
_CLEAR = 3.0  # a lead over all that means something else. The readings of table talk lie close together.
_MANY, _MURKY = 8, 4.0  # readings, and how far under the best the last of them scores
# A remark is a question, a feeling or the like.
_WORD_GAIN, _STRAY_COST = 0.5, 0.7  # to a reading's score, for each word that its remark fits or leaves over
_ENOUGH_WORDS = 5  # a pattern this long doesn't fit by chance, whatever stands round it
# The share of a sentence that a shorter one must fit. Table talk is often read as a jumble of little words.
# A plain sentence, such as "it's too scary", is short and has no stray word, or else one beside a good fit.
_FITS, _FITS_IF_ODD, _FITS_IF_PLAIN = 0.6, 0.4, 0.25
_PLAIN = 7  # words
_SHORTEST_ALONE = 5  # letters: a baby's cry may pass for "ow" or "why", but not for "scared"


def judge(parsed: Sequence[tuple[Reading, Parse]]) -> Match | NoAnswer | None:
    """`parsed` is best first."""
    if not parsed:
        return None
    best, parse = next(((one, parse) for one, parse in parsed if parse.phrase), parsed[0])
    if parse.bare and len(best.tokens) <= _SHORT and best.score > -_FAR:
        return None  # lone words have a confidence model of their own
    murky = _is_murky(parsed)
    whole = [two for two in parsed if two[0].score > -_AS_GOOD and _is_all_pattern(two[1].remark)]
    rival = best.score if parse.phrase else -_FAR
    if murky and whole and whole[0][0].score >= rival:
        return Match(whole[0][0].text, sure=True, remark=True)
    if not murky and (remark := _remark(parsed, rival)):
        return remark
    believable = best.score > -_NEAR and (parse.is_answer or not murky)
    if parse.phrase and believable and (match := _match(parse.phrase, best, parse, parsed)):
        return match
    top, words = parsed[0][1], len(parsed[0][0].tokens)
    if top.phrase or words < 2:
        return None
    if top.negative and (top.mentions or words > _SHORT):
        return NoAnswer.DENIAL
    if top.unknown_words > _SHORT and not top.mentions:
        return NoAnswer.TALK
    return NoAnswer.MENTION if words > _SHORT or top.unfinished or top.negative else None


def _is_murky(parsed: Sequence[tuple[Reading, Parse]]) -> bool:
    """Many readings fit about as well, so one of them will fit a pattern by chance."""
    spread = _MURKY if len(parsed[0][0].tokens) <= _PLAIN else _NEAR  # a long one has many small variants
    return len(parsed) >= _MANY and parsed[-1][0].score > -spread


def _is_all_pattern(remark: Remark | None) -> bool:
    return remark is not None and remark.matched > _SHORT and remark.share == 1


def _remark(parsed: Sequence[tuple[Reading, Parse]], rival: float) -> Match | None:
    """Its words go to the host, which reads them as it does typed ones. `rival` scores the best answer."""
    remarks = [(one, parse.remark) for one, parse in parsed if parse.remark and parse.remark.matched]
    if not remarks:
        return None
    best, remark = max(remarks, key=lambda two: two[0].score + _fit(two[1]))
    words, long = len(best.tokens), remark.matched >= _ENOUGH_WORDS
    if best.score < (-_NEAR if remark.matched > _SHORT else -_AS_GOOD):
        return None
    if words == 1 and len(best.tokens[0].word) < _SHORTEST_ALONE:
        return None
    others = (one.score for one, parse in parsed if not (parse.remark and parse.remark.matched))
    lead = best.score - max(others, default=-_FAR)
    if words <= _SHORT and lead < (_NEAR if words == _SHORT else _LEAD_WHEN_SHORT):
        return None  # any sound fits some word or two
    otherwise = (one for one, parse in parsed if not parse.remark or parse.remark.about != remark.about)
    if words > _SHORT and _lead(best, otherwise, parsed) >= _CLEAR:
        return Match(best.text, sure=True, remark=True)
    if best.score - (_NEAR if remark.matched <= _SHORT else 0) < rival:
        return None
    plain = words <= _PLAIN and remark.strays <= (remark.matched > _SHORT and remark.share >= _FITS_IF_ODD)
    fits = _FITS_IF_PLAIN if plain else _FITS
    if not long and (remark.share < fits or remark.strays >= remark.matched):
        return None
    return Match(best.text, sure=long or 2 * remark.strays <= remark.matched, remark=True)


def _lead(best: Reading, others: Iterable[Reading], parsed: Sequence[tuple[Reading, Parse]]) -> float:
    """A reading that is not listed scores no better than the last one."""
    return best.score - max((one.score for one in others), default=parsed[-1][0].score)


def _fit(remark: Remark) -> float:
    return _WORD_GAIN * min(remark.matched, _ENOUGH_WORDS) - _STRAY_COST * remark.strays


def _match(phrase: str, best: Reading, parse: Parse, parsed: Sequence[tuple[Reading, Parse]]) -> Match | None:
    # Any sound fits some word or two, so those must beat all other readings. A sentence that fits is rare
    # enough, and need only beat other answers and denials.
    short = len(best.tokens) <= _SHORT and phrase not in " ".join(token.word for token in best.tokens)
    rivals = (
        one.score
        for one, other in parsed
        if other.phrase != phrase and (short or other.phrase or (other.negative and not parse.negative))
    )
    lead = best.score - max(rivals, default=parsed[-1][0].score - _FAR)
    otherwise = (one for one, other in parsed if other.phrase != phrase)
    if not parse.is_answer and len(best.tokens) > _SHORT and _lead(best, otherwise, parsed) >= _CLEAR:
        return Match(phrase, True, parse.unfinished, parse.negative)  # a command, whatever follows it
    loose = not parse.framed and parse.stray_words > len(best.tokens) // _WORDS_TO_A_STRAY
    if lead <= (_LEAD if short else 0) or (loose and parse.stray_words > 1):
        return None
    sure = lead > (_LEAD_WHEN_SHORT if short else _LEAD) and best.score > -_AS_GOOD and not loose
    if len(parsed) == 1:  # With no runners-up to weigh, only a whole sentence of the templates is sure.
        sure = parse.framed and not parse.unknown_words and len(best.tokens) > _SHORT
    if not sure and (not parse.is_answer or parse.unknown_words > 1):
        return None  # not worth asking about
    return Match(phrase, sure, parse.unfinished, parse.negative)
