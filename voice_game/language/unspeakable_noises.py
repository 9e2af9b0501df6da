"""Finds the noises, such as "Shhh" and "Grr", that a voice reads out letter by letter."""

import re
from collections.abc import Iterator

from voice_game.language.model import Language

# No vowel, or a consonant three times over. Titles are read out properly.
_NOISE = re.compile(
    r"(?!(?:mr|mrs|ms|dr|st)$)[b-df-hj-np-tv-xz]{2,}|.*([b-df-hj-np-tv-z])\1\1.*", re.IGNORECASE
)


def spelled_out(language: Language) -> Iterator[tuple[str, str]]:
    """Each such word, after the key of the line or the name that holds it."""
    texts = [(wording.key, wording.text) for wording in language.wordings()]
    for key, text in [*texts, *((f"names.{thing}", name) for thing, name in language.names.items())]:
        words = dict.fromkeys(re.findall(r"\w+(?:['\u2019]\w+)*", text))
        yield from ((key, word) for word in words if _NOISE.fullmatch(word))
