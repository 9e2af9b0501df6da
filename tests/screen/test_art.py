from xml.etree import ElementTree

from voice_game.games.keybit import board, rules
from voice_game.language import load_language
from voice_game.players import GHOST
from voice_game.screen.site import STATIC

IDS = [
    element.get("id")
    for sheet in STATIC.glob("art/*.svg")
    for element in ElementTree.parse(sheet).iter()
    if element.get("id")
]


def test_no_two_drawings_share_a_name():
    assert len(IDS) == len(set(IDS))


def test_all_that_a_child_can_say_has_a_picture_of_its_own():
    kinds = ("button", "player", "place", "room")
    unpictured = [
        word for word in load_language().words if not any(f"{kind}-{word}" in IDS for kind in kinds)
    ]
    assert unpictured == ["lets_play"]  # it wakes the speaker, and answers no question


def test_every_key_and_elixir_is_drawn():
    wanted = {f"animal-{key}" for key in board.KEYS} | {f"bottle-{flavour}" for flavour in rules.FLAVOURS}
    assert wanted | {f"player-{GHOST}"} <= set(IDS)
