from contextlib import closing

from tests.support.narration import HARSH_ROOM, narrate_to_nobody
from voice_game.devices.simulated import SimulatedRoom
from voice_game.hearing.recognisers import load_recogniser
from voice_game.session.demo import simulated_rig
from voice_game.settings.values import Settings
from voice_game.voice.narrator import open_narrator


def test_narration_fed_back_through_a_harsh_room_makes_no_move(vosk_model):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        room = SimulatedRoom(HARSH_ROOM)
        rig = simulated_rig(room, load_recogniser(vosk_model), narrator, Settings(volume=100))
        counts = narrate_to_nobody(rig, seconds=180)
    assert counts.pop("listens") > 30
    assert not any(counts.values()), counts
