"""From a line to the plain sentences that an engine gets."""

import re
import textwrap
import unicodedata

LONGEST_SENTENCE = 80  # characters; Piper's memory and delay grow with the length
_PAUSE = re.compile(r"\s*(?:\.{3}|[\u2013\u2014]|\s-+\s)\s*")
_LOOSE_HYPHEN = re.compile(r"(?<!\w)-|-(?!\w)")
_NAME_HYPHEN = re.compile(r"(?<=\w)-(?=[A-Z])")  # voices run "Key-Bit" together as "kibbit"
_BEFORE_FIRST_WORD = re.compile(r"^\W+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bDr\.)(?<!\bMr\.)(?<!\bMs\.)(?<!\bMrs\.)\s+")


def sentences(line: str) -> list[str]:
    """Only words and punctuation are left, so no tag, phoneme block or option can steer an engine."""
    line = _PAUSE.sub(", ", unicodedata.normalize("NFKC", line).replace("\u2019", "'"))
    line = "".join(c if unicodedata.category(c)[0] in "LMN" or c in ".,!?:;'-&%+" else " " for c in line)
    line = re.sub(r" (?=[.,!?:;])", "", " ".join(_LOOSE_HYPHEN.sub(" ", _NAME_HYPHEN.sub(" ", line)).split()))
    pieces = [
        _BEFORE_FIRST_WORD.sub("", piece)
        for sentence in _SENTENCE_END.split(line)
        for piece in textwrap.wrap(sentence, LONGEST_SENTENCE)
    ]
    return _join_lone_words([piece for piece in pieces if piece])


def _join_lone_words(pieces: list[str]) -> list[str]:
    """Voices garble a word that stands alone, so it is spoken in one breath with its neighbour."""
    joined: list[str] = []
    for index, piece in enumerate(pieces):
        lone_last = " " not in piece and index == len(pieces) - 1
        if joined and (" " not in joined[-1] or lone_last) and len(joined[-1] + piece) < LONGEST_SENTENCE:
            joined[-1] += " " + piece
        else:
            joined.append(piece)
    return joined
