"""What `models/catalogue.toml` lists."""

from typing import Literal

import msgspec

from voice_game.files.paths import shipped_folder

Engine = Literal["vosk", "moonshine", "piper"]


class ModelFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    size: int
    sha256: str
    addresses: tuple[str, ...]


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    engine: Engine
    title: str
    licence: str
    files: tuple[ModelFile, ...]
    unpacked: dict[str, tuple[int, str]] = {}  # the size and SHA-256 of each file in its zip
    voice: str = ""  # what `--voice` calls it
    name: str = ""  # its table in the catalogue, and its folder


def catalogue(engine: Engine) -> list[Model]:
    """An engine's models, the default first."""
    text = (shipped_folder("models") / "catalogue.toml").read_bytes()
    models = msgspec.toml.decode(text, type=dict[str, Model])
    return [
        msgspec.structs.replace(model, name=name) for name, model in models.items() if model.engine == engine
    ]
