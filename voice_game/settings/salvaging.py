"""What still holds of a settings file that has a mistake in it."""

import re

from voice_game.errors import VoiceGameError
from voice_game.paths import settings_file
from voice_game.settings.file import check_format, interpret
from voice_game.settings.names import Games, Mistake
from voice_game.settings.values import Settings
from voice_game.tomlfile import parse_toml

MOST_CHARACTERS = 50_000  # each line costs a reading of all those before it
MOST_LINES = 300  # that are no comment
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")  # which TOML forbids even in a comment


def salvaged_text(games: Games) -> str | None:
    """The file, with a # before each bad line and before all below a bad heading. None if it is past that."""
    try:
        if not settings_file().is_file():
            return None
        with settings_file().open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError:
        return None
    lines = _CONTROL.sub("\ufffd", text).split("\n")
    meant = [place for place, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    if len(text) > MOST_CHARACTERS or len(meant) > MOST_LINES:
        return None
    good: list[str] = []
    below_bad_heading = False
    for place in meant:
        line = lines[place]
        fits = _read("\n".join([*good, line]), games) is not None
        if line.lstrip().startswith("["):
            below_bad_heading = not fits
        if fits and not below_bad_heading:
            good.append(line)
        else:
            lines[place] = f"# {line}"
    return "\n".join(lines)


def salvaged_settings(games: Games) -> Settings:
    return _read(salvaged_text(games) or "", games) or Settings()


def _read(text: str, games: Games) -> Settings | None:
    try:
        file = parse_toml(settings_file(), text)
        check_format(file)
        return interpret(file, games)
    except (VoiceGameError, Mistake):
        return None
