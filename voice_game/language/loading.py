"""Reads the host's English file and each game's."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from voice_game.language.characters import NARRATOR, Character
from voice_game.language.model import Language, Talk
from voice_game.language.overlay import parse_wording
from voice_game.language.templates import Part

_Texts = Annotated[tuple[Annotated[str, msgspec.Meta(min_length=1)], ...], msgspec.Meta(min_length=1)]


class _Gone(msgspec.Struct, forbid_unknown_fields=True):
    names: tuple[str, ...] = ()


class _File(msgspec.Struct, forbid_unknown_fields=True):
    words: dict[str, _Texts]
    lines: dict[str, dict[str, _Texts]]
    names: dict[str, str] = {}
    placeholders: dict[str, _Texts] = {}
    characters: dict[str, dict[str, object]] = {}
    successors: dict[str, dict[str, str]] = {}
    spare_placeholders: dict[str, dict[str, _Texts]] = {}
    phrases: dict[str, _Texts] = {}
    gone: _Gone = msgspec.field(default_factory=_Gone)
    things: dict[str, _Texts] = {}
    questions: dict[str, _Texts] = {}
    clues: dict[str, _Texts] = {}


class _Templates(msgspec.Struct, forbid_unknown_fields=True):
    templates: dict[Part, _Texts]
    phrases: dict[str, _Texts]


class _Talk(msgspec.Struct, forbid_unknown_fields=True):
    talk: Talk
    things: dict[str, _Texts]
    clues: dict[str, _Texts]
    lines: dict[str, dict[str, _Texts]]


def host_language() -> Language:
    folder = Path(__file__).parent
    said = msgspec.convert(
        tomllib.loads((folder / "phrases.en.toml").read_text(encoding="utf-8")), _Templates
    )
    talk = msgspec.toml.decode((folder / "talk.en.toml").read_bytes(), type=_Talk)
    empty = Language({}, {}, {}, {}, {"narrator": NARRATOR}, {}, talk=talk.talk)
    empty = _joined(empty, _File({}, talk.lines, things=talk.things, clues=talk.clues), "")
    return _joined(replace(empty, templates=said.templates, phrasings=said.phrases), _read(folder), "")


def with_game(language: Language, game: str, folder: Path) -> Language:
    """Raises ValueError if the game's file would change anything that is not the game's own."""
    file = _read(folder)
    if game in language.words or any(key.startswith(f"{game}.") for key in language.lines):
        raise ValueError(f"the name {game} is taken")
    if {*file.lines, *file.successors, *file.spare_placeholders} - {game} or game not in file.words:
        raise ValueError(f"its en.toml needs {game} under [words], and all its lines under [lines.{game}]")
    return _joined(language, file, game)


def _read(folder: Path) -> _File:
    return msgspec.convert(tomllib.loads((folder / "en.toml").read_text(encoding="utf-8-sig")), _File)


def _joined(language: Language, file: _File, game: str) -> Language:
    def own(key: str) -> str:
        """A game's name is for the lobby. All else is kept behind it, as in `keybit.dog`."""
        return f"{game}.{key}" if game and key != game else key

    characters = {
        own(name): msgspec.convert({**how, "name": name}, Character) for name, how in file.characters.items()
    }
    # Its own character of a name speaks, or else the first game's.
    speakers = {one.name: one for one in (*reversed([*language.characters.values()]), *characters.values())}
    lines = {
        f"{group}.{name}": tuple(parse_wording(f"{group}.{name}", text, speakers) for text in texts)
        for group, table in file.lines.items()
        for name, texts in table.items()
    }
    successors = {
        f"{group}.{old}": new and f"{group}.{new}"
        for group, table in file.successors.items()
        for old, new in table.items()
    }
    spare = {
        f"{group}.{name}": names
        for group, table in file.spare_placeholders.items()
        for name, names in table.items()
    }
    return replace(
        language,
        gone=language.gone.union(file.gone.names, map(own, file.gone.names)),
        spare={**language.spare, **spare},
        successors={**language.successors, **successors},
        words={**language.words, **{own(key): phrases for key, phrases in file.words.items()}},
        phrasings={**language.phrasings, **{own(key): texts for key, texts in file.phrases.items()}},
        subjects={**language.subjects, **{own(key): texts for key, texts in file.things.items()}},
        questions={**language.questions, **{own(key): texts for key, texts in file.questions.items()}},
        clues={**language.clues, **{own(key): texts for key, texts in file.clues.items()}},
        names={**language.names, **{own(key): name for key, name in file.names.items()}},
        placeholders={**language.placeholders, **{own(key): all_ for key, all_ in file.placeholders.items()}},
        characters={**language.characters, **{f"{game}.{one.name}": one for one in characters.values()}},
        lines={**language.lines, **lines},
    )
