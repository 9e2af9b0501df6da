"""Who is a parent: a reader at this computer, or a reader with a phone who is told the code."""

import math
import secrets
import threading
import time
from collections.abc import Callable

from voice_game.errors import VoiceGameError
from voice_game.parents.phones import Phones, digest

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
GATE_DIGITS = 4
UNLOCKED_SECONDS = 15 * 60  # since the last change; children use this computer too
CODE_DIGITS = 6
CODE_SECONDS = 5 * 60
REPEAT_SECONDS = 10
GUESSES = 5
FIRST_WAIT_SECONDS = 60  # doubles each time that the guesses run out, until a phone pairs
LONGEST_WAIT_SECONDS = 24 * 60 * 60
_MOST_PASSES = 16


class Refused(VoiceGameError):
    pass


def _digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"


def _same(typed: str, digits: str) -> bool:
    return secrets.compare_digest("".join(filter(str.isalnum, typed)).encode(), digits.encode())


def in_words(digits: str) -> list[str]:
    return [NUMBER_WORDS[int(digit)] for digit in digits]


class Gate:
    """Numbers in words, to be typed as digits. Each is good for one try."""

    def __init__(self) -> None:
        self._digits = _digits(GATE_DIGITS)

    @property
    def words(self) -> list[str]:
        return in_words(self._digits)

    def check(self, typed: str) -> None:
        wanted, self._digits = self._digits, _digits(GATE_DIGITS)
        if not _same(typed, wanted):
            raise Refused("Those are not the numbers. Try these.")


class Access:
    """Safe between threads. `tell` is given each code, to say and print it."""

    def __init__(
        self, phones: Phones, tell: Callable[[str], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.phones = phones
        self.computer_gate, self.phone_gate = Gate(), Gate()
        self._tell = tell
        self._clock = clock
        self._lock = threading.Lock()
        self._passes: dict[str, float] = {}  # by hash, when each ends
        self._code = ""
        self._expires = self._told = self._barred_until = -math.inf
        self._guesses_left = GUESSES
        self._wait = FIRST_WAIT_SECONDS

    def unlock(self, typed: str) -> str:
        """Returns a pass for this computer."""
        with self._lock:
            self.computer_gate.check(typed)
            secret = secrets.token_urlsafe(32)
            self._passes = dict([*self._passes.items()][1 - _MOST_PASSES :])
            self._passes[digest(secret)] = self._clock() + UNLOCKED_SECONDS
            return secret

    def is_unlocked(self, secret: str, *, renew: bool) -> bool:
        with self._lock:
            unlocked = self._clock() < self._passes.get(digest(secret), -math.inf)
            if unlocked and renew:
                self._passes[digest(secret)] = self._clock() + UNLOCKED_SECONDS
            return unlocked

    def lock(self) -> None:
        with self._lock:
            self._passes.clear()

    def ask_for_code(self, typed: str) -> None:
        """Behind the gate, or a child with the table's tablet would hear the code and type it."""
        with self._lock:
            self._refuse_while_barred()
            self.phone_gate.check(typed)
            if self._clock() >= self._expires:
                self._code, self._expires = _digits(CODE_DIGITS), self._clock() + CODE_SECONDS
            self._tell_code()

    def repeat_code(self) -> None:
        with self._lock:
            self._need_code()
            self._tell_code()

    def pair(self, typed: str, user_agent: str) -> str:
        """Returns the phone's secret. A new code brings no new guesses."""
        with self._lock:
            self._need_code()
            if not _same(typed, self._code):
                self._guesses_left -= 1
                if self._guesses_left:
                    raise Refused(f"Wrong code. Tries left: {self._guesses_left}.")
                self._expires, self._barred_until = -math.inf, self._clock() + self._wait
                self._guesses_left, self._wait = GUESSES, min(2 * self._wait, LONGEST_WAIT_SECONDS)
                self._refuse_while_barred()
            secret = self.phones.add(user_agent)
            self._expires = self._told = -math.inf
            self._guesses_left, self._wait = GUESSES, FIRST_WAIT_SECONDS
            return secret

    def _tell_code(self) -> None:
        if self._clock() - self._told >= REPEAT_SECONDS:
            self._told = self._clock()
            self._tell(self._code)

    def _need_code(self) -> None:
        self._refuse_while_barred()
        if self._clock() >= self._expires:
            raise Refused("That code has run out. Ask for a new one.")

    def _refuse_while_barred(self) -> None:
        if (left := self._barred_until - self._clock()) > 0:
            minutes = math.ceil(left / 60)
            wait = "a minute" if minutes == 1 else f"{minutes} minutes"
            raise Refused(f"Too many wrong codes. Wait {wait} or restart the game, then ask for a new one.")
