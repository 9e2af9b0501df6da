"""The page's server, in the real command with no sound."""

import json
import re
import socket

import pytest
from yarl import URL

from tests.parents.running import HOME_ADDRESS, Client, Running, free_port, until
from voice_game.api.players import NAMES
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.parents.addresses import local_name
from voice_game.settings.registry import declared
from voice_game.speaking.text import sentences

pytestmark = pytest.mark.usefixtures("home_network")
TYPED = ("--text", "--screen", "--port=0")
GAME = ("play", "keybit", "--players=red,blue", "--seed=1")
NOTES = """# Granny's notes
volume = 70  # not louder!

[red]
name = "Ruby"

# Max is shy
[blue]
name = "Max"
"""


def listens(url):
    with socket.socket() as probe:
        return probe.connect_ex((URL(url).host, URL(url).port)) == 0


def paired(game, number=1):
    phone = Client(game.url(HOME_ADDRESS)).pass_gate()
    assert phone.enter("pair", game.code(number)).ok
    return phone


def test_only_a_paired_phone_gets_in_and_it_is_remembered_until_it_is_forgotten(settings_file):
    shared = ("--text", "--share-screen", f"--port={free_port()}")
    with Running(*shared) as game:
        computer = Client(game.url())
        phone = Client(game.url().replace("127.0.0.1", HOME_ADDRESS))
        assert "not shared" in phone.get("").text and phone.enter("gate").status_code == 403
        assert computer.do("set", "share_parents_page", "true").status_code == 403
        computer.pass_gate().set("share_parents_page", "true")
        game.url(HOME_ADDRESS)

        token = URL(until(lambda: game.logged("screen"))[0]["url"]).query["token"]
        unlocked = next(iter(computer.http.cookies)).value
        name = f"phone-{URL(phone.url).port}"
        for how in (
            {},
            {"params": {"token": token}},
            {"cookies": {name: token}},
            {"cookies": {name: unlocked}},
        ):
            assert phone.get(**how).json().keys() == {"gate", "pairing", "sound", "error"}
            assert phone.post("/do", json={"do": "delete_everything"}, **how).status_code == 403
        assert phone.pass_gate().get().status_code == 403, "the gate alone is not enough from a phone"
        assert phone.enter("pair", token).status_code == 403
        cookie = phone.enter("pair", game.code()).headers["Set-Cookie"]
        assert all(part in cookie for part in ("HttpOnly", "SameSite=Strict", "Path=/parents"))
        assert game.code() not in json.dumps(game.events)

        order = {"do": "set", "key": "volume", "value": "10"}
        foreign = {"Host": "evil.example", "Origin": "http://evil.example"}
        for client in (phone, computer):
            for headers in (foreign, {"Origin": "http://evil.example"}, {"Origin": "null"}, {"Origin": None}):
                cookies = client.http.cookies.get_dict()
                assert client.post("/do", json=order, headers=headers, cookies=cookies).status_code == 403
            assert client.get(headers=foreign, cookies=cookies).status_code == 403
        by_name = {"Host": f"{local_name()}:{URL(phone.url).port}", "Origin": None}
        assert phone.get(headers=by_name, cookies=phone.http.cookies.get_dict()).ok
        assert load_settings().volume == 80

    with Running(*shared) as game:
        game.url(HOME_ADDRESS)
        assert computer.get().status_code == 403
        computer.pass_gate().do("forget_phone", phone.state()["phone"])
        assert phone.get().status_code == 403
        computer.do("lock")
        assert computer.get().status_code == 403


def test_sharing_is_off_until_a_parent_turns_it_on_and_ends_when_they_turn_it_off():
    with Running(*TYPED) as game:
        computer = Client(game.url()).pass_gate()
        at_home = game.url().replace("127.0.0.1", HOME_ADDRESS)
        assert not listens(at_home)
        computer.set("share_parents_page", "true")
        paired(game).set("share_parents_page", "false")
        until(lambda: not listens(at_home))


def test_every_setting_can_be_changed_and_a_bad_one_changes_nothing(settings_file):
    settings_file.write_text(NOTES)
    with Running(*TYPED) as game:
        parent = Client(game.url()).pass_gate()
        fields = parent.state()["fields"]
        for owner in ("", *NAMES):
            wanted = [".".join(one.keys) for one in declared(game_options(), *filter(None, [owner]))]
            assert [field["key"] for field in fields[owner]] == wanted

        refusals = {
            ("volume", "500"): "from 10 to 100",
            ("red.age", "four"): "from 2 to 12",
            ("red.name", "R" * 31): "30 characters",
            ("red.name", 'Ruby"\n[blue]'): "one line",
            ("quiet_hours", "19:30-19:30"): "two different times",
            ("voice", "jhon"): "no voice called",
            ("language", "absent.toml"): "absent.toml",
            ("language", "~nobody-here/x"): "no language file",
            ("level", "epic"): "easy, normal or hard",
            ("format", "2"): "no setting",
            ("red", ""): "is a child",
        }
        for (key, value), cause in refusals.items():
            reply = parent.do("set", key, value)
            assert reply.status_code == 422 and cause in reply.json()["error"], key
        for body, status in (
            (b"{", 400),
            (b"\xff", 400),
            (b'{"do": "x"}', 400),
            (b"[" * 7000, 400),
            (b" " * 9000, 413),
        ):
            assert parent.post("/do", data=body).status_code == status
        assert settings_file.read_text() == NOTES

        own = {
            "name": 'Ruby "<b>" #1',
            "key": "r",
            "quiet_hours": "19:30-07:00",
            "voice": "pyttsx3",
            "language": "",
        }
        for field in fields[""] + fields["red"]:
            by_type = {
                "switch": not field["value"],
                "number": field.get("min"),
                "choice": field.get("choices", "-")[-1],
            }
            value = own.get(field["name"], by_type.get(field["type"], "USB"))
            shown = parent.set(field["key"], str(value))["fields"]
            assert {one["key"]: one["value"] for one in shown[""] + shown["red"]}[field["key"]] == value
        assert "both have the key" in parent.do("set", "blue.key", "r").json()["error"]
    assert all(
        note in settings_file.read_text() for note in ("# Granny's notes", "# not louder!", "# Max is shy")
    )


def test_a_mistake_made_by_hand_is_shown_and_the_file_is_left_alone(settings_file):
    typed = 'volume = 500\nspeed = "fast\n[red]\nname = "Ruby"\nblue]\nage = 5\n'
    with Running(*TYPED) as game:
        parent = Client(game.url()).pass_gate()
        settings_file.write_text(typed)
        problems = until(lambda: parent.state()["problems"])
        assert [re.search(r"line \d", one)[0] for one in problems] == ["line 1", "line 2", "line 5"]
        assert "line 2" in parent.do("set", "volume", "50").json()["error"]
        assert settings_file.read_text() == typed


def test_the_adventure_changes_under_a_game_and_children_are_deleted_for_good(settings_file, home):
    settings_file.write_text(NOTES)
    left_about = [
        home / name for name in ("save-damaged-1.json", "groups/owls/save.json", "settings-old-1.toml")
    ]
    spoken = home / "cache" / "speech" / "ruby.flac"
    for path in (*left_about, spoken):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Ruby")
    with Running(*GAME, *TYPED) as game:
        parent = Client(game.url()).pass_gate()
        game.type("")
        adventure = parent.do("open_adventure").json()["adventure"]
        assert len(adventure["story"]) == adventure["chapters"] > 0
        game.type("")
        assert len(parent.state()["adventure"]["story"]) == adventure["chapters"]
        assert parent.do("restart_adventure").json()["adventure"]["story"] == []
        assert "without sound" in parent.do("check").json()["error"]

        assert [child["id"] for child in parent.do("delete_child", "red").json()["children"]] == ["blue"]
        until(lambda: "Max" in game.said())
        game.type("")
        save = json.loads((home / "save.json").read_text())
        assert "red" not in json.dumps([save["memory"][part] for part in ("owners", "team", "groups")])
        assert list(save["memory"]["profiles"].keys() - {"everyone"}) == ["blue-1"] and save["games"] == []
        assert "Ruby" not in settings_file.read_text() + json.dumps(save) and not spoken.exists()
        assert "# Max is shy" in settings_file.read_text()

        parent.set("microphone", "USB")
        assert parent.do("delete_everything").json()["children"] == []
        game.type("")
    times = [event["t"] for event in game.events]
    assert times == sorted(times)
    assert not any(path.exists() for path in left_about)
    assert not [path for path in home.rglob("*") if path.is_file() and b"Max" in path.read_bytes()]
    assert (load_settings().volume, load_settings().microphone) == (80, "USB")


def test_a_name_is_only_words_to_the_voice():
    with Running(*GAME, *TYPED) as game:
        parent = Client(game.url()).pass_gate()
        parent.set("red.name", '<audio src="x"/>[[h@]]{name2}')
        parent.do("delete_child", "blue")  # so that it greets again
        greeting = until(lambda: [one["text"] for one in game.logged("say") if "{name2}" in one["text"]])[0]
    assert "audio src x h name2" in " ".join(sentences(greeting))
