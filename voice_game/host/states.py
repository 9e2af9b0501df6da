"""The host's states, and the one table of its transitions. An input with no row here is ignored."""

from enum import Enum

from voice_game.host import messages as m


class State(Enum):
    TELLING = "tells what happened"
    ASKING = "speaks the prompt"
    LISTENING = "waits for an answer"
    HOLDING = "lets a child finish"
    UNPLUGGED = "waits for a lost device"
    LEAVING = "says goodbye"
    OVER = "has saved and quit"


TELLING, ASKING, LISTENING, HOLDING, UNPLUGGED, LEAVING, OVER = State

_ANSWERED = (TELLING, ASKING, LEAVING)
_PLAYING = (TELLING, ASKING, LISTENING, HOLDING)

_ROWS: tuple[tuple[tuple[State, ...], tuple[type, ...], tuple[State, ...]], ...] = (
    # In these states, these inputs lead to one of these.
    ((TELLING,), (m.LineFinished,), (ASKING,)),
    ((TELLING,), (m.Pressed,), (TELLING, ASKING)),
    ((ASKING,), (m.LineFinished,), (LISTENING,)),
    ((ASKING,), (m.Pressed, m.Touched), _ANSWERED),
    ((LISTENING,), (m.SpeechBegan,), (HOLDING,)),
    ((LISTENING,), (m.TimeUp,), _ANSWERED),
    ((LISTENING, HOLDING), (m.Heard, m.SpeechMissed, m.Clapped, m.Roared), (LISTENING, *_ANSWERED)),
    ((LISTENING,), (m.Pressed, m.Touched), (LISTENING, *_ANSWERED)),
    ((HOLDING,), (m.Pressed, m.Touched, m.TimeUp), (HOLDING, *_ANSWERED)),
    ((LISTENING,), (m.Trouble, m.RoomNoise), (LISTENING, TELLING)),
    ((TELLING,), (m.Trouble, m.RoomNoise), (TELLING,)),
    ((ASKING,), (m.Trouble, m.RoomNoise), (ASKING,)),
    ((HOLDING,), (m.Trouble, m.RoomNoise), (HOLDING,)),
    (_PLAYING, (m.DeviceLost,), (UNPLUGGED,)),
    ((UNPLUGGED,), (m.DeviceBack,), (TELLING,)),
    ((LEAVING,), (m.LineFinished, m.Pressed, m.DeviceLost), (OVER,)),
    ((*_PLAYING, UNPLUGGED, LEAVING), (m.Closing,), (OVER,)),
)

TRANSITIONS = {
    (state, kind): targets for states, kinds, targets in _ROWS for state in states for kind in kinds
}
