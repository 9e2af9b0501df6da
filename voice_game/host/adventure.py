"""The adventure: a chapter opens after every two finished games, and changes play for good."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from voice_game.api import Challenge, Expect, Prompt, Question, Script, line
from voice_game.host.asking import choose
from voice_game.host.challenges import challenge
from voice_game.host.memory import EVERYONE, Memory, Profile, Progress
from voice_game.host.steps import Step, Steps, Then

GAMES_A_CHAPTER = 2


@dataclass(frozen=True)
class Chapter:
    challenge: Challenge
    extras: tuple[str, ...] = ()
    pets: tuple[str, ...] = ()  # extras, of which the children choose one
    names: tuple[str, ...] = ()  # for that pet


def progress_of(memory: Memory, children: Sequence[Profile]) -> Progress:
    """Children who play together go on from the furthest of them. The first team inherits the house's."""
    first_team = len(memory.profiles) <= len(children) + 1
    house = [memory.profiles[EVERYONE]] if first_team and EVERYONE in memory.profiles else []
    return max((one.adventure for one in (*children, *house)), key=lambda one: (one.chapter, one.games))


def set_progress(children: Iterable[Profile], progress: Progress) -> None:
    for child in children:
        child.adventure = progress


def open_extras(chapters: Sequence[Chapter], progress: Progress) -> frozenset[str]:
    return frozenset(extra for chapter in chapters[: progress.chapter] for extra in chapter.extras).union(
        progress.pets
    )


def with_all_open(chapters: Sequence[Chapter], progress: Progress, names: Sequence[str]) -> Progress:
    """`names` has a name for each chapter's pet. The pets that were chosen stay."""
    unchosen = {
        one.pets[0]: name
        for one, name in list(zip(chapters, names, strict=True))[progress.chapter :]
        if one.pets
    }
    return Progress(len(chapters), 0, progress.pets | unchosen)


class Adventure:
    def __init__(self, steps: Steps, chapters: Sequence[Chapter]) -> None:
        self._steps = steps
        self._dialogue = steps.dialogue
        self._chapters = chapters
        self.shown: dict[str, object] | None = None  # the chapter that is being told, for the screen
        self._finished_a_game = False

    @property
    def progress(self) -> Progress:
        return progress_of(self._dialogue.memory, self._dialogue.everyone())

    def extras(self) -> frozenset[str]:
        return open_extras(self._chapters, self.progress)

    def count_game(self) -> None:
        self._finished_a_game = True
        set_progress(self._dialogue.everyone(), replace(self.progress, games=self.progress.games + 1))

    def hint(self) -> None:
        if self._finished_a_game and self._dialogue.seats and self.progress.chapter < len(self._chapters):
            self._dialogue.out.say(f"adventure.hint_{self.progress.chapter + 1}")

    def tell_if_due(self, then: Then) -> Step:
        """The chapter is saved whole once its pet is named, so one that is cut short is told again."""
        out, progress = self._dialogue.out, self.progress
        if progress.games < GAMES_A_CHAPTER or progress.chapter >= len(self._chapters):
            return then()
        number, game, out.game = progress.chapter + 1, out.game, "adventure"

        def close() -> Step:
            out.game = game
            self._show(None)
            return then()

        self._show({"chapter": number, "begun": False, "pets": [*progress.pets]})
        out.play("found_it")
        out.say(f"adventure.opening_{number}")
        return partial(self._challenge, number, close)

    def _show(self, shown: dict[str, object] | None) -> None:
        self._steps.on_undo(partial(setattr, self, "shown", self.shown))
        self.shown = shown and {**(self.shown or {}), **shown}

    def _challenge(self, number: int, then: Then) -> Script[Step]:
        chapter = self._chapters[number - 1]
        yield from challenge(self._dialogue, chapter.challenge)
        self._show({"begun": True})
        self._dialogue.out.say(f"adventure.middle_{number}")
        return partial(self._choose_pet, number, then) if chapter.pets else self._end(number, {}, then)

    def _choose_pet(self, number: int, then: Then) -> Script[Step]:
        pets = self._chapters[number - 1].pets
        which = line("adventure.which_pet", option=pets[0], option2=pets[1])
        prompt = Prompt(reminder=(which,), help=(line("adventure.help_pet"),))
        question = Question("pet", prompt, Expect(), kind="choice")
        pet = yield from choose(self._dialogue, question, pets, default=pets[0])
        self._show({"pets": [*self.progress.pets, pet]})
        return partial(self._name_pet, number, pet, then)

    def _name_pet(self, number: int, pet: str, then: Then) -> Script[Step]:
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

    def _end(self, number: int, pets: dict[str, str], then: Then) -> Step:
        dialogue = self._dialogue
        # A parent may have opened or restarted the adventure meanwhile.
        if self.progress.chapter == number - 1 and self.progress.games >= GAMES_A_CHAPTER:
            self._advance(Progress(number, 0, self.progress.pets | pets))
        dialogue.out.log("chapter", number=number)
        dialogue.out.say(f"adventure.change_{number}", pet=next(iter(pets.values()), ""))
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

    def _ready(self, then: Then) -> Script[Step]:
        prompt = Prompt((line("adventure.ready"),))
        yield from self._dialogue.ask(Question("chapter", prompt, Expect(("lets_go",))))
        return then()
