"""The flags that several commands share, and the session that they set up."""

import argparse
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voice_game.api.errors import VoiceGameError
from voice_game.cli.game_flags import flag, game_plan
from voice_game.cli.game_settings import game_options, group_name
from voice_game.host.evening import Evening
from voice_game.host.machine import Host
from voice_game.host.memory import SavedGame, Snapshot
from voice_game.host.plan import Plan
from voice_game.language import Language
from voice_game.runtime.installed_games import chapters, game_folders, installed_games, load_language
from voice_game.runtime.session import Screen, Session
from voice_game.settings.values import Settings
from voice_game.storage.event_log import EventLog
from voice_game.storage.saves import Saves, save_folder

if TYPE_CHECKING:
    from voice_game.parents.server import ParentsPage
    from voice_game.storage.recorded_answers import AnswerFolder

DEFAULT_PORT = 8765

_SESSION_FLAGS: dict[str, dict[str, Any]] = {
    "text": {"action": "store_true", "help": "no sound: print the lines, and read typed answers"},
    "events": {"metavar": "FILE", "help": "write the event log as JSON Lines; - is standard output"},
    "screen": {"action": "store_true", "help": "serve the table screen on this computer"},
    "port": {"type": int, "metavar": "N", "help": f"the screen's port (default {DEFAULT_PORT})"},
    "share_screen": {"action": "store_true", "help": "let a tablet at home open the screen, by a QR code"},
    "model": {"metavar": "DIR", "help": "the Vosk model folder"},
    "voice": {"metavar": "NAME", "help": "one of `voice-game voices`"},
    "language": {"metavar": "FILE", "help": "a family's own lines, laid over the English ones"},
    "group": {"metavar": "NAME", "help": "keep these children, their games and adventure apart from others"},
    "record_answers": {"metavar": "DIR", "help": "keep the sound of each answer in this folder"},
    "seed": {"type": int, "metavar": "N", "help": "the same number deals the same game"},
}
SESSION_DEFAULTS = dict.fromkeys(_SESSION_FLAGS)


def add_session_arguments(parser: argparse.ArgumentParser, *only: str) -> None:
    for name in only or _SESSION_FLAGS:
        # With no default of its own, a flag works before the command's name as well as after it.
        default = parser.get_default(name) if parser.prog == "voice-game" else argparse.SUPPRESS
        parser.add_argument(flag(name), default=default, **_SESSION_FLAGS[name])


def chosen_language(args: argparse.Namespace, settings: Settings) -> Language:
    path = args.language or settings.language
    language = load_language(Path(path).expanduser() if path else None)
    return replace(language, unchecked=language.unchecked - {getattr(args, "game", "")})


def chosen_seed(args: argparse.Namespace) -> int:
    if args.seed is not None and abs(args.seed) >= 2**63:
        raise VoiceGameError("--seed is too big to save. Use a number of at most 18 digits.")
    return secrets.randbits(32) if args.seed is None else int(args.seed)


def chosen_answer_folder(args: argparse.Namespace) -> "AnswerFolder | None":
    if args.record_answers is None:
        return None
    if args.text:
        raise VoiceGameError("--record-answers keeps sound, and --text has none. Leave one of them out.")
    if not args.record_answers.strip():
        raise VoiceGameError("--record-answers needs a folder, such as: --record-answers ~/answers")
    from voice_game.storage.recorded_answers import AnswerFolder

    return AnswerFolder(Path(os.path.expanduser(args.record_answers)).absolute())  # noqa: PTH111 (never raises)


def open_saves(group: str | None) -> tuple[Saves, Snapshot]:
    saves = Saves(save_folder(group_name(group)), installed_games())
    kept = saves.load()
    for skipped in saves.skipped:
        print(skipped, file=sys.stderr)
    if saves.problem:
        print(saves.problem, file=sys.stderr)
    return saves, kept


def _saved_game(kept: Snapshot, number: int | None) -> SavedGame:
    games = [saved for saved in reversed(kept.games) if number is not None or not saved.replaced]
    if not games:
        cure = "`voice-game saves` lists the replaced ones" if kept.games else "Run `voice-game` to start one"
        raise VoiceGameError(f"there is no saved game to go on with. {cure}.")
    if number is not None and not 1 <= number <= len(games):
        raise VoiceGameError(f"there is no saved game {number}. `voice-game saves` lists them.")
    return games[(number or 1) - 1]


def _tell_of_replacing(event: dict[str, Any]) -> None:
    if event["event"] == "replaced":
        print("The unfinished game is kept. To have it back, see: voice-game saves", file=sys.stderr)


@contextmanager
def open_log(args: argparse.Namespace) -> Iterator[EventLog]:
    with closing(EventLog(args.events)) as log:
        yield log


def parents_page(args: argparse.Namespace, *, speaker: bool) -> "ParentsPage":
    """Not yet started."""
    from voice_game.parents.server import ParentsPage
    from voice_game.parents.settings_watcher import Flags, SettingsWatch

    watch = SettingsWatch(game_options(), Flags(args.voice, args.language, group_name(args.group)))
    return ParentsPage(watch, speaker=speaker)


@contextmanager
def open_screen(
    args: argparse.Namespace, log: EventLog, page: "ParentsPage | None" = None
) -> Iterator[Screen | None]:
    if not (args.screen or args.share_screen):
        if args.port is not None:
            raise VoiceGameError("--port is for the table screen. Add --screen, or leave it out.")
        yield None
        return
    from voice_game.runtime.audio_io import tell_parent
    from voice_game.screen.server import TableScreen

    port = DEFAULT_PORT if args.port is None else args.port
    shared, unattended = bool(args.share_screen), args.command == "speaker"
    with closing(TableScreen(port, shared, games=game_folders(), await_network=unattended)) as screen:
        screen.moved = tell_parent
        if page:
            page.table_is_shared = shared
        print(screen.start(page.join_table if page else None), file=sys.stderr, flush=True)
        log.log(0.0, "screen", url=screen.url)
        yield screen


@contextmanager
def open_session(
    args: argparse.Namespace,
    settings: Settings,
    *,
    game: bool = False,
    resume: bool = False,
    saving: bool = True,
    time_limit: float | None = None,
    log: EventLog | None = None,
    screen: Screen | None = None,
    transcript: bool = True,
    recording: bool = False,
    page: "ParentsPage | None" = None,
) -> Iterator[Session]:
    """The lobby, unless `game` or `resume` is set. A `log` that is passed in brings its `screen` with it."""
    plan = game_plan(args, settings, chosen_seed(args)) if game else Plan(chosen_seed(args))
    language = page.remote.language if page and log else chosen_language(args, settings)
    saves, kept = open_saves(args.group) if saving else (None, Snapshot())
    if resume:
        plan = replace(plan, resume=_saved_game(kept, args.number))
    plan = replace(
        plan,
        time_limit=time_limit,
        family=saving,
        chapters=chapters() if saving else (),
        save_set_aside=bool(saves and saves.problem),
    )
    plan = replace(plan, recording=recording)
    with ExitStack() as stack:
        if log is None:
            log = stack.enter_context(open_log(args))
            screen = stack.enter_context(open_screen(args, log, page))
        printed = sys.stdout if transcript and not log.takes_stdout else None
        host = Host(Evening(plan, installed_games(), language, settings, kept))
        session = Session(host, language, saves=saves, screen=screen, transcript=printed)
        session.watchers += [log.write, _tell_of_replacing]
        yield session
