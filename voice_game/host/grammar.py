"""A question as the state machine gets it, the recogniser's grammar for it, and the reply that words make."""

from dataclasses import dataclass, field, replace
from itertools import permutations

from voice_game.api import Expect, Question, Reply
from voice_game.api.players import NAMES
from voice_game.host.challenge_judge import Task
from voice_game.host.messages import Listen
from voice_game.language.interpreter import Interpreter, Setting
from voice_game.language.model import Language
from voice_game.language.patterns import CLAUSE_BREAK
from voice_game.language.phrasebook import Parse, Remark
from voice_game.language.topics import Topics

# These do no harm at any moment, so a whole sentence may ask for one where its lone word is not listened for.
_IN_A_SENTENCE = ("not_fair", "louder", "quieter", "slower", "easier", "harder", "can_i_play")
_ONLY_TELL = ("again", "help", "whose_turn")  # so a doubtful sentence may have them too
_A_TRY = 4  # words; in a longer sentence, a password must stand apart
_MOST_KEPT = 64  # grammars; a game's aliases can differ at every turn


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
    changeable: bool = False  # the answer before it can still be taken back


@dataclass(frozen=True, slots=True)
class Remarked(Reply):
    """A question, a feeling or other talk. The host deals with it, and a game never gets one."""

    remark: Remark = field(kw_only=True)

    @property
    def is_idle(self) -> bool:
        """It brings the game no nearer an answer, and asks nothing of the host."""
        asks = self.remark.about in ("turn", "oops")
        return self.remark.kind in ("chatter", "command", "refusal") and not asks


@dataclass(frozen=True, slots=True)
class Changed(Reply):
    """A child has changed their mind. The meaning is their new answer to the question before."""


@dataclass(frozen=True, slots=True)
class Mentioned(Reply):
    """An option was heard well, but perhaps not chosen: "is it under the leaf?"."""


@dataclass(frozen=True)
class Grammar:
    listen: Listen
    meanings: dict[str, str]  # of each phrase
    asked: Asked
    interpreter: Interpreter

    def named_in(self, words: str) -> str:
        """For a challenge: all the answers that these words hold, in any order, with spaces between."""
        if words in self.meanings:
            return self.meanings[words]
        parse, expect = self.interpreter.parse(words), self.asked.question.expect
        if "clap" in expect.answers:
            claps = self.interpreter.topics.spelling.words(words).count(self.listen.words[0])
            return " ".join(["clap"] * claps * (claps > 1))
        if parse.remark and parse.remark.about != "chatter":
            return ""
        if isinstance(expect, Task) and expect.name == "animals":  # an animal's noise will do for its name
            hinted = (
                self.interpreter.phrase(one) for one in self.interpreter.hinted(words) & {*expect.words}
            )
            parse = replace(parse, mentions=parse.mentions.union(hinted))
        if isinstance(expect, Task) and expect.name == "whisper" and not self._stands_apart(words, parse):
            return ""
        return " ".join(
            self.meanings[phrase] for phrase in sorted({*parse.mentions, parse.guess or ""} - {""})
        )

    def _stands_apart(self, words: str, parse: Parse) -> bool:
        """The password does in "pickle, open up", but not in "I pick the pickles out of my burger"."""
        clauses = (set(text.split()) for text in CLAUSE_BREAK.split(words))
        only_that = parse.is_answer and not parse.unknown_words
        return only_that or len({*words.split()}) <= _A_TRY or {*self.listen.words} in clauses

    def reply(self, words: str, *, sure: bool = True) -> Reply | None:
        """What was said or typed, as a reply. None if it is nothing to stop waiting for."""
        if words in self.meanings:
            return self._meant(self.meanings[words], sure=sure)
        parse, expect = self.interpreter.parse(words), self.asked.question.expect
        if isinstance(expect, Task) and (parse.is_answer or parse.guess) and not self.named_in(words):
            return self._remarked(Remark("chatter", "chatter"), sure=sure)
        if parse.phrase:
            others = tuple(self.meanings[phrase] for phrase in parse.others)
            return self._meant(self.meanings[parse.phrase], sure=sure, others=others)
        if parse.guess:
            meaning = self.meanings[parse.guess]
            named = (meaning in expect.options or meaning in NAMES) and not meaning.isdigit()
            return (Mentioned if named else Reply)("unsure", meaning) if counts_misses(expect) else None
        if parse.remark is None or (parse.remark.kind == "chatter" and len(words.split()) == 1):
            return Reply("miss")  # a lone word that the host doesn't know
        return self._remarked(parse.remark, sure=sure)

    def _meant(self, meaning: str, *, sure: bool, others: tuple[str, ...] = ()) -> Reply | None:
        expect = self.asked.question.expect
        if meaning in expect.answers + expect.unlisted:
            return Reply("answer" if sure else "unsure", meaning, others=others)
        if meaning not in self.asked.commands:
            return None
        if sure:
            return Reply("command", meaning)
        return Reply("miss", "doubt") if counts_misses(expect) else None

    def _remarked(self, remark: Remark, *, sure: bool) -> Reply | None:
        expect = self.asked.question.expect
        if remark.about == "bye" and "bye" in self.asked.commands:
            return self._meant("bye", sure=sure)
        if remark.kind == "farewell" and not sure:
            return Reply("command", "stop")  # which asks first
        if remark.kind == "command" and remark.about in _IN_A_SENTENCE:
            return Reply("command", remark.about)
        if remark.about == "oops" and not sure:
            return None
        if remark.kind == "command" and remark.about in self.asked.commands and remark.about != "oops":
            return Reply("command", remark.about) if sure or remark.about in _ONLY_TELL else None
        reply = Remarked("command", remark.about, remark=remark)
        laughs = remark.about == "happy" and self.asked.question.kind == "group" and not expect.answers
        in_a_try = isinstance(expect, Task) and expect.name != "still"
        return None if laughs or (reply.is_idle and not (counts_misses(expect) or in_a_try)) else reply


class Grammars:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._made: dict[object, Grammar] = {}
        self._topics: dict[str, Topics] = {}

    def of(self, asked: Asked, game: str) -> Grammar:
        expect = asked.question.expect
        in_a_row = expect.words if isinstance(expect, Task) else ()
        accepted = (expect.answers, expect.unlisted, expect.overheard, asked.commands, in_a_row)
        manner = (expect.sounds, expect.mode, asked.question.kind == "group")
        key = (game, accepted, manner, expect.options, *expect.aliases.items())
        grammar = self._made.pop(key, None) or self._make(asked, game, in_a_row)
        self._made[key] = grammar
        if len(self._made) > _MOST_KEPT:
            del self._made[next(iter(self._made))]
        return grammar

    def _make(self, asked: Asked, game: str, in_a_row: tuple[str, ...]) -> Grammar:
        expect, phrases = asked.question.expect, self._language.phrases
        answers = expect.answers + expect.unlisted
        wanted = answers + expect.overheard + asked.commands
        meanings = {phrase: meaning for meaning in wanted for phrase in phrases(meaning, game)}
        for run in (run for size in range(2, len(in_a_row) + 1) for run in permutations(in_a_row, size)):
            meanings[" ".join(phrases(meaning, game)[0] for meaning in run)] = " ".join(run)
        setting = Setting(
            answers,
            asked.commands + expect.overheard,
            tuple(option for option in expect.options if option in answers),
            {name: answer for name, answer in expect.aliases.items() if answer in answers},
            race=expect.mode == "race",
            may_decline="roar" in answers,
        )
        interpreter = Interpreter(self._topics.setdefault(game, Topics(self._language, game)), setting)
        words = tuple(phrases(answer, game)[0] for answer in expect.answers)
        manner = ("clap" in expect.sounds, "roar" in expect.sounds, expect.mode == "standby")
        listen = Listen(words, tuple(meanings), *manner, phrasebook=interpreter)
        return Grammar(listen, meanings, asked, interpreter)
