"""A question as the state machine gets it, and the recogniser's grammar for it."""

from dataclasses import dataclass
from itertools import permutations

from voice_game.api import Expect, Question
from voice_game.host.judging import Task
from voice_game.host.messages import Listen
from voice_game.language.model import Language
from voice_game.language.phrasebook import Phrasebook


def is_quick(expect: Expect) -> bool:
    return expect.mode in ("gap", "passing", "race")


def counts_misses(expect: Expect) -> bool:
    """Whether a try that wasn't understood ends the wait."""
    return expect.mode in ("turn", "gap")


@dataclass(frozen=True, slots=True)
class Asked:
    question: Question
    seconds: float
    commands: tuple[str, ...]


@dataclass(frozen=True)
class Grammar:
    listen: Listen
    meanings: dict[str, str]  # of each phrase


class Grammars:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._made: dict[object, Grammar] = {}

    def of(self, asked: Asked, game: str) -> Grammar:
        expect = asked.question.expect
        wanted = expect.answers + expect.unlisted + expect.overheard + asked.commands
        manner = ("clap" in expect.sounds, "roar" in expect.sounds, expect.mode == "standby")
        in_a_row = expect.words if isinstance(expect, Task) else ()
        key = (game, expect.answers, wanted, manner, in_a_row)
        if key not in self._made:
            phrases = self._language.phrases
            meanings = {phrase: meaning for meaning in wanted for phrase in phrases(meaning, game)}
            for run in (run for size in range(2, len(in_a_row) + 1) for run in permutations(in_a_row, size)):
                meanings[" ".join(phrases(meaning, game)[0] for meaning in run)] = " ".join(run)
            words = tuple(phrases(answer, game)[0] for answer in expect.answers)
            answers = expect.answers + expect.unlisted
            phrasebook = Phrasebook(self._language, answers, asked.commands + expect.overheard, game)
            if in_a_row:
                phrasebook = Phrasebook.of_phrases(self._language, tuple(meanings))
            self._made[key] = Grammar(
                Listen(words, tuple(meanings), *manner, phrasebook=phrasebook), meanings
            )
        return self._made[key]
