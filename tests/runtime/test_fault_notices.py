import pytest

from voice_game.runtime.fault_notices import Troubles


def told(present, seconds=2000):
    troubles, lines = Troubles(), []
    for t in range(seconds):
        troubles.note(t, present(t))
        if line := troubles.take_line():
            lines.append((t, line))
    return lines


@pytest.mark.parametrize(
    ("lost", "times"),
    [
        (lambda t: t >= 10, [13]),
        (lambda t: t % 20 < 2, []),
        (lambda t: t % 120 < 30, [3]),
        (lambda t: t < 60 or t >= 1000, [3, 1003]),
    ],
    ids=["for good", "for moments", "a loose plug", "again much later"],
)
def test_a_trouble_is_told_once_if_it_lasts(lost, times):
    assert told(lambda t: {"microphone": "lost"} if lost(t) else {}) == [(t, "lost") for t in times]


def test_one_line_does_for_several_mistakes_and_a_new_one_is_told():
    def present(t):
        return {"a": "mistake", "b": "mistake", "microphone": "lost"} | ({"c": "mistake"} if t >= 50 else {})

    assert told(present) == [(3, "mistake"), (4, "lost"), (53, "mistake")]
