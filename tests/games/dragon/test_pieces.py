"""A table that knows only the host's words keeps the printed sheets exactly right."""

import re

import pytest

from tests.games.dragon.races import resumed, until
from tests.support.evening import Played
from voice_game.games.dragon import pieces
from voice_game.games.dragon.board import KEEPERS, TRAIL
from voice_game.games.dragon.state import EXTRAS
from voice_game.host.memory import Snapshot
from voice_game.runtime.installed_games import load_language

ENGLISH = load_language()
ROWS = ("red", "yellow", "green", "blue", "orange", "purple")
SPACE = f"({'|'.join(ROWS)}) ({'|'.join(pieces.COLUMNS)})"
COMPASS = {"sun": "N", "castle": "E", "boat": "S", "rainbow": "W"}
# The ends of each printed tile, in quarter turns clockwise from its arrow.
PRINTED = {"straight": (0, 2), "bendy": (0, 1), "forked": (0, 1, 3)}


class Sheets:
    def __init__(self):
        self.clear()

    def clear(self):
        self.keepers, self.path, self.molehills = {}, {}, []
        self.cave = self.dragon = self.sweet = None
        self.keys = 0

    def hear(self, text):
        space, side = re.search(SPACE, text), re.search(r"arrow to the (\w+)", text)
        cell = space and (ROWS.index(space[1]), pieces.COLUMNS.index(space[2]))
        if "with nothing on them" in text:
            self.clear()
        elif said := re.match(r"Put the (\w+) on", text):
            self.keepers[said[1]] = cell
        elif said := re.search(r"[Pp]ut a (\w+) path", text):
            if lifted := re.match(r"Pick up the (\w+),", text):
                self.keepers.pop(lifted[1], None)
            arrow = "NESW".index(COMPASS[side[1]])
            self.path[cell] = {"NESW"[(arrow + turn) % 4] for turn in PRINTED[said[1]]}
        elif text.startswith("Take away the path"):
            del self.path[cell]
            self.keepers |= dict.fromkeys(re.findall(r"put the (\w+) back", text), cell)
        elif text.startswith("Put a molehill"):
            self.molehills.append((cell, COMPASS[side[1]]))
        elif "last molehill" in text:
            self.molehills.remove([one for one in self.molehills if one[0] == cell][-1])
        elif said := re.search(r"cave on top of the (.+)\.", text):
            self.cave = said[1]
        elif said := re.match(r"(?:Move|Put) the dragon (?:to the|in his) ([a-z ]+)", text):
            self.dragon = said[1].replace("treasure", "treasure chest")
        elif said := re.match(r"Put (one|another) key in our basket.(?: That makes (two|three))?", text):
            self.keys = {None: 1, "two": 2, "three": 3}[said[2]]
        elif text.startswith("Take one key"):
            self.keys -= 1
        elif re.match("(Put|Take) the sweetie", text):
            self.sweet = "plate" if "plate" in text else "basket" if text.startswith("Put") else None

    def follow(self, game):
        """Up to the next question that is not about pieces. Each thing is done on saying "ready"."""
        while game.topic == "pieces" and not game.all("end"):
            self.catch_up(game)
            game.say("ready")

    def catch_up(self, game):
        said = game.all("say")
        for one in said[getattr(game, "heard", 0) :]:
            self.hear(one["text"])
        game.heard = len(said)

    def assert_match(self, state):
        waiting = {KEEPERS[place]: cell for place, cell in state.places.items() if cell not in state.path}
        assert self.keepers == waiting
        assert self.path == {turn.laid.cell: set(turn.laid.edges) for turn in state.turns if turn.laid}
        assert set(self.molehills) == {(tunnel.cell, tunnel.edge) for tunnel in state.tunnels}
        stops = (ENGLISH.name(stop, "dragon") for stop in (TRAIL[state.trail], state.stop))
        assert (self.cave, self.dragon, self.keys) == (*stops, state.keys)
        assert self.sweet == ("plate" if state.sweet_used else "basket" if state.holds_sweet else None)


def one_move(game):
    state = game.state
    game.bots_play(until=lambda: game.all("end") or game.state != state)


@pytest.mark.parametrize("seed", range(12))
def test_the_sheets_match_at_every_question_also_after_oops(seed):
    level, extras = ("easy", "normal", "hard")[seed % 3], EXTRAS if seed % 2 else ()
    game = Played("dragon", seed=seed, kept=Snapshot(), pieces=True, level=level, extras=extras)
    sheets, race, moves = Sheets(), game.evening._dialogue.game, 0
    while sheets.follow(game) or not game.all("end"):
        sheets.assert_match(race.state)
        moves += 1
        if moves % 3:
            one_move(game)
        else:
            game.say("oops")
    sheets.assert_match(race.state)


@pytest.mark.parametrize("left_out", [True, False])
def test_a_saved_race_is_set_out_again_or_checked(left_out):
    game, sheets = Played("dragon", pieces=True), Sheets()
    while game.state.keys < 2:
        sheets.follow(game)
        one_move(game)
    back, sheets = resumed(game), sheets if left_out else Sheets()
    back.say("yes" if left_out else "no")
    sheets.follow(back)
    sheets.assert_match(back.state)


@pytest.mark.parametrize("signal", ["/clap", "/press red"])
def test_the_host_waits_for_hands_until_a_word_a_clap_or_a_press(signal):
    game = Played("dragon", pieces=True)
    first = re.search("Put the goose on the .*?\\.", game.said_since_last_answer())[0]
    game.mumble()
    game.keep_silent()
    assert first in game.said_since_last_answer()
    game.signal(signal)
    assert "Put the bumblebee" in game.said_since_last_answer()


@pytest.mark.parametrize("index", [0, 1])
def test_the_team_chooses_between_two_useful_spaces(index):
    game = until(lambda game: game.topic == "space", pieces=True)
    named = re.findall(SPACE, game.said_since_last_answer())[-2:][index]
    game.say(" ".join(named))
    laid = game.last("laid")
    assert (ROWS[laid["row"]], pieces.COLUMNS[laid["column"]]) == named
