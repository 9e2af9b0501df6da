"""The stages of an evening, and the table that decides the next one."""

from enum import Enum


class Stage(Enum):
    START = "reads the command line, or says hello"
    OFFER_SAVED = "offers an unfinished game"
    CHOOSE_GAME = "asks which game"
    ROLL_CALL = "asks who plays"
    CHAPTER = "tells a chapter, if one is due"
    OPTIONS = "asks the game's own questions"
    NEW_GAME = "plays a new game"
    SAVED_GAME = "plays an unfinished game"
    OFFER_ANOTHER = "offers another game"
    GOODBYE = "ends the evening"


class Outcome(Enum):
    DONE = "done"
    YES = "yes"
    NO = "no"
    NO_ANSWER = "no answer"
    UNFINISHED = "a game is unfinished"
    GAME_KNOWN = "the game is known"
    TEAM_KNOWN = "the game and the team are known"
    RESUME = "back to the unfinished game"
    BORED = "the children want another game"
    LAST = "that was the last game"


_PLAYING = (Stage.NEW_GAME, Stage.SAVED_GAME)

_ROWS: tuple[tuple[tuple[Stage, ...], Outcome, Stage], ...] = (
    ((Stage.START,), Outcome.DONE, Stage.CHOOSE_GAME),
    ((Stage.START,), Outcome.TEAM_KNOWN, Stage.CHAPTER),
    ((Stage.START, Stage.CHOOSE_GAME), Outcome.UNFINISHED, Stage.OFFER_SAVED),
    ((Stage.START, Stage.OFFER_SAVED, Stage.CHOOSE_GAME), Outcome.GAME_KNOWN, Stage.ROLL_CALL),
    ((Stage.START, Stage.ROLL_CALL, Stage.NEW_GAME), Outcome.RESUME, Stage.SAVED_GAME),
    ((Stage.OFFER_SAVED,), Outcome.YES, Stage.SAVED_GAME),
    ((Stage.OFFER_SAVED,), Outcome.NO, Stage.CHOOSE_GAME),
    ((Stage.ROLL_CALL,), Outcome.DONE, Stage.CHAPTER),
    ((Stage.CHAPTER,), Outcome.DONE, Stage.OPTIONS),
    ((Stage.OPTIONS,), Outcome.DONE, Stage.NEW_GAME),
    (_PLAYING, Outcome.DONE, Stage.OFFER_ANOTHER),
    (_PLAYING, Outcome.BORED, Stage.CHOOSE_GAME),
    (_PLAYING, Outcome.LAST, Stage.GOODBYE),
    ((Stage.OFFER_ANOTHER,), Outcome.YES, Stage.CHOOSE_GAME),
    ((Stage.OFFER_ANOTHER,), Outcome.NO, Stage.GOODBYE),
    ((Stage.OFFER_SAVED, Stage.OFFER_ANOTHER), Outcome.NO_ANSWER, Stage.GOODBYE),
)

TRANSITIONS = {(stage, outcome): target for stages, outcome, target in _ROWS for stage in stages}
