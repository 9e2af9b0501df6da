"""Gathers what a script tells between two questions. `voice_game.api.Output` says what each part does."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from voice_game import api
from voice_game.api import Aside, Cue, Line
from voice_game.host.messages import Log, Play, Request, Say
from voice_game.host.wording import Wordings
from voice_game.language.model import BY_TOUCH, Language, Wording

LONG_TURN_WORDS = 50  # about 20 seconds; asides give way beyond it, and nothing else does


class Outbox:
    def __init__(self, language: Language, seed: int, heard: dict[str, list[int]]) -> None:
        self.language = language
        self.seed = seed
        self.game = self.module = ""  # whose words and sounds are in use
        self.moods: tuple[str, ...] = ()
        self.pets: Mapping[str, str] = {}  # the name that the children gave each, for the placeholder `pet`
        self.by_touch = False  # there is a screen and no microphone
        self._wordings = Wordings(language, seed, heard)
        self.now = 0.0
        self.loud = False
        self.jokes_told: dict[str, int] = {}  # in this game, by line
        self.joke_places: dict[str, int] = {}  # in all games, so that the next one starts with fresh jokes
        self.untold: list[Request] = []  # what a command has just cut off
        self.view: Callable[[], dict[str, Any] | None] = lambda: None  # for the screen, as things stand
        self._views: dict[int, dict[str, Any]] = {}  # by the place of the request that each goes with
        self._requests: list[Request | Aside] = []
        self._last_told: list[Request] = []

    def say(self, key: str, /, **values: str | int) -> None:
        self.tell(Line(key, values))

    def whisper(self, key: str, /, **values: str | int) -> None:
        spoken = self._word(Line(key, values))
        self._add(Say(spoken.text, spoken.character, secret=True))

    def aside(self, key: str, /, **values: str | int) -> None:
        self.tell(Aside(Line(key, values)))

    def joke(self, key: str) -> None:
        self.tell(Aside(Line(key, {}), once=True))

    def play(self, sound: str) -> None:
        self._requests.append(Play(sound, self.module))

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

    def tell(self, *cues: Cue | Aside) -> None:
        for cue in cues:
            self._add(cue if isinstance(cue, Aside) else self._request(cue))

    @property
    def pending(self) -> int:
        """How much has been told since the last question."""
        return len(self._requests)

    def repeat(self) -> None:
        """Tell once more what came before the present prompt."""
        self._requests.extend(self._last_told)

    def worded(self, cues: Iterable[Cue]) -> list[Request]:
        return [self._request(cue) for cue in cues]

    def preview(self, line: Line) -> Say:
        wording, values = self._peek(line), line.values
        if (pet := str(values.get("pet"))) in self.pets:
            values = {**values, "pet": self.pets[pet]}
        return Say(self.language.fill(wording, values, self.game), wording.character)

    def take(self) -> list[Request]:
        """All that was told. Only now is it known how much time is left for the asides."""
        pending, views = self._requests, self._views
        self._requests, self._views = [], {}
        spare = LONG_TURN_WORDS - sum(_words(one) for one in pending if isinstance(one, Say))
        told: list[Request] = []
        for place, one in enumerate(pending):
            # A greeting, or a line that is told again, has no view of its own and takes the next one.
            view = next((view for later, view in views.items() if later >= place), None)
            if not isinstance(one, Aside):
                told.append(replace(one, view=view) if isinstance(one, Say) else one)
            elif said := self._aside(one, spare):
                told.append(replace(said, view=view))
                spare -= _words(said)
        self._last_told = [request for request in told if isinstance(request, Say) and not request.secret]
        return told

    def _add(self, request: Request | Aside) -> None:
        if isinstance(request, Say | Aside) and (view := self.view()):
            self._views[len(self._requests)] = view
        self._requests.append(request)

    def _aside(self, aside: Aside, spare: int) -> Say | None:
        if not aside.once:
            return self._word(aside.line) if _words(self.preview(aside.line)) <= spare else None
        # Jokes go in order, so a saved count keeps the place.
        key = self._variant(aside.line)
        place, wordings = self.joke_places.get(key, 0), len(self.language.lines[key])
        joke = self.preview(Line(key, aside.line.values, place % wordings))
        if self.jokes_told.get(key, 0) >= wordings or _words(joke) > spare:
            return None
        self.joke_places[key] = place + 1
        self.jokes_told[key] = self.jokes_told.get(key, 0) + 1
        return joke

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

    def _word(self, line: Line) -> Say:
        return self.preview(self.fixed(line))


def _words(said: Say) -> int:
    return len(said.text.split())
