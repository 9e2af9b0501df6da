"""One evening, for the lobby, `play` and `resume`."""

import argparse
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from typing import TYPE_CHECKING, Any

from voice_game.cli.common import chosen_answer_folder, chosen_language, open_session, parents_page
from voice_game.cli.installed import load_settings
from voice_game.runtime.session import Session
from voice_game.runtime.typed import run_typed
from voice_game.settings.values import Settings
from voice_game.storage.event_log import EventLog

if TYPE_CHECKING:
    from voice_game.parents.server import ParentsPage

Attach = Callable[[Any], AbstractContextManager[object]]
Play = Callable[[Session, Settings, Attach], None]


def host_evening(args: argparse.Namespace, *, game: bool = False, resume: bool = False) -> int:
    settings = load_settings()
    answers = chosen_answer_folder(args)
    page = None
    if args.screen or args.share_screen:
        chosen_language(args, settings)  # a mistake stops the game here, where a parent can read it
        page = parents_page(args, speaker=False)

    def play(session: Session, settings: Settings, attach: Attach) -> None:
        if args.text:
            run_typed(session)
        else:
            from voice_game.runtime.live import run_live

            voice = args.voice or settings.voice
            run_live(session, settings, model=args.model, voice=voice, attach=attach, answers=answers)

    limit = _time_left(settings, 0.0)
    with (
        open_session(
            args, settings, game=game, resume=resume, time_limit=limit, recording=bool(answers), page=page
        ) as session,
        suppress(KeyboardInterrupt),
    ):
        if page:
            with closing(page):
                page.start()
                _play_with_page(args, session, page, play)
        else:
            play(session, settings, nullcontext)
    return 0


def _time_left(settings: Settings, played: float) -> float | None:
    return max(0.0, settings.play_minutes * 60.0 - played) if settings.play_minutes else None


def _play_with_page(args: argparse.Namespace, session: Session, page: "ParentsPage", play: Play) -> None:
    """A sound check or a deletion ends the evening. The lobby then offers the saved game."""
    remote, watchers = page.remote, session.watchers.copy()
    played = [0.0]  # the seconds of each evening

    def pass_on(event: dict[str, Any]) -> None:
        """Each evening's clock starts at 0, and the log's must not go back."""
        played[-1] = event["t"]
        times = {name: round(event[name] + sum(played[:-1]), 2) for name in ("t", "start") if name in event}
        for watcher in watchers:
            watcher(event | times)

    with ExitStack() as later:
        while True:
            session.watchers = [pass_on]
            with remote.hosting(session, lambda t: _time_left(remote.choices.settings, sum(played[:-1]) + t)):
                play(session, remote.choices.settings, remote.attach)
            if not remote.interrupted:
                return
            remote.do_jobs()
            remote.follow()
            played.append(0.0)
            settings = remote.choices.settings
            session = later.enter_context(
                open_session(
                    args,
                    settings,
                    time_limit=_time_left(settings, sum(played)),
                    log=EventLog(None),  # the first evening's watchers write it
                    screen=session.screen,
                    transcript=session.transcript is not None,
                    recording=args.record_answers is not None,
                    page=page,
                )
            )
