"""The host's states, and the table that decides the next one. A trigger with no row here is ignored."""

from enum import Enum


class State(Enum):
    DECIDING = "lets the script go on"
    TELLING = "tells what happened"
    ASKING = "speaks the prompt"
    LISTENING = "waits for an answer"
    HOLDING = "lets a child finish"
    UNPLUGGED = "waits for a lost device"
    LEAVING = "says goodbye"
    OVER = "has saved and quit"


class Trigger(Enum):
    QUESTION = "a question"
    SCRIPT_END = "no more questions"
    SPOKEN = "all is said"
    INTERRUPTION = "a press"
    SPEECH = "speech begins"
    NO_ANSWER = "it was no answer"
    REPLY = "a reply or a time-out"
    EARLY_REPLY = "an early reply"
    EARLY_MISS = "an early try is missed"
    EARLY_COMMAND = "stop or wait"
    NOTICE = "a notice"
    DEVICE_LOST = "device lost"
    DEVICE_BACK = "device back"
    CLOSING = "closing"


DECIDING, TELLING, ASKING, LISTENING, HOLDING, UNPLUGGED, LEAVING, OVER = State
_PLAYING = (TELLING, ASKING, LISTENING, HOLDING)

_ROWS: tuple[tuple[tuple[State, ...], Trigger, State], ...] = (
    ((DECIDING,), Trigger.QUESTION, TELLING),
    ((DECIDING,), Trigger.SCRIPT_END, LEAVING),
    ((TELLING,), Trigger.SPOKEN, ASKING),
    ((TELLING,), Trigger.INTERRUPTION, ASKING),
    ((TELLING,), Trigger.EARLY_COMMAND, DECIDING),
    ((ASKING,), Trigger.SPOKEN, LISTENING),
    ((ASKING,), Trigger.EARLY_REPLY, DECIDING),
    ((ASKING, LISTENING), Trigger.EARLY_MISS, ASKING),
    ((LISTENING,), Trigger.SPEECH, HOLDING),
    ((LISTENING,), Trigger.NOTICE, TELLING),
    ((HOLDING,), Trigger.NO_ANSWER, LISTENING),
    ((LISTENING, HOLDING), Trigger.REPLY, DECIDING),
    (_PLAYING, Trigger.DEVICE_LOST, UNPLUGGED),
    ((UNPLUGGED,), Trigger.DEVICE_BACK, TELLING),
    ((LEAVING,), Trigger.SPOKEN, OVER),
    ((LEAVING,), Trigger.INTERRUPTION, OVER),
    ((LEAVING,), Trigger.DEVICE_LOST, OVER),
    ((DECIDING, *_PLAYING, UNPLUGGED, LEAVING), Trigger.CLOSING, OVER),
)

TRANSITIONS = {(state, trigger): target for states, trigger, target in _ROWS for state in states}
