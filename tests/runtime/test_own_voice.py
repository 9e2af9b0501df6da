from contextlib import closing

from tests.support.narration import HARSH_ROOM, narrate_to_nobody
from voice_game.devices.simulated import SimulatedRoom
from voice_game.listening.recognisers import load_recogniser
from voice_game.settings.values import Settings
from voice_game.speaking.narrator import open_narrator
from voice_game.tools.demo import simulated_audio


def test_narration_fed_back_through_a_harsh_room_makes_no_move(vosk_model):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        room = SimulatedRoom(HARSH_ROOM)
        audio = simulated_audio(room, load_recogniser(vosk_model), narrator, Settings(volume=100))
        counts = narrate_to_nobody(audio, seconds=180)
    assert counts.pop("listens") > 30
    assert not any(counts.values()), counts
