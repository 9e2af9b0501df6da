import re

import pytest

from tests.support import room_scenarios as scenarios

pytestmark = pytest.mark.timeout(900)


def test_three_children_play_keybit_to_a_winner(room):
    game = scenarios.whole_game(room, "keybit --cards 1", skill="perfect")
    (end,) = game.of_kind("end")
    assert end["winners"] and set(end["winners"]) <= {heard["word"] for heard in game.of_kind("heard")}


def test_with_nobody_speaking_nothing_is_heard(room):
    game = scenarios.nobody_speaks(room, seconds=25)
    assert len(game.of_kind("listen")) > 1


def test_a_clapper_and_a_presser_play_with_piper_and_nothing_leaves_the_room(
    open_room, piper_models, tmp_path, monkeypatch
):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")  # the game must see to that itself
    user, trace = tmp_path / "user", tmp_path / "trace"
    user.mkdir()
    with open_room(voice="piper", VOICE_GAME_MODELS=piper_models, HOME=user, XDG_CACHE_HOME=user) as room:
        watched = scenarios.watched_by_strace(trace)
        game = scenarios.whole_game(room, "keybit --cards 1", scenarios.MIXED, skill="perfect", under=watched)
    assert game.of_kind("clap") and {press["player"] for press in game.of_kind("pressed")} == {"green"}
    assert re.search(r'\.onnx", O_RDONLY', trace.read_text()), "Piper did not speak"
    assert scenarios.network_sockets(trace) == []
    assert [path for path in user.rglob("*") if path.is_file()] == []
