"""Asks which game to play, and says what each one is."""

from collections.abc import Iterable, Sequence

from voice_game.api import Expect, Line, Prompt, Question, Script, line
from voice_game.api.players import NAMES
from voice_game.host.asking import offer
from voice_game.host.dialogue import Dialogue, Goodbye
from voice_game.host.roll_call import EAGER


def introduce_games(dialogue: Dialogue, games: Iterable[str]) -> None:
    """Those that have never been played here."""
    dialogue.out.tell(*_about(dialogue, (game for game in games if not dialogue.memory.played.get(game))))


def choose_game(dialogue: Dialogue, games: Sequence[str]) -> Script[str]:
    """Silence ends the evening, and never starts a game. A child who is talking is asked again."""
    named = dict(zip(("game", "game2", "game3"), games, strict=False))
    which = (line(f"lobby.which_of_{len(games)}", **named),) if len(games) in (2, 3) else ()
    explained = (*_about(dialogue, games), line("lobby.help_game"))
    prompt = Prompt(() if which else (line("lobby.which_game"),), which, help=explained)
    question = Question("game", prompt, Expect(unlisted=(*NAMES, *EAGER)))
    while True:
        dialogue.talked = False
        chosen = yield from offer(dialogue, question, games)
        if chosen and chosen in games:
            return chosen
        if not dialogue.talked:
            raise Goodbye
        if chosen:
            dialogue.out.say("lobby.game_first")


def _about(dialogue: Dialogue, games: Iterable[str]) -> list[Line]:
    return [line(key) for game in games if (key := f"{game}.about") in dialogue.out.language.lines]
