"""All that the page shows, and all that it can change. It knows nothing of HTTP."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from voice_game.devices.muting import mute_advice
from voice_game.errors import VoiceGameError
from voice_game.host.adventure import open_extras
from voice_game.host.memory import EVERYONE, Memory, Profile
from voice_game.host.overview import Overview
from voice_game.installed_games import chapters, installed_games, load_language
from voice_game.models.catalogue import catalogue
from voice_game.models.locate import installed_voice
from voice_game.parents import erasing
from voice_game.parents.checking import PageCheck
from voice_game.parents.choosing import SettingsWatch
from voice_game.parents.fields import fields
from voice_game.parents.printing import printable_games
from voice_game.paths import settings_file
from voice_game.players import COLOURS, NAMES
from voice_game.settings import editing
from voice_game.settings.kinds import Unfit, as_written
from voice_game.settings.names import Mistake, declared, find
from voice_game.settings.values import Child
from voice_game.speaking.choice import natural_voice, piper_is_installed
from voice_game.storage.saves import Saves

# Without these a speaker could be neither heard nor reached, so deleting everything leaves them.
_SET_UP = ("microphone", "loudspeaker", "share_parents_page", "parents_port")
_PATIENCE_SECONDS = 10.0


class Household:
    """`folder` holds the save. `speaker` is true on the shelf, where quiet hours count."""

    def __init__(self, watch: SettingsWatch, folder: Path, *, speaker: bool) -> None:
        self.check = PageCheck(watch.remote)
        self._watch = watch
        self._remote = watch.remote
        self._saves = Saves(folder, installed_games())
        self._speaker = speaker
        self._chapters = chapters()
        self._voices = _voices()

    def view(self) -> dict[str, Any]:
        remote, memory = self._remote, self._saves.peek()
        audio, overview = remote.audio, self._overview(memory)
        lost = dict(audio.card.lost) if audio else {}
        muted = [mute_advice()] if audio and remote.doing == "playing" and audio.mute_watch.told else []
        return {
            "doing": remote.doing,
            "speaker": self._speaker,
            "sound": audio is not None,
            "problems": [*remote.mistakes(), *dict.fromkeys(lost.values()), *muted],
            "mendable": self._watch.file_has_mistake,
            "fields": fields(self._watch.games, remote.choices.settings),
            "flags": [name for name, value in vars(self._watch.flags).items() if value],
            "devices": {kind: _lasting(names) for kind, names in remote.devices().items()},
            "voices": self._voices,
            "games": {game: remote.language.name(game) for game in self._watch.games},
            "printable": printable_games(),
            "children": self._children(memory),
            "adventure": {
                "story": overview.story(),
                "chapters": len(self._chapters),
                "next": overview.next_chapter(),
            },
            "check": self.check.view(),
        }

    def extras(self) -> frozenset[str]:
        """What the adventure has opened."""
        return open_extras(self._chapters, self._overview(self._saves.peek()).progress)

    def set(self, key: str, typed: str) -> None:
        """Nothing typed puts the setting back."""
        games, keys = self._watch.games, tuple(key.split("."))
        try:
            setting = find(games, keys)
            if typed.strip():
                self._try_out(key, setting.kind(typed))
            with self._editing():
                if typed.strip():
                    editing.change(games, keys, typed)
                else:
                    editing.reset(games, keys)
        except Unfit as wanted:
            raise VoiceGameError(f"It must be {wanted}.") from None
        except Mistake as mistake:
            raise VoiceGameError(str(mistake)) from None

    def mend(self) -> None:
        with self._watch.lock:
            editing.switch_off_mistakes(self._watch.games)
        self._watch.refresh()

    def start_check(self) -> None:
        self.check.start(self._colours_in_use(self._saves.peek()) or COLOURS)

    def change_adventure(self, *, restart: bool) -> None:
        def edit(memory: Memory) -> None:
            overview = self._overview(memory)
            overview.restart() if restart else overview.open_all()

        def work() -> None:
            if not self._remote.edit_evening(edit):
                self._saves.rewrite(lambda memory, _: edit(memory))

        self._on_the_games_thread(work, ends_evening=False)

    def delete_child(self, child: str) -> None:
        """`child` is a colour, or the profile of a visitor."""

        def forget(memory: Memory, games: list[Any]) -> None:
            erasing.forget_child(memory.owners.get(child, child), memory, games)

        def work() -> None:
            if child in NAMES:
                named = self._remote.choices.settings.children.get(child, Child()).name
                with self._editing():
                    editing.clear_child(self._watch.games, child)
                if named:
                    erasing.erase_speech()
            self._saves.rewrite(forget)

        if child not in NAMES and child not in self._saves.peek().profiles:
            raise VoiceGameError("That child is already deleted.")
        self._on_the_games_thread(work, ends_evening=True)

    def delete_everything(self) -> None:
        def work() -> None:
            games, settings = self._watch.games, self._remote.choices.settings
            with self._watch.lock:
                editing.reset_all(games)
                for name in _SET_UP:
                    editing.change(games, (name,), str(as_written(getattr(settings, name))))
            self._watch.refresh()
            erasing.erase_stored()

        self._on_the_games_thread(work, ends_evening=True)

    @contextmanager
    def _editing(self) -> Iterator[None]:
        with self._watch.lock:
            try:
                yield
            except VoiceGameError as error:
                if not self._watch.file_has_mistake:
                    raise
                raise VoiceGameError(
                    f"Switch off the bad lines first, at the top of this page. {error}"
                ) from None
            self._watch.refresh()

    def _try_out(self, key: str, value: object) -> None:
        """Refuses what is well formed but would not work."""
        if key == "voice" and value != "auto":
            natural_voice(str(value), fetch=True, strict=True)
            self._voices = _voices()
        elif key == "language":
            with suppress(RuntimeError):  # an unknown ~user, which the file's own check refuses
                language = load_language(settings_file().parent / Path(str(value)).expanduser())
                if (audio := self._remote.audio) and audio.listener.ready:
                    audio.listener.recogniser.result().check_words(sorted(language.all_phrases()))

    def _overview(self, memory: Memory) -> Overview:
        return Overview(memory, self._chapters, self._remote.language, self._remote.choices.settings)

    def _colours_in_use(self, memory: Memory) -> list[str]:
        settings, games = self._remote.choices.settings, self._watch.games
        return [
            colour
            for colour in NAMES
            if colour in memory.owners
            or any(one.value_in(settings) != one.default for one in declared(games, colour))
        ]

    def _children(self, memory: Memory) -> list[dict[str, Any]]:
        """Those with a colour of their own, known by that colour, and then the visitors."""
        profiles = {
            one: memory.profiles.get(memory.owners.get(one, ""), Profile())
            for one in self._colours_in_use(memory)
        }
        profiles |= {
            key: one for key, one in memory.profiles.items() if key not in (EVERYONE, *memory.owners.values())
        }
        return [
            {
                "id": key,
                "colour": key.partition("-")[0],
                "age": profile.player.age,
                "record": {
                    game: {"won": one.won, "played": one.played} for game, one in profile.record.items()
                },
            }
            for key, profile in profiles.items()
        ]

    def _on_the_games_thread(self, work: Callable[[], None], *, ends_evening: bool) -> None:
        job = self._remote.ask(work, ends_evening=ends_evening)
        wait([job], _PATIENCE_SECONDS)
        if job.cancel():
            raise VoiceGameError("The game is busy, so nothing was changed. Try again in a moment.")
        job.result()


def _lasting(devices: list[str]) -> list[str]:
    """Without ALSA's card numbers, which may be others after a restart."""
    return [*dict.fromkeys(re.sub(r" \(hw:\d+,\d+\)$", "", name) for name in devices)]


def _voices() -> list[tuple[str, str]]:
    natural = []
    for model in catalogue("piper") if piper_is_installed() else ():
        megabytes = round(sum(file.size for file in model.files) / 1e6)
        to_fetch = "" if installed_voice(model) else f" (fetches {megabytes} MB)"
        natural.append((model.voice, f"{model.title}{to_fetch}"))
    return [("auto", "The best there is"), *natural, ("pyttsx3", "The computer's plain voice")]
