"""Play through the sound card, or by keyboard where there is none."""

from voice_game.devices.sound_card import open_card
from voice_game.runtime.audio_io import open_audio, tell_parent
from voice_game.runtime.live_loop import LiveLoop
from voice_game.runtime.session import Session
from voice_game.runtime.typed import run_typed
from voice_game.settings.values import Settings


def run_live(session: Session, settings: Settings, *, model: str | None, voice: str) -> None:
    with open_card(settings.microphone, settings.loudspeaker) as card:
        problems = dict.fromkeys(card.lost.values())
        if not problems:
            phrases = session.language.all_phrases()
            with open_audio(card, settings, phrases, model=model, voice=voice, fetch=True) as audio:
                LiveLoop(session, audio).run()
            return
    for problem in problems:
        tell_parent(problem)
    tell_parent("The game goes on by keyboard: type each answer and press Enter.")
    run_typed(session)
