"""Play through the sound card, or by keyboard where there is none."""

from voice_game.devices.card import open_card
from voice_game.session.live_loop import LiveLoop
from voice_game.session.rig import open_rig, tell_parent
from voice_game.session.table import Table
from voice_game.session.typed import run_typed
from voice_game.settings.values import Settings


def run_live(table: Table, settings: Settings, *, model: str | None, voice: str) -> None:
    with open_card(settings.microphone, settings.loudspeaker) as card:
        problems = dict.fromkeys(card.lost.values())
        if not problems:
            phrases = table.language.all_phrases()
            with open_rig(card, settings, phrases, model=model, voice=voice, fetch=True) as rig:
                LiveLoop(table, rig).run()
            return
    for problem in problems:
        tell_parent(problem)
    tell_parent("The game goes on by keyboard: type each answer and press Enter.")
    run_typed(table)
