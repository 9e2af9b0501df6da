"""Sorts what a child says or types: an answer, a command, a question, a feeling, a farewell or chatter."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from voice_game.api.players import NAMES
from voice_game.language.changes_of_mind import Clause, Outcome, follow
from voice_game.language.descriptions import Descriptions
from voice_game.language.patterns import CLAUSE_BREAK, Found
from voice_game.language.phrasebook import Parse, Phrasebook
from voice_game.language.templates import expand
from voice_game.language.topics import Topics
from voice_game.language.utterance import CLAUSE, QUESTION_SHAPES, URGENT, Utterance

_MOST_CLAUSES = 8
_FIRST_SENTENCE = re.compile(r"[^.!?]+[.!]+(?=\s*\w)")


@dataclass(frozen=True, slots=True)
class Setting:
    """What one question makes of words."""

    answers: tuple[str, ...]
    commands: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # in the order named
    aliases: Mapping[str, str] = field(default_factory=dict)
    race: bool = False  # every answer that is named is another child's
    may_decline: bool = False


class Interpreter:
    """Pure. The phrasebook finds answers, and this decides whether a sentence was meant as one."""

    def __init__(self, topics: Topics, setting: Setting) -> None:
        self.topics, self._setting = topics, setting

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """For a recogniser to learn from."""
        clues = [clue for clues in self._descriptions.clues.values() for clue in clues]
        described = [text for clue in clues for text in (clue, f"the {clue} one")]
        return (*self._book.examples, *described, *self.topics.examples)

    def parse(self, text: str) -> Parse:
        spelled = self.topics.punctuated(self.topics.respelled(text))
        text = self._descriptions.repaired(spelled)
        parse = replace(self._book.parse(text), by_ear=text != spelled)
        if parse.bare:
            return parse
        if not self._setting.options and (count := self._descriptions.counted(text)):
            return self._answer(parse, count)
        said = Utterance(self.topics, text, parse)
        choices = (self._declined, self._shouted, self._rethought, self._before_a_reason, self._both)
        weaker = (self._in_a_clause, self._described, self._resembled)
        for sort in (*choices, self._named, self._refused, self._talk, *weaker):
            if sorted_out := sort(said):
                return sorted_out
        return self._other(said)

    def named(self, text: str) -> frozenset[str]:
        """The expected phrases that it holds, meant or not."""
        return self._book.parse(text).mentions

    def hinted(self, text: str) -> set[str]:
        """The answers that it has a clue to, as "moo" is to a cow."""
        return self._descriptions.hinted(self.topics.spelling.words(text))

    def may_open_a_question(self, phrase: str) -> bool:
        """Whether this command is also how a longer question starts, as "what" and "can I play" are."""
        found = self.topics.patterns.find(self.topics.spelling.sentence(phrase), ())
        return any(one.about == ("request" if " " in phrase else "open_question") for one in found)

    def _declined(self, said: Utterance) -> Parse | None:
        objects = "objection" in said.shapes and said.parse.is_answer and said.parse.unknown_words
        if objects and len(self._setting.answers) == 1:
            return said.as_remark("chatter", "chatter")  # "No, that's our sweetie, I want to keep it."
        by, feels = said.refusals.get("turn"), said.best and said.best.about in URGENT
        return (
            said.as_remark("refusal", "turn", by) if by and self._setting.may_decline and not feels else None
        )

    def _shouted(self, said: Utterance) -> Parse | None:
        """In a race, "red, blue" and "red, no, blue" are two children."""
        if not (self._setting.race and said.parse.is_answer) or said.asks or said.denies():
            return None
        named = [one.meaning for one in said.mentions if one.is_player]
        players = [self.phrase(one) for one in dict.fromkeys(named) if one in self._setting.answers]
        return replace(said.parse, phrase=players[0], others=tuple(players[1:])) if len(players) > 1 else None

    def _rethought(self, said: Utterance) -> Parse | None:
        """An answer that follows one that is taken back or turned down."""
        outcome = None if said.asks or (said.best and said.best.kind != "command") else self._follow(said)
        if not (outcome and outcome.answer and outcome.changed):
            return None
        if not outcome.sure:
            return self._guess(said.parse, outcome.answer)
        return replace(self._answer(said.parse, outcome.answer), negative=True)

    def _before_a_reason(self, said: Utterance) -> Parse | None:
        """In "the buzzy one, because she's nearer", the reason chooses nothing."""
        choice, *reason = re.split(self.topics.language.talk.reason, said.text, maxsplit=1)
        if not (reason and choice.strip() and self._setting.options) or said.asks or said.best:
            return None
        parse = self.parse(choice.strip(" ,'"))
        return parse if parse.is_answer and (parse.negative or not said.parse.negative) else None

    def _both(self, said: Utterance) -> Parse | None:
        named = {self.meaning(one) for one in said.parse.mentions} & {*self._setting.options}
        by = said.shapes.get("two_things")
        if not by or len(named) < 2 or said.parse.negative or {"order", "others_wish"} & {*said.shapes}:
            return None
        return said.as_remark("refusal", "all", by)

    def _in_a_clause(self, said: Utterance) -> Parse | None:
        """One clause is an answer, and the others only go with it."""
        if said.asks or not ((outcome := self._follow(said)) and outcome.answer):
            return None
        named = outcome.answer in map(self.meaning, said.parse.mentions)  # "be quiet, Tom" only has a clue
        if outcome.sure and named and "story" not in said.shapes:
            return self._answer(said.parse, outcome.answer)
        return (self._described(said) or self._guess(said.parse, outcome.answer)) if outcome.sure else None

    def _follow(self, said: Utterance) -> Outcome | None:
        texts = [text for text in CLAUSE_BREAK.split(said.text) if text.strip()]
        if self._setting.race or not 1 < len(texts) <= _MOST_CLAUSES:
            return None
        return follow([*map(self._clause, texts)], self._setting.options)

    def _clause(self, text: str) -> Clause:
        instead = self.topics.after_a_change(text)
        parse = self.parse(text)
        if instead is not None and not parse.bare and (instead == "" or not parse.is_answer):
            return replace(self._clause(instead) if instead else Clause(), takes_back=True)
        if parse.negative and not parse.bare:
            refused = {self.meaning(phrase) for phrase in self._book.parse(text).mentions} - {None}
            turned_down = (parse.remark and parse.remark.about == "option") or parse.is_answer
            corrects = bool(instead) and self._book.parse(instead or "").bare
            return Clause(
                refused=refused.pop() if turned_down and len(refused) == 1 else None, takes_back=corrects
            )
        answer = self.meaning(parse.phrase) if parse.is_answer else None
        if answer in ("yes", "no") and not parse.bare and (parse.unknown_words or " " not in text.strip()):
            answer = None  # "okay" and "please" mostly lead in to something else
        hints = tuple(filter(None, map(self.meaning, (parse.guess, *sorted(parse.mentions)))))
        return Clause(answer, hints, takes_back=instead is not None)

    def _resembled(self, said: Utterance) -> Parse | None:
        """A word that nobody knows may be a small child's try at an answer."""
        answer = None if said.asks or said.parse.guess else self._descriptions.resembled(said.text)
        return replace(self._guess(said.parse, answer), by_ear=True) if answer else None

    def _named(self, said: Utterance) -> Parse | None:
        """The phrasebook's answer or command, if the sentence was meant as that."""
        parse, best = said.parse, said.best
        answer = self.meaning(parse.phrase) if parse.is_answer else None
        if (
            "others_wish" in said.shapes
            and len({*map(self.meaning, parse.mentions)} & {*self._setting.options}) > 1
        ):
            return said.as_remark("question", "disagree", said.shapes["others_wish"])
        story = said.shapes.get("story")
        if answer in ("yes", "no") and story and story.first == 0 and parse.unknown_words > 1:
            return None  # "I can" is a yes, but not in "I can nearly tie my laces"
        if answer and not said.asks and not self._outweighs(said, answer):
            described = parse.unknown_words and self._descriptions.described(said.sentence.words)
            if described and described != answer and answer in self._setting.options and not parse.negative:
                return self._guess(parse, described)  # "the honk honk bird" is no parrot
            return parse
        if not (best and best.about in URGENT) and (opening := self._opening_answer(said)):
            return opening
        asks_more = said.asks and parse.unknown_words  # than the command "what" does
        if parse.phrase and not (
            answer or asks_more or "option" in said.refusals or self._beats_command(said)
        ):
            return parse
        asks_something_else = best is not None and best.about != "where"  # "is it a real dragon?"
        if answer and "guess" in said.shapes and not (self._setting.race or asks_something_else):
            return self._guess(parse, answer)
        return None

    def _opening_answer(self, said: Utterance) -> Parse | None:
        """As in "The log! Is it a path?", unless what follows takes it back."""
        opening, parse = _FIRST_SENTENCE.match(said.text), said.parse
        first = self.parse(opening[0]) if opening else None
        if (
            not (opening and first)
            or first.negative
            or self.meaning(first.phrase) not in self._setting.options
        ):
            return None
        if (instead := self.topics.after_a_change(said.text[opening.end() :])) is not None:
            return parse if parse.is_answer else self.parse(instead)
        if parse.is_answer and (parse.negative or not said.asks):
            return parse
        return None if parse.negative else first

    def _refused(self, said: Utterance) -> Parse | None:
        """To turn down one of two options is to take the other."""
        setting = self._setting
        refusals = [one for one in said.found if (one.kind, one.about) == ("refusal", "option")]
        # "Not the bee, it will sting us" is a choice, and "I don't like bees, they're scary" is a fear.
        opens_with_it = refusals and refusals[0].first == 0 and "complaint" not in said.shapes
        if said.asks or (said.best and said.best.about in URGENT and not opens_with_it):
            return None
        named = [one.slots[0][1].meaning for one in refusals]
        if named and (nor := said.shapes.get("either")):  # "not the cake or the crown"
            named += [mention.meaning for _, mention in nor.slots]
        unknown = {setting.aliases.get(thing, thing) for thing in named}.isdisjoint(setting.options)
        if named and unknown and refusals[0].first == 0 and setting.options:  # "not the dog", of a puppy
            named = [self._descriptions.described(said.sentence.words[: refusals[0].end]) or ""]
        if not named and "denial" in said.shapes and setting.options:
            named, refusals = (
                [self._descriptions.described(said.sentence.words) or ""],
                [said.shapes["denial"]],
            )
        refused = {setting.aliases.get(thing, thing) for thing in named}
        if refused.isdisjoint(setting.options or setting.answers):
            return None
        left = [option for option in setting.options if option not in refused]
        if len(left) == 1:
            return replace(self._answer(said.parse, left[0]), negative=True)
        return said.as_remark("refusal", "option", refusals[0])

    def _talk(self, said: Utterance) -> Parse | None:
        if (best := said.best) is None:
            return None
        if best.about == "why" and "all" in said.refusals and self._setting.options:
            return said.as_remark("refusal", "all", said.refusals["all"])
        about = best.about
        # Of something that the game has never heard of, the usual answer would be beside the point.
        if about == "why" and self.topics.game and not self._has_a_reason(said, best):
            about = "why_else"
        elif about in ("where", "what_is") and best.end - best.first <= 2 and said.strays and not said.names:
            about = "unknown"
        return said.as_remark(best.kind.removeprefix("own_"), about, best)

    def _has_a_reason(self, said: Utterance, why: Found) -> bool:
        thing = said.subject(why)[0]
        explained = said.has_name_of(thing) and self.topics.description(thing, "why")
        return len(said.strays) <= bool(explained) or self._is_told(said, thing, "why")

    def _is_described(self, said: Utterance, thing: str | None) -> bool:
        return self._is_told(said, thing) if said.strays else said.has_name_of(thing)

    def _is_told(self, said: Utterance, thing: str | None, kind: str = "about") -> bool:
        """Whether the game's line on a thing touches on what the child wants to know of it."""
        key = self.topics.description(thing, kind) or self.topics.description(thing)
        wordings = self.topics.language.lines[key] if key else ()
        return any(self._descriptions.shares_a_word(said.strays, one.text) for one in wordings)

    def _described(self, said: Utterance) -> Parse | None:
        setting, parse, words = self._setting, said.parse, said.sentence.words
        if said.asks or said.denies(within=CLAUSE) or "story" in said.shapes:
            return None
        pointing = "pointing" in said.shapes
        if setting.answers[:1] == ("yes",) and not pointing:
            return None  # nobody is describing anything
        players = {at for one in said.mentions if one.is_player for at in range(one.first, one.end)}
        words = tuple(word for at, word in enumerate(words) if pointing or at not in players)
        answer = self._descriptions.described(words)
        if answer is None or self.meaning(parse.guess) not in (None, answer):
            return None
        unexplained = [word for word in said.strays if not self._descriptions.is_clue(word, answer)]
        no_rivals = bool(parse.mentions) and not setting.options and answer not in NAMES
        if pointing or len(unexplained) <= no_rivals:
            return self._answer(parse, answer)
        return self._guess(parse, answer) if answer in (*setting.options, *NAMES) else None

    def _other(self, said: Utterance) -> Parse:
        parse, ending = said.parse, said.text.rstrip()[-1:]
        offers_a_choice = len(self._setting.answers) > 1 and "yes" not in self._setting.answers
        kinds = ("all", "none", "vague", "wish") if offers_a_choice else ()
        about = next((about for about in kinds if about in said.refusals), None)
        exclaims = ending == "!" and "?" not in said.text and "open_question" not in said.shapes
        asks = said.asks and not exclaims
        if "story" in said.shapes and "choosing" not in said.shapes and not (asks or about):
            return said.as_remark("chatter", "story")
        if parse.guess and not asks:
            return parse
        options = {*map(self.meaning, parse.mentions)} & {*self._setting.options}
        if len(options) == 1 and not asks and (not parse.negative or about == "vague"):
            return self._guess(parse, options.pop() or "")
        if about and not asks:
            return said.as_remark("refusal", about, said.refusals[about])
        if offers_a_choice and said.mentions and len(said.sentence.words) <= 2 and not asks:
            return said.as_remark("refusal", "wish")  # a thing that is not on offer
        if asks or (ending == "?" and "story" not in said.shapes) or "request" in said.shapes:
            about = next((shape for shape in ("rules", "future") if shape in said.shapes), "unknown")
            if about == "unknown" and self._setting.race and {"guess", "own_key"} & {*said.shapes}:
                about = "goal"
            elif (
                about == "unknown"
                and not (self._setting.race or self._setting.options)
                and self._checks(said)
            ):
                about = "options"
            shapes = (said.shapes[shape] for shape in QUESTION_SHAPES if shape in said.shapes)
            by = max(shapes, key=lambda one: one.end - one.first, default=None)
            if about == "unknown" and self._is_described(said, said.subject(by)[0]):
                about = "what_is"
            return said.as_remark("question", about, by)
        if "complaint" in said.shapes:
            return said.as_remark("feeling", "sad", said.shapes["complaint"])
        return said.as_remark("chatter", "chatter")

    def _checks(self, said: Utterance) -> bool:
        """Whether it asks what is wanted, as "was it two claps or three?" does."""
        return "guess" in said.shapes and any(map(self.meaning, said.parse.mentions))

    def _answer(self, parse: Parse, answer: str) -> Parse:
        phrase = self.phrase(answer)
        mentions = parse.mentions | {phrase}
        return replace(parse, phrase=phrase, guess=None, mentions=mentions, is_answer=True, framed=True)

    def _guess(self, parse: Parse, answer: str) -> Parse:
        return replace(parse, phrase=None, guess=self.phrase(answer), is_answer=False)

    @cached_property
    def _descriptions(self) -> Descriptions:
        setting = self._setting
        answers = [one for one in setting.answers if not (setting.race and one in NAMES)]
        offered = () if setting.race else setting.options or answers  # to echo a key's noise claims nothing
        return Descriptions(self.topics, answers, setting.aliases, offered)

    @cached_property
    def _book(self) -> Phrasebook:
        setting, topics = self._setting, self.topics
        options, pointers = setting.options, topics.language.talk.pointers
        pointed = dict(setting.aliases)
        if len(options) > 1 and not any(option.isdigit() for option in options):
            pointed |= zip(("first", "second", "third"), options, strict=False)
            pointed |= {"last": options[-1]} | ({"middle": options[1]} if len(options) == 3 else {})
        more: dict[str, list[str]] = {}
        for name, answer in pointed.items():
            texts = [text for template in pointers.get(name, ()) for text in expand(template)]
            more.setdefault(answer, []).extend(texts or topics.ways_to_say(name))
        return Phrasebook(topics.language, setting.answers, setting.commands, topics.game, more)

    def phrase(self, meaning: str) -> str:
        return self.topics.language.phrases(meaning, self.topics.game)[0]

    def meaning(self, phrase: str | None) -> str | None:
        phrases, game = self.topics.language.phrases, self.topics.game
        return next((one for one in self._setting.answers if phrase in phrases(one, game)), None)

    def _outweighs(self, said: Utterance, answer: str) -> bool:
        """Whether talk comes before an answer that stands beside it, as in "yes, but I'm scared"."""
        if (best := said.best) is None:
            return False
        if best.about in ("hurt", "toilet", "losing") or best.kind == "farewell":
            return True
        if best.about in ("bored", "sad", "tired") and answer in self._setting.options:
            # "This is boring, it's always the log" chooses nothing.
            comes_first = all(best.first <= one.first for one in said.names)
            return comes_first and "choosing" not in said.shapes
        if best.about == "scared":
            return answer not in self._setting.options and not self._setting.may_decline
        # "Okay" and "no" often only lead in to what the child has to say.
        leads_in = answer in ("yes", "no") and best.kind != "feeling" and best.first > 0
        return leads_in and best.about not in ("stop", "oops", "bored", "grown_up")

    def _beats_command(self, said: Utterance) -> bool:
        """So "how many keys have we got?" asks more than "score" does, and "wait" may only lead in."""
        best, leads_in = said.best, said.parse.phrase == self.phrase("wait")
        if best is None or best.kind == "command":
            return best is not None and (leads_in or best.end - best.first >= CLAUSE)
        return best.kind != "question" or best.end - best.first > 1
