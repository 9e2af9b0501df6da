"""Synthetic children shout in the race, and the real listener hears them with the game's own grammar."""

import numpy as np
import pytest

from tests.support.evening import Played
from voice_game.api.players import COLOURS
from voice_game.listening import RATE
from voice_game.listening.events import Word
from voice_game.listening.recordings import play_to_listener
from voice_game.speaking.children import child_voice


@pytest.mark.parametrize("child", range(5))
def test_lets_go_and_all_five_colours_are_heard_in_the_race(recogniser, child):
    game = Played("keybit", ",".join(COLOURS))
    ready = game.listen
    game.until_offer()
    for said, listen in (("let's go", ready), *((colour, game.listen) for colour in COLOURS)):
        sound = np.pad(child_voice(said, child), RATE // 2)
        events = play_to_listener(sound, recogniser, listen.phrases, phrasebook=listen.phrasebook)
        assert [event.word for event in events if isinstance(event, Word)] == [said]
