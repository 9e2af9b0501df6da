"""No child is taken for another."""

import json

from tests.support.family import evening, household, said, saves_of, set_to, some_turns, traces
from voice_game.api.players import Player
from voice_game.cli.game_settings import game_options
from voice_game.settings.editing import reset


def red_of(played):
    return played.host.snapshot().games[-1].seats[0].player


def test_the_released_family_opens_whole(released_family):
    old = json.loads((released_family / "save.json").read_bytes())
    saves = saves_of()
    assert saves.store(saves.load()) and not saves.skipped and not saves.problem
    new = json.loads(saves.file.read_bytes())
    assert (new["version"], len(new["games"])) == (3, 2)
    for key, was in old["memory"].pop("profiles").items():
        now = new["memory"]["profiles"][key]
        assert Player(**now["player"]) == Player(**was["player"])
        assert all(now[part] == was[part] for part in was.keys() - {"name", "player"})
    assert old["memory"].items() <= new["memory"].items()
    view = household().view()
    assert [child["record"].get("keybit") for child in view["children"]] == [
        {"won": 3, "played": 4},
        {"won": 4, "played": 4},
        None,
    ]
    assert len(view["adventure"]["story"]) == 4


def test_a_new_groups_red_is_not_the_familys(released_family):
    cubs = some_turns(evening("dragon", group="cubs"))
    assert red_of(cubs) == Player(profile="red-1")
    assert "Pip" not in said(cubs) + said(evening(group="cubs"))
    assert traces(released_family / "groups" / "cubs", "Pip") == []
    assert household("cubs").view()["fields"]["red"] != household().view()["fields"]["red"]
    assert "Pip" in said(evening("dragon", "red"))


def test_a_released_group_gives_back_what_it_took_from_the_familys_red(released_family):
    owls = evening("keybit", "red,yellow", group="owls", resume=True)
    assert red_of(owls) == Player("big", profile="red-1")
    assert saves_of("owls").peek().profiles["red-1"].record["dragon"].won == 1
    assert traces(released_family / "groups", "Pip") == []


def test_the_page_of_a_group_changes_that_groups_child(home):
    set_to("red.name", "Pip")
    household("owls").set("red.name", "Tom")
    evening("keybit", "red"), evening("keybit", "red", group="owls")
    assert "Tom" in said(evening(group="owls")) and "Tom" not in said(evening())


def test_team_mates_are_the_same_children_whoever_has_played_in_between():
    def children():
        seats = evening("keybit", "red:3,blue:3").host.snapshot().games[-1].seats
        return sorted(one.profile for seat in seats for one in seat.members)

    first = children()
    for others in ("green,yellow", "red,blue", "red:2,pink:2", "blue:4"):
        evening("keybit", others)
        assert children() == first
    assert len(saves_of().peek().profiles) == 6 + 2 + 2 + 1


def test_the_team_mates_of_a_released_party_are_known_again(released_family, released):
    party = released.with_name("547f6c0") / "party-mid" / "save.json"
    (released_family / "save.json").write_bytes(party.read_bytes())
    evening("keybit", "pink")
    evening("keybit", "red:3,blue:2,green:3,moon:4")
    assert len(saves_of().peek().profiles) == 12 + 1


def test_a_visitor_who_plays_alone_leaves_the_familys_adventure_in_view(released_family):
    some_turns(evening("keybit", "star"))
    assert saves_of().peek().profiles["star-1"].adventure.chapter == 0
    assert len(household().view()["adventure"]["story"]) == 4


def test_a_need_that_a_parent_takes_back_leaves_the_saved_game_too():
    set_to("red.gap", "9")
    assert red_of(evening("keybit", "red:clap")).gap == 9
    reset(game_options(), ("red", "gap"))
    resumed = red_of(evening("keybit", resume=True))
    assert (resumed.gap, resumed.answers_by) == (None, "clap")


def test_a_game_from_the_command_line_leaves_a_known_child_their_size():
    evening("keybit", "red")
    with saves_of().changing() as stored:
        stored.memory.profiles["red-1"].player = Player("little", age=4)
    assert red_of(evening("dragon", "red:big")).size == "big"
    assert saves_of().peek().profiles["red-1"].player == Player("little", age=4)


def test_oops_takes_no_child_from_another_copy():
    lobby = evening()
    for word in ("doctor", "one", "red", "five"):
        lobby.say(word)
    assert saves_of().peek().owners.keys() == {"red"}
    evening("dragon", "pink")
    lobby.say("oops")
    assert lobby.all("undone") and "pink" in saves_of().peek().owners
