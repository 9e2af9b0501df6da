"""Turns a question's meanings into phrases for the recogniser, and phrases back into meanings."""

from dataclasses import dataclass

from voice_game.host.messages import Listen
from voice_game.host.questions import Question
from voice_game.language.model import Language


@dataclass(frozen=True)
class Grammar:
    listen: Listen
    meanings: dict[str, str]


class Grammars:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._made: dict[object, Grammar] = {}

    def of(self, question: Question) -> Grammar:
        wanted = question.answers + question.unlisted + question.overheard + question.commands
        manner = (question.claps, question.roar, question.strict)
        key = (question.answers, wanted, manner)
        if key not in self._made:
            phrases = self._language.phrases
            meanings = {phrase: meaning for meaning in wanted for phrase in phrases(meaning)}
            words = tuple(phrases(answer)[0] for answer in question.answers)
            self._made[key] = Grammar(Listen(words, tuple(meanings), *manner), meanings)
        return self._made[key]
