"""Who is a parent: whoever can do the sum at this computer, or on a phone and is then told the code."""

import math
import secrets
import threading
import time
from collections.abc import Callable

from voice_game.api.errors import VoiceGameError
from voice_game.parents.phones import Phones, digest

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty")
# Beyond the times tables, which a child of eight may know, and within a grown-up's head.
FACTORS = dict(enumerate(TEENS, start=13)) | {
    10 * tens + units: f"{word}-{NUMBER_WORDS[units]}"
    for tens, word in enumerate(TENS, start=2)
    for units in range(3, 10)
}
TIMES = (6, 7, 8, 9)
GATE_TRIES = 3  # then it rests, so that guessing gets nowhere
UNLOCKED_SECONDS = 15 * 60  # since the last change; children use this computer too
CODE_DIGITS = 6
CODE_SECONDS = 5 * 60
REPEAT_SECONDS = 10
GUESSES = 5
FIRST_WAIT_SECONDS = 60  # doubles each time that the guesses run out, until a phone pairs
LONGEST_WAIT_SECONDS = 24 * 60 * 60
_MOST_PASSES = 16
_GATE_RESTS = "Too many wrong answers. Try again in a minute."


class Refused(VoiceGameError):
    pass


def _digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"


def _same(typed: str, digits: str) -> bool:
    return secrets.compare_digest("".join(filter(str.isalnum, typed)).encode(), digits.encode())


def in_words(digits: str) -> list[str]:
    return [NUMBER_WORDS[int(digit)] for digit in digits]


class Gate:
    """A multiplication in words, to be answered in digits. Each is good for one try."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._wrong, self._resting_until = 0, -math.inf
        self._renew()

    def check(self, typed: str) -> None:
        if self._clock() < self._resting_until:
            raise Refused(_GATE_RESTS)
        wanted = self._answer
        self._renew()
        self._wrong = 0 if _same(typed, wanted) else self._wrong + 1
        if self._wrong and self._wrong % GATE_TRIES == 0:
            self._resting_until = self._clock() + FIRST_WAIT_SECONDS
            raise Refused(_GATE_RESTS)
        if self._wrong:
            raise Refused("That is not the answer. Try this one.")

    def _renew(self) -> None:
        factor, times = secrets.choice([*FACTORS]), secrets.choice(TIMES)
        self.words, self._answer = [FACTORS[factor], "times", NUMBER_WORDS[times]], str(factor * times)


class Access:
    """Safe between threads. `tell` is given each code, to say and print it."""

    def __init__(
        self, phones: Phones, tell: Callable[[str], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.phones = phones
        self.computer_gate, self.phone_gate = Gate(clock), Gate(clock)
        self.locked_phones: set[str] = set()  # paired, and behind the gate again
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

    def give_up(self, secret: str) -> None:
        with self._lock:
            self._passes.pop(digest(secret), None)

    def lock(self, phone: str | None) -> None:
        """That phone, or with None this computer."""
        with self._lock:
            self.locked_phones.add(phone) if phone else self._passes.clear()

    def unlock_phone(self, phone: str, typed: str) -> None:
        with self._lock:
            self.phone_gate.check(typed)
            self.locked_phones.discard(phone)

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
