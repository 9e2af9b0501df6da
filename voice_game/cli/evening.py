"""One evening, for the lobby, `play` and `resume`."""

import argparse
import sys
from contextlib import AbstractContextManager, closing, suppress
from typing import TYPE_CHECKING

from voice_game.cli.common import chosen_answer_folder, chosen_language, open_session, parents_page
from voice_game.cli.game_settings import load_settings
from voice_game.runtime.session import Session
from voice_game.runtime.typed import run_typed
from voice_game.storage.event_log import EventLog

if TYPE_CHECKING:
    from voice_game.parents.server import ParentsPage
    from voice_game.storage.recorded_answers import AnswerFolder


def host_evening(args: argparse.Namespace, *, game: bool = False, resume: bool = False) -> int:
    settings = load_settings(args.group)
    answers = chosen_answer_folder(args)
    page = None
    if args.screen or args.share_screen:
        chosen_language(args, settings)  # a mistake stops the game here, where a parent can read it
        page = parents_page(args, speaker=False)
    limit = settings.play_minutes * 60.0 or None
    with (
        open_session(
            args, settings, game=game, resume=resume, time_limit=limit, recording=bool(answers), page=page
        ) as session,
        suppress(KeyboardInterrupt),
    ):
        if page:
            _play_with_page(args, session, page, answers)
            return 0
        if args.text:
            run_typed(session)
        else:
            from voice_game.runtime.live import run_live

            run_live(session, settings, model=args.model, voice=args.voice or settings.voice, answers=answers)
        if session.deleted:
            print(
                "A child or more was deleted meanwhile, so this game has stopped. Start it again.",
                file=sys.stderr,
            )
    return 0


def _play_with_page(
    args: argparse.Namespace, first: Session, page: "ParentsPage", answers: "AnswerFolder | None"
) -> None:
    from voice_game.runtime.evenings_loop import Sitting
    from voice_game.speaking.voice_choice import natural_voice

    def open_evening(limit: float | None) -> AbstractContextManager[Session]:
        page.refresh()
        return open_session(
            args,
            page.remote.choices.settings,
            time_limit=limit,
            log=EventLog(None),  # the first evening's watchers write it
            screen=first.screen,
            transcript=first.transcript is not None,
            recording=bool(answers),
            page=page,
        )

    if args.voice and not args.text:
        natural_voice(args.voice, fetch=False)  # no page can mend a wrong flag
    with closing(page), closing(Sitting(first, page.remote, open_evening)) as sitting:
        page.start()
        sitting.play_typed() if args.text else sitting.play_aloud(model=args.model, answers=answers)
