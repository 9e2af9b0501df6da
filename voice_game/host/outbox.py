"""Gathers what a script tells between two questions. `voice_game.api.Output` says what each part does."""

from collections.abc import Iterable
from typing import Any

from voice_game import api
from voice_game.api import Cue, Line
from voice_game.host.messages import Log, Play, PlayRoar, Request, Say
from voice_game.host.wording import Wordings
from voice_game.language.model import BY_TOUCH, Language, Values, Wording

# Before a child gets to act. A sound counts as a word, and that many take under 12 seconds.
MOST_SENTENCES, MOST_WORDS = 3, 22
WORDS_IN_A_PROMPT = 5


class Outbox:
    def __init__(self, language: Language, seed: int, heard: dict[str, list[int]]) -> None:
        self.language = language
        self.seed = seed
        self.game = self.module = ""  # whose words and sounds are in use
        self.moods: tuple[str, ...] = ()
        self.by_touch = False  # there is a screen and no microphone
        self._wordings = Wordings(language, seed, heard)
        self.now = 0.0
        self.loud = False
        self.jokes_told: dict[str, int] = {}  # in this game, by line
        self.joke_places: dict[str, int] = {}  # in all games, so that the next one starts with fresh jokes
        self.untold: list[Request] = []  # what a command has just cut off
        self._requests: list[Request] = []
        self._last_told: list[Request] = []
        self._sentences = self._words = 0

    def say(self, key: str, /, **values: str | int) -> None:
        self.tell(Line(key, values))

    def whisper(self, key: str, /, **values: str | int) -> None:
        spoken = self._word(Line(key, values))
        self._requests.append(Say(spoken.text, spoken.character, secret=True))

    def aside(self, key: str, /, *, to_come: int = 1, **values: str | int) -> bool:
        line = Line(key, values)
        if fits := self._has_room(self._peek(line), to_come):
            self.tell(line)
        return fits

    def joke(self, key: str) -> bool:
        """Jokes go in order, so a saved count keeps the place."""
        key = self._variant(Line(key, {}))
        jokes = self.language.lines[key]
        place = self.joke_places.get(key, 0)
        joke = jokes[place % len(jokes)]
        if self.jokes_told.get(key, 0) >= len(jokes) or not self._has_room(joke, to_come=1):
            return False
        self.joke_places[key] = place + 1
        self.jokes_told[key] = self.jokes_told.get(key, 0) + 1
        self._requests.append(self._counted(joke, {}))
        return True

    def play(self, sound: str) -> None:
        self._words += 1
        self._requests.append(Play(sound, self.module))

    def play_roar(self) -> None:
        self._requests.append(PlayRoar())

    def fixed(self, line: Line) -> Line:
        if line.wording is not None:
            return line
        key = self._variant(line)
        return Line(key, line.values, self._wordings.take(key))

    def name(self, thing: str) -> str:
        return self.language.name(thing, self.game)

    def log(self, event: str, /, **data: Any) -> None:
        self._requests.append(Log(event, data))

    def request(self, request: Request) -> None:
        self._requests.append(request)

    def tell(self, *cues: Cue) -> None:
        self._requests.extend(self.worded(cues))

    def repeat(self) -> None:
        """Tell once more what came before the present prompt."""
        self._requests.extend(self._last_told)

    def worded(self, cues: Iterable[Cue]) -> list[Request]:
        return [self._request(cue) for cue in cues]

    def preview(self, line: Line) -> Say:
        wording = self._peek(line)
        return Say(self.language.fill(wording, line.values, self.game), wording.character)

    def take(self) -> list[Request]:
        told, self._requests = self._requests, []
        self._last_told = [request for request in told if isinstance(request, Say) and not request.secret]
        return told

    def child_may_act(self) -> None:
        self._sentences = self._words = 0

    def _request(self, cue: Cue) -> Request:
        if isinstance(cue, api.Play):
            return Play(cue.sound, self.module)
        return self._word(cue) if isinstance(cue, Line) else cue

    def _peek(self, line: Line) -> Wording:
        if line.wording is None:
            key = self._variant(line)
            return self.language.lines[key][self._wordings.peek(key)]
        return self.language.lines[line.key][line.wording]

    def _variant(self, line: Line) -> str:
        lines = self.language.lines
        key = next((moody for mood in self.moods if (moody := f"{line.key}_{mood}") in lines), line.key)
        if self.by_touch:
            key = next((own for one in (key, line.key) if (own := one + BY_TOUCH) in lines), key)
        return f"{key}_one" if line.values.get("count") == 1 and f"{key}_one" in lines else key

    def _has_room(self, wording: Wording, to_come: int) -> bool:
        words = self._words + len(wording.text.split()) + to_come * WORDS_IN_A_PROMPT
        return words <= MOST_WORDS and self._sentences + len(wording.sentences) + to_come <= MOST_SENTENCES

    def _word(self, line: Line) -> Say:
        return self._counted(self._peek(self.fixed(line)), line.values)

    def _counted(self, wording: Wording, values: Values) -> Say:
        text = self.language.fill(wording, values, self.game)
        self._sentences += len(wording.sentences)
        self._words += len(text.split())
        return Say(text, wording.character)
