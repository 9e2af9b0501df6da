"""The adventure: a chapter opens after every two finished games, and changes play for good."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from voice_game.api import Challenge, Expect, Prompt, Question, Script, line
from voice_game.host.asking import choose
from voice_game.host.challenges import challenge
from voice_game.host.dialogue import Dialogue
from voice_game.host.memory import EVERYONE, Memory, Profile, Progress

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
    def __init__(self, dialogue: Dialogue, chapters: Sequence[Chapter]) -> None:
        self._dialogue = dialogue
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

    def tell_if_due(self) -> Script[None]:
        """The chapter is saved whole once its pet is named, so one that is cut short is told again."""
        dialogue, out, progress = self._dialogue, self._dialogue.out, self.progress
        if progress.games < GAMES_A_CHAPTER or progress.chapter >= len(self._chapters):
            return
        chapter, number = self._chapters[progress.chapter], progress.chapter + 1
        game, out.game = out.game, "adventure"
        self.shown = {"chapter": number, "begun": False, "pets": [*progress.pets]}
        out.play("found_it")
        yield from challenge(dialogue, chapter.challenge, lead=(line(f"adventure.opening_{number}"),))
        self.shown["begun"] = True
        out.say(f"adventure.middle_{number}")
        pets = (yield from self._adopt(chapter)) if chapter.pets else {}
        set_progress(dialogue.everyone(), Progress(number, 0, progress.pets | pets))
        dialogue.save()
        out.log("chapter", number=number)
        out.say(f"adventure.change_{number}", pet=next(iter(pets.values()), ""))
        yield from dialogue.ask(Question("chapter", Prompt((line("adventure.ready"),)), Expect(("lets_go",))))
        out.game, self.shown = game, None

    def _adopt(self, chapter: Chapter) -> Script[dict[str, str]]:
        dialogue = self._dialogue
        which = line("adventure.which_pet", option=chapter.pets[0], option2=chapter.pets[1])
        question = Question(
            "pet", Prompt(reminder=(which,), help=(line("adventure.help_pet"),)), Expect(), kind="choice"
        )
        pet = yield from choose(dialogue, question, chapter.pets, default=chapter.pets[0])
        assert self.shown
        self.shown["pets"] = [*self.progress.pets, pet]
        which = line("adventure.which_name", **dict(zip(("pet", "pet2", "pet3"), chapter.names, strict=True)))
        prompt = Prompt(
            (line("adventure.pet_chosen", option=pet),), (which,), help=(line("adventure.help_name"),)
        )
        name = yield from choose(
            dialogue,
            Question("pet_name", prompt, Expect(), kind="choice"),
            chapter.names,
            default=chapter.names[0],
        )
        return {pet: dialogue.out.name(name)}
