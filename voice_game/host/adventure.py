"""Tells the adventure: a chapter after every two finished games, which changes play for good."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from voice_game.api import Expect, Prompt, Question, Script, line
from voice_game.host.asking import choose
from voice_game.host.challenges import challenge
from voice_game.host.chapters import (
    ANY_CHILD,
    GAMES_A_CHAPTER,
    Chapter,
    open_extras,
    passage,
    progress_of,
    set_progress,
)
from voice_game.host.memory import EVERYONE, Progress
from voice_game.host.step_history import Step, Steps, Then


class Adventure:
    def __init__(self, steps: Steps, chapters: Sequence[Chapter]) -> None:
        self._steps = steps
        self._dialogue = steps.dialogue
        self._chapters = chapters
        self.shown: dict[str, object] | None = None  # the chapter that is being told, for the screen
        self._finished_a_game = False
        self._cast = cycle((ANY_CHILD,))

    @property
    def progress(self) -> Progress:
        return progress_of(self._dialogue.memory, self._dialogue.everyone())

    @property
    def _is_due(self) -> bool:
        return self.progress.games >= GAMES_A_CHAPTER and self.progress.chapter < len(self._chapters)

    def extras(self) -> frozenset[str]:
        return open_extras(self._chapters, self.progress)

    def count_game(self) -> None:
        self._finished_a_game = True
        set_progress(self._dialogue.everyone(), replace(self.progress, games=self.progress.games + 1))

    def hint(self) -> None:
        if self._finished_a_game and self._is_due:
            self._dialogue.out.say(f"adventure.hint_{self.progress.chapter + 1}")

    def tell_if_due(self, then: Then) -> Step | None:
        """The chapter is saved whole once its pet is named, so one that is cut short is told again."""
        out, progress = self._dialogue.out, self.progress
        if not self._is_due:
            return then()
        number, game, out.game = progress.chapter + 1, out.game, "adventure"

        def close() -> Step | None:
            out.game = game
            self._show(None)
            return then()

        self._show({"chapter": number, "begun": False, "pets": [*progress.pets]})
        colours = [*self._dialogue.seats] or [ANY_CHILD]
        first = 2 * progress.chapter % len(colours)  # most chapters have two parts for children
        self._cast = cycle(colours[first:] + colours[:first])
        out.play("found_it")
        out.say("adventure.story_time")
        self._tell(f"opening_{number}", progress.pets)
        return partial(self._challenge, number, close)

    def _tell(self, part: str, pets: dict[str, str]) -> None:
        out = self._dialogue.out
        out.tell(*passage(out.language, self._chapters, part, pets, self._cast))

    def _show(self, shown: dict[str, object] | None) -> None:
        self._steps.on_undo(partial(setattr, self, "shown", self.shown))
        self.shown = shown and {**(self.shown or {}), **shown}

    def _challenge(self, number: int, then: Then) -> Script[Step | None]:
        chapter = self._chapters[number - 1]
        if not (yield from challenge(self._dialogue, chapter.challenge)):
            self._dialogue.out.say("adventure.helped")
        self._show({"begun": True})
        self._tell(f"middle_{number}", self.progress.pets)
        return partial(self._choose_pet, number, then) if chapter.pets else self._end(number, {}, then)

    def _choose_pet(self, number: int, then: Then) -> Script[Step | None]:
        pets = self._chapters[number - 1].pets
        which = line("adventure.which_pet", option=pets[0], option2=pets[1])
        prompt = Prompt(reminder=(which,), help=(line("adventure.help_pet"),))
        question = Question("pet", prompt, Expect(), kind="choice")
        pet = yield from choose(self._dialogue, question, pets, default=pets[0])
        self._show({"pets": [*self.progress.pets, pet]})
        return partial(self._name_pet, number, pet, then)

    def _name_pet(self, number: int, pet: str, then: Then) -> Script[Step | None]:
        names = self._chapters[number - 1].names
        which = line("adventure.which_name", **dict(zip(("pet", "pet2", "pet3"), names, strict=True)))
        chosen = line("adventure.pet_chosen", option=pet)
        question = Question(
            "pet_name",
            Prompt((chosen,), (which,), help=(line("adventure.help_name"),)),
            Expect(),
            kind="choice",
        )
        name = yield from choose(self._dialogue, question, names, default=names[0])
        return self._end(number, {pet: self._dialogue.out.name(name)}, then)

    def _end(self, number: int, pets: dict[str, str], then: Then) -> Step | None:
        dialogue = self._dialogue
        # A parent may have opened or restarted the adventure meanwhile.
        if self.progress.chapter == number - 1 and self._is_due:
            self._advance(Progress(number, 0, self.progress.pets | pets))
        dialogue.out.log("chapter", number=number)
        self._tell(f"change_{number}", self.progress.pets | pets)
        return partial(self._ready, then)

    def _advance(self, progress: Progress) -> None:
        dialogue = self._dialogue
        names = [child.profile for seat in dialogue.seats.values() for child in seat.members] or [EVERYONE]
        before = dict(zip(names, (child.adventure for child in dialogue.everyone()), strict=True))

        def restore() -> None:
            for name, child in dialogue.memory.profiles.items():
                if name in before and child.adventure == progress:
                    child.adventure = before[name]
            dialogue.save()

        self._steps.on_undo(restore)
        set_progress(dialogue.everyone(), progress)
        dialogue.save()

    def _ready(self, then: Then) -> Script[Step | None]:
        prompt = Prompt((line("adventure.ready"),))
        yield from self._dialogue.ask(Question("chapter", prompt, Expect(("lets_go",))))
        return then()
