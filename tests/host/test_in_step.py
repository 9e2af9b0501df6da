"""With sound, the screen is shown what the line that is being said tells of."""

import pytest

from tests.support.evening import Played
from voice_game.host import messages as m


class Watched(Played):
    """Keeps each caption with the view that it was shown beside."""

    def start(self):
        self.pictured, self.view = [], None
        self.session.screen, self.session.has_sound = self, True
        super().start()

    def show(self, view):
        self.view = view

    def caption(self, text, character, after):
        self.pictured.append((text, self.view))


@pytest.mark.parametrize("name", ["keybit", "dragon", "statues"])
def test_watching_changes_no_game_and_the_winner_is_not_shown_before_the_last_move_is_told(name):
    game = Watched(name, family=True).bots_play()
    assert game.events == Played(name, family=True).bots_play().events
    ended = next(n for n, event in enumerate(game.events) if event["event"] == "end")
    said_before = sum(event["event"] == "say" for event in game.events[:ended])  # the log runs ahead
    won = [view["winners"] is not None for _, view in game.pictured]
    assert won == sorted(won) and said_before < won.index(True)
    story = {told["text"] for told in game.view["story"]}
    assert story and story <= {text for text, view in game.pictured if view["winners"] is not None}


def test_the_doctor_is_in_no_room_before_the_telling_of_his_walk_there_begins():
    game = Watched("keybit", "red").bots_play()  # the Ghost's moves come in the same breath as the child's
    rooms = [view["board"]["doctor"] for _, view in game.pictured]
    shown = [room for n, room in enumerate(rooms) if n and room != rooms[n - 1]]
    assert shown == [move["room"] for move in game.all("moved")]


def telling(name):
    """The host has begun its opening, and has not come to a question."""
    game = Played(name)
    host = game.host
    while host.view()["interrupts"] is None:
        answer = m.Touched(game.t, host.view()["question"]["answers"][0]["id"], host.number)
        requests = host.handle(answer if host.view()["listening"] else m.LineFinished(game.t))
    return game, [request for request in requests if isinstance(request, m.Say | m.Play)]


def test_a_touch_on_wait_stops_a_story_and_what_was_cut_off_is_told_after_the_break():
    game, told = telling("dragon")
    assert game.host.view()["interrupts"] == {"id": game.host.number, "commands": ["stop", "wait"]}
    assert game.host.handle(m.Touched(game.t, "help", game.host.number)) == []
    game.send(m.Touched(game.t, "wait", game.host.number, unsaid=1))
    assert game.topic == "pause"
    game.requests.clear()
    game.say("let's go")
    assert told[-1] in game.requests
