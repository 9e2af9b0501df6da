"""The family's adventure and each child's record, as a parent reads and changes them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat

from voice_game.host.chapters import (
    ANY_CHILD,
    GAMES_A_CHAPTER,
    Chapter,
    passage,
    progress_of,
    set_progress,
    with_all_open,
)
from voice_game.host.memory import EVERYONE, Memory, Profile, Progress
from voice_game.language.model import Language
from voice_game.settings.values import Child, Settings


class Overview:
    def __init__(
        self, memory: Memory, chapters: Sequence[Chapter], language: Language, settings: Settings
    ) -> None:
        self._memory = memory
        self._chapters = chapters
        self._language = language
        self._settings = settings
        # A visitor's evening hides nothing, and no child is left out who would bring a restarted one back.
        children = [*memory.owners.values(), *(one for _, members in memory.team for one in members)]
        self._team = [memory.profiles[one] for one in children if one in memory.profiles]
        self._team = self._team or [memory.profiles.setdefault(EVERYONE, Profile())]

    @property
    def progress(self) -> Progress:
        return progress_of(self._memory, self._team)

    def open_all(self) -> None:
        names = [
            self._language.name(one.names[0], "adventure") if one.names else "" for one in self._chapters
        ]
        furthest = self.progress
        for child in self._team:
            pets = furthest.pets if child.adventure.chapter < furthest.chapter else child.adventure.pets
            child.adventure = with_all_open(self._chapters, replace(furthest, pets=pets), names)

    def restart(self) -> None:
        set_progress([*self._team, self._memory.profiles.get(EVERYONE, Profile())], Progress())

    def story(self) -> list[str]:
        """The text of each open chapter."""
        opened = self._chapters[: self.progress.chapter]
        return [self._text(number) for number in range(1, len(opened) + 1)]

    def _text(self, number: int) -> str:
        language, pets = self._language, self.progress.pets
        return " ".join(
            language.fill(language.lines[one.key][0], one.values)
            for part in ("opening", "middle", "change")
            for one in passage(language, self._chapters, f"{part}_{number}", pets, repeat(ANY_CHILD))
        )

    def next_chapter(self) -> str:
        left = GAMES_A_CHAPTER - self.progress.games
        if self.progress.chapter >= len(self._chapters):
            return ""
        return (
            f"Games to finish before the next: {left}." if left > 0 else "The next opens with the next game."
        )

    def records(self) -> dict[str, tuple[str, str]]:
        """By profile: what to call the child, and their record."""
        found = {}
        for key, profile in self._memory.profiles.items():
            if key != EVERYONE:
                colour = key.rpartition("-")[0]
                is_own = self._memory.owners.get(colour) == key
                own = self._settings.children.get(colour, Child()).name if is_own else None
                name = own or self._language.name(colour) + ("" if is_own else f" {key.rpartition('-')[2]}")
                games = [f"{game} {one.won} won of {one.played}" for game, one in profile.record.items()]
                found[key] = (name, ", ".join(games) or "no game finished yet")
        return found
