"""Finds a change of mind that follows an answer after a pause, as in "red... no, blue"."""

from dataclasses import dataclass, replace

from voice_game.language.interpreter import Interpreter
from voice_game.language.phrasebook import Parse


@dataclass(frozen=True, slots=True)
class Corrections:
    """Reads what is said just after a question has been answered. Only another answer to it counts."""

    interpreter: Interpreter  # of that question
    given: str  # the meaning of its answer

    @property
    def examples(self) -> tuple[str, ...]:
        return self.interpreter.examples

    def parse(self, text: str) -> Parse:
        topics = self.interpreter.topics
        instead = topics.after_a_change(topics.respelled(text))
        parse = self.interpreter.parse(instead or text)
        if instead and not parse.is_answer:  # "no, wait, I had my birthday, seven"
            parse = self.interpreter.parse(f"{topics.language.phrases(self.given, topics.game)[0]}, {text}")
        meaning = self.interpreter.meaning(parse.phrase)
        only_noes = meaning == "no" and len({*topics.spelling.words(text)}) == 1
        if instead and parse.is_answer and meaning != self.given and not only_noes:
            return replace(parse, bare=False, framed=True)
        return replace(parse, phrase=None, guess=None, is_answer=False, remark=None)

    def may_open_a_question(self, phrase: str) -> bool:
        return False

    def is_outright(self, text: str) -> bool:
        """The words "no, blue" may also answer the next question, but "I meant blue" can't."""
        topics = self.interpreter.topics
        words = topics.spelling.words(text)
        return any(words[: len(one)] == one for one in topics.outright_changes)
