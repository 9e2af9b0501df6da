import pytest

from tests.support.room import Room


@pytest.fixture
def open_room(virtual_room, vosk_model, home):
    def opened(*, echo=True, voice="pyttsx3", **variables):
        room = Room(virtual_room, home, echo=echo, VOICE_GAME_MODEL=vosk_model, **variables)
        room.settings(f'voice = "{voice}"\n')
        return room

    return opened


@pytest.fixture
def room(open_room):
    with open_room() as opened:
        yield opened
