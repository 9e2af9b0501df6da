"""All that the page shows, and all that it can change. It knows nothing of HTTP."""

import re
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from voice_game.api.errors import VoiceGameError
from voice_game.api.players import COLOURS, NAMES, Seat
from voice_game.devices.muting import mute_advice
from voice_game.files.paths import settings_file
from voice_game.host.chapters import open_extras
from voice_game.host.memory import EVERYONE, Memory, Profile
from voice_game.host.overview import Overview
from voice_game.host.profiles import with_settings
from voice_game.models.catalogue import catalogue
from voice_game.models.locate import installed_file
from voice_game.parents import deletion
from voice_game.parents.fields import fields
from voice_game.parents.printing import printable_games
from voice_game.parents.settings_watcher import SettingsWatch
from voice_game.parents.sound_check import PageCheck
from voice_game.runtime.installed_games import chapters, installed_games, load_language
from voice_game.settings import editing, known_names
from voice_game.settings.registry import Mistake, child_keys, declared, find
from voice_game.settings.value_types import Unfit
from voice_game.speaking.voice_choice import natural_voice, piper_is_installed
from voice_game.storage.saves import Saves, save_folder

_PATIENCE_SECONDS = 10.0


class Household:
    """`speaker` is true on the shelf, where quiet hours count."""

    def __init__(self, watch: SettingsWatch, *, speaker: bool) -> None:
        self.check = PageCheck(watch.remote)
        self.overruled = {  # why a setting has no effect on this game
            name: f"The game was started with --{name}, which wins."
            for name in ("voice", "language")
            if getattr(watch.flags, name)
        }
        if not speaker:
            self.overruled["quiet_hours"] = "Only the shelf speaker keeps a bedtime. It won't end this game."
        self._watch = watch
        self._remote = watch.remote
        self._group = watch.flags.group
        self._saves = Saves(save_folder(self._group), installed_games())
        self._deletion = deletion.Deletion(watch.games)
        self._speaker = speaker
        self._chapters = chapters()
        self._voices = _voices()

    def view(self) -> dict[str, Any]:
        remote, memory = self._remote, self._saves.peek()
        audio, overview = remote.audio, self._overview(memory)
        lost = dict(audio.card.lost) if audio else remote.missing
        muted = [mute_advice()] if audio and remote.doing == "playing" and audio.mute_watch.told else []
        return {
            "doing": remote.doing,
            "speaker": self._speaker,
            "sound": audio is not None,
            "problems": [*remote.mistakes(), *dict.fromkeys(lost.values()), *muted],
            "missing": bool(remote.missing) and not audio,
            "group": self._group,
            "leftovers": [
                {"path": str(one.path), "why": one.why, "removable": one.removable}
                for one in self._deletion.leftovers
            ],
            "fields": fields(self._watch.games, remote.choices.settings, self.overruled),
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
            keys = (*child_keys(self._group, keys[0]), *keys[1:]) if keys[0] in NAMES else keys
            if typed.strip():
                self._try_out(key, setting.about.kind(typed))
                editing.change(games, keys, typed)
            else:
                editing.reset(games, keys)
        except Unfit as wanted:
            raise VoiceGameError(f"It must be {wanted}.") from None
        except Mistake as mistake:
            raise VoiceGameError(str(mistake)) from None
        self._watch.refresh(changed=True)

    def start_check(self) -> None:
        memory, children = self._saves.peek(), {}
        for colour in self._colours_in_use(memory) or COLOURS:
            player = memory.profiles.get(memory.owners.get(colour, ""), Profile()).player
            children[colour] = with_settings(
                Seat(colour, (player,)), self._remote.choices.settings
            ).player.answers_by
        self.check.start(children)

    def change_adventure(self, *, restart: bool) -> None:
        with Saves(self._saves.file.parent, installed_games()).changing() as stored:
            overview = self._overview(stored.memory)
            overview.restart() if restart else overview.open_all()

    def delete_child(self, child: str) -> None:
        """`child` is a colour, or the profile of a visitor."""
        if child not in NAMES and child not in self._saves.peek().profiles:
            raise VoiceGameError("That child is already deleted.")
        self._delete(lambda: deletion.delete_child(self._watch.games, self._group, child))

    def delete_everything(self) -> None:
        self._delete(lambda: deletion.delete_everything(self._watch.games))

    def remove_leftover(self, path: str) -> None:
        self._deletion.remove(path)
        self._watch.refresh(changed=True)

    def keep_leftovers(self) -> None:
        self._deletion = deletion.Deletion(self._watch.games)

    def _delete(self, delete: Callable[[], deletion.Deletion]) -> None:
        """On the game's own thread, so that its next evening begins only when all is gone."""

        def work() -> None:
            try:
                self._deletion = delete()
            finally:
                self._watch.refresh(changed=True)

        job = self._remote.ask(work, ends_evening=True)
        wait([job], _PATIENCE_SECONDS)
        if job.cancel():
            raise VoiceGameError("The game is busy, so nothing was changed. Try again in a moment.")
        job.result()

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
        named = known_names.read()  # a child whose name was cleared can still be deleted
        return [
            colour
            for colour in NAMES
            if colour in memory.owners
            or child_keys(self._group, colour) in named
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


def _lasting(devices: list[str]) -> list[str]:
    """Without ALSA's card numbers, which may be others after a restart."""
    return [*dict.fromkeys(re.sub(r" \(hw:\d+,\d+\)$", "", name) for name in devices)]


def _voices() -> list[tuple[str, str]]:
    natural = []
    for model in catalogue("piper") if piper_is_installed() else ():
        megabytes = round(sum(file.size for file in model.files) / 1e6)
        to_fetch = "" if installed_file(model) else f" (fetches {megabytes} MB)"
        natural.append((model.voice, f"{model.title}{to_fetch}"))
    return [("auto", "The best there is"), *natural, ("pyttsx3", "The computer's plain voice")]
