from tests.support.evening import Played
from voice_game.games.dragon import rules
from voice_game.host import messages as m
from voice_game.settings.values import Child, Settings


def sounds(game):
    return [request.sound for request in game.requests if isinstance(request, m.Play)]


def test_a_roar_is_played_back_and_only_a_roarer_starts():
    game = Played("dragon")
    game.keep_silent()
    game.signal("/roar")
    assert game.requests.count(m.PlayRoar()) == 1
    assert game.last("starter")["player"] == "blue"


def test_a_knock_a_colour_or_lets_go_turns_a_tile_over():
    for phrase in ("knock knock", "red", "let's go"):
        game = Played("dragon", "red")
        game.say("roar")
        game.say(phrase)
        assert len(game.all("tile")) == 1


def test_the_dragon_sounds_nearer_each_time():
    game = next(
        g
        for seed in range(50)
        if not (g := Played("dragon", seed=seed, level="hard").bots_play()).last("end")["winners"]
    )
    steps = [sound for sound in sounds(game) if sound.startswith("dragon_step")]
    assert steps == [f"dragon_step_{event['steps']}" for event in game.all("dragon")]
    assert steps[-1] == "dragon_step_7"


def test_the_two_choices_lay_the_tile_differently():
    laid = []
    for index in (0, 1):
        game = Played("dragon")
        game.bots_play(until=lambda game=game: game.topic == "place")
        game.say(game.last("listen")["words"][index])
        laid.append([game.last("laid")[part] for part in ("row", "column", "edges")])
    assert laid[0] != laid[1]


def test_sweetie_lures_the_dragon_back_and_the_host_uses_it_at_the_last_step():
    by_child = by_host = 0
    for seed in range(25):
        game = Played("dragon", seed=seed)
        game.bots_play(until=lambda game=game: rules.holds_sweet(game.state) and rules.dragon(game.state) > 0)
        if game.over:
            continue
        steps = rules.dragon(game.state)
        assert steps < 6
        if seed % 2:
            game.say("sweetie")
            assert rules.dragon(game.state) == steps - 1
            by_child += 1
        elif game.bots_play().all("lured"):
            assert game.last("lured")["steps"] == 5
            by_host += 1
    assert by_child and by_host


def test_one_frightened_child_makes_the_dragon_gentle():
    game = Played(
        "dragon", settings=Settings(children={"blue": Child(games={("dragon", "gentle_dragon"): True})})
    ).bots_play()
    assert "dragon_snore" in sounds(game)
    assert not [sound for sound in sounds(game) if sound == "dragon" or sound.startswith("dragon_step")]
    assert m.PlayRoar() not in game.requests


def test_a_touch_lays_the_tile_in_any_legal_way():
    game = Played("dragon")
    game.bots_play(until=lambda: game.topic == "knock" and game.state.pile[0] != "dragon")
    game.send(m.Touched(game.t, "knock_and_lay", game.host.view()["question"]["id"]))
    view = game.host.view()
    assert len(view["board"]["placements"]) == len(rules.legal_placements(game.state)) > 1
    spot = view["board"]["placements"][-1]
    game.send(m.Touched(game.t, spot["id"], view["question"]["id"]))
    assert game.last("laid")["edges"] == spot["edges"]
