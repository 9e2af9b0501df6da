"""Shares out the three sentences that may come before a child gets to act."""

from voice_game.api import Context, Line, line

SENTENCES = 3


class Talk:
    """A report and a remark wait until it is known what else has to fit."""

    def __init__(self, host: Context) -> None:
        self._host = host
        self._said = 0
        self._report: Line | None = None
        self._remark: Line | None = None

    def say(self, key: str, /, **values: str | int) -> None:
        self.make_report()
        self._host.out.say(key, **values)
        self.count()

    def count(self) -> None:
        """A sentence that the host says."""
        self._said += 1

    def report(self, key: str, /, **values: str | int) -> None:
        """What came of the last answer. The first report stands for all that followed from it."""
        self._report = self._report or line(key, **values)

    def remark(self, key: str, /, **values: str | int) -> None:
        """Said only if there is room. A later remark takes its place, since it is the fresher news."""
        self._remark = line(key, **values)

    def is_clear(self) -> bool:
        """Nothing has been said, and a report can make way: so there is room for three sentences."""
        return not self._said

    def drop_report(self) -> Line | None:
        report, self._report = self._report, None
        return report

    def drop_remark(self) -> None:
        self._remark = None

    def room(self, to_come: int) -> int:
        return SENTENCES - self._said - bool(self._report) - to_come

    def is_new(self, lesson: str) -> bool:
        return not all(self._host.knows(lesson, colour) for colour in self._host.seats)

    def learn(self, lesson: str) -> None:
        for colour in self._host.seats:
            self._host.learn(lesson, colour)

    def teach(self, key: str, /, **values: str | int) -> None:
        self.say(key, **values)
        self.learn(key)

    def make_report(self) -> None:
        if report := self.drop_report():
            self._host.out.tell(report)
            self.count()

    def before_question(self, sentences: int) -> None:
        """Say what is waiting, as far as it leaves room for a question of this many sentences."""
        if self.room(sentences) < 0:
            self.drop_report()
        self.make_report()
        if (remark := self._remark) and self.room(sentences) > 0:
            if remark.key.startswith("dragon.joke_"):
                self._host.out.joke(remark.key)
            else:
                self._host.out.aside(remark.key, to_come=sentences, **remark.values)
        self._said, self._remark = 0, None
