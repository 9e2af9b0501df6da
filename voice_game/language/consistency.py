"""Whatever a family changes, the host must listen for what it tells a child to say."""

import re
import unicodedata
from dataclasses import replace

from voice_game.language.model import Language


def as_phrase(name: str) -> str:
    """As an English speech model spells it: "Zoë-Bean" is "zoe bean"."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("\u2019", "'"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"\w+(?:'\w+)*", plain))


def heard_as_said(english: Language, language: Language) -> Language:
    """Where a family's words replace an English one, its name follows them, and a line keeps its word."""
    words, names = dict(language.words), dict(language.names)
    taken = {phrase for phrases in words.values() for phrase in phrases}
    for key, phrases in language.words.items():
        dropped = [phrase for phrase in english.words[key] if phrase not in phrases]
        if (name := names.get(key)) and name == english.names.get(key) and as_phrase(name) in dropped:
            names[key] = phrases[0].title() if name[0].isupper() else phrases[0]
        words[key] += tuple(one for one in dropped if one not in taken and _is_asked_for(one, language))
    return replace(language, words=words, names=names)


def _is_asked_for(phrase: str, language: Language) -> bool:
    asking = re.compile(rf"\b(say|shout|whisper|call)\W+{re.escape(phrase)}\b", re.IGNORECASE)
    return any(asking.search(wording.text) for wording in language.wordings())
