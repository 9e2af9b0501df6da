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
        outright = self._turns_it_down(parse) and parse.phrase in self.interpreter.named(text)
        if (instead or outright) and parse.is_answer and meaning != self.given and not only_noes:
            return replace(parse, bare=False, framed=True)
        return replace(parse, phrase=None, guess=None, is_answer=False, remark=None)

    def has_begun(self, text: str) -> bool:
        """Whether these words take the answer back, though they may not give another yet."""
        opens = self.interpreter.topics.after_a_change(text) is not None
        return opens or self._turns_it_down(self.interpreter.parse(text))

    def _turns_it_down(self, parse: Parse) -> bool:
        """As "I don't want red" does."""
        named = self.given in map(self.interpreter.meaning, parse.mentions)
        return named and parse.negative and self.given not in ("yes", "no")

    def may_open_a_question(self, phrase: str) -> bool:
        return False

    def is_outright(self, text: str) -> bool:
        """The words "no, blue" may also answer the next question, but "I meant blue" can't."""
        topics = self.interpreter.topics
        words = topics.spelling.words(text)
        return any(words[: len(one)] == one for one in topics.outright_changes)
