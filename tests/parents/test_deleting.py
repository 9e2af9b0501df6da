"""Once a child is deleted, nothing in the home folder holds their name."""

import random
import shutil
from contextlib import closing, suppress

import pytest

from tests.support.family import evening, household, said, saves_of, set_to, some_turns, traces
from voice_game.api.errors import VoiceGameError
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.host.memory import Moment
from voice_game.host.messages import Closing
from voice_game.language.characters import NARRATOR
from voice_game.parents import deletion
from voice_game.parents.deletion import delete_child, delete_everything
from voice_game.settings.editing import create_if_missing, reset, reset_all
from voice_game.speaking.narrator import open_narrator

GAMES = game_options()
NAMES = ("Zoëlla", "Quillon", "Bo-Wren")  # all of one child


class Past:
    """What a family may have done before they delete their Red. Each public method is one such thing."""

    def __init__(self, home, chance):
        self._home, self._chance, self._file = home, chance, home / "settings.toml"
        self.name, self.names, self.copies = "", set(), []
        create_if_missing(GAMES)
        self.rename()

    def rename(self):
        name = self._chance.choice(NAMES)
        set_to("red.name", name)
        self.name = name
        self.names.add(name)

    def clear_the_name(self):
        reset(GAMES, self._chance.choice([("red", "name"), ("red",)]))

    def start_the_settings_afresh(self):
        reset_all(GAMES)

    def comment_the_name_out(self):
        self._file.write_bytes(self._file.read_bytes().replace(b"\nname =", b"\n# name ="))

    def write_a_note(self):
        lines = self._file.read_bytes().split(b"\n")
        note = self._chance.choice(["# {} is shy", "  # as {}'s teacher says", "# FOR {}!"]).format(self.name)
        lines[self._chance.randrange(len(lines))] += note.encode()
        self._file.write_bytes(b"\n".join(lines))

    def keep_a_backup(self):
        shutil.copy(self._file, self._home / self._chance.choice(["settings.toml.bak", "copy of it.txt"]))

    def save_it_as_latin_1(self):
        self._file.write_bytes(self._file.read_bytes().replace("ë".encode(), b"\xeb"))

    def break_a_heading(self):
        self._file.write_bytes(self._file.read_bytes().replace(b"\n[red]", b"\nred]"))

    def write_a_language_file(self):
        (self._home / "ours.toml").write_text(f'[more.host]\ngoodbye = "Bye, {self.name}!"', encoding="utf-8")
        set_to("language", "ours.toml")

    def leave_a_game_running(self):
        self.copies.append(some_turns(evening("keybit", group=self._chance.choice([None, "owls"])), 2))

    def play_with_the_last_release(self):
        folder = self._home / self._chance.choice(["", "groups/owls", "groups/cubs"])
        folder.mkdir(parents=True, exist_ok=True)
        profile = f'"red-1": {{"player": {{}}, "name": "{self.name}"}}'
        save = f'{{"version": 2, "memory": {{"profiles": {{{profile}}}, "owners": {{"red": "red-1"}}}}}}'
        file = self._chance.choice(["save.json", "save.json", "save-damaged-1.json", ".save.json.7.tmp"])
        (folder / file).write_text(save[: self._chance.choice([None, None, -9])], encoding="utf-8")

    def hear_the_last_release(self):
        (self._home / "cache" / "speech").mkdir(parents=True, exist_ok=True)
        (self._home / "cache" / "speech" / "0a0b.flac").write_text(self.name, encoding="utf-8")


@pytest.mark.parametrize("seed", range(40))
def test_no_trace_is_left_whatever_was_done_before(home, seed):
    chance = random.Random(seed)
    past = Past(home, chance)
    for deed in chance.choices([name for name in vars(Past) if name[0] != "_"], k=chance.randrange(2, 10)):
        with suppress(VoiceGameError):  # as with a file that can't be read
            getattr(past, deed)()
    deletion = delete_everything(GAMES) if seed % 4 == 0 else delete_child(GAMES, None, "red")

    offered = [one.path for one in deletion.leftovers]
    assert {path for name in past.names for path in traces(home, name)} <= {*offered}
    for path in offered:
        deletion.remove(str(path))
    for copy in past.copies:
        some_turns(copy, 2).send(Closing(copy.t))
    assert [path for name in past.names for path in traces(home, name)] == []
    assert "red" not in saves_of().peek().owners and load_settings().names() == []


def test_the_others_keep_all_that_is_theirs_and_hear_no_more_of_the_child(released_family):
    before, settings = saves_of().peek(), (released_family / "settings.toml").read_text(encoding="utf-8")
    assert delete_child(GAMES, None, "red").leftovers == []
    assert traces(released_family, "Pip") == []
    gone = settings[settings.index("# Pip is four") : settings.index("[blue]")]
    assert (released_family / "settings.toml").read_text(encoding="utf-8") == settings.replace(gone, "")
    for key, profile in saves_of().peek().profiles.items():
        assert (profile.record, profile.adventure) == (
            before.profiles[key].record,
            before.profiles[key].adventure,
        )
    assert saves_of().peek().profiles.keys() == {"blue-1", "green-1"}
    assert saves_of("owls").load().games and "red" in saves_of("owls").peek().owners
    assert "Red" not in said(evening())


@pytest.mark.parametrize("values", [{"player": "red"}, {"player": "blue", "players": "Green and Red"}])
def test_a_siblings_memory_of_the_child_goes(values):
    evening("keybit")
    with saves_of().changing() as stored:
        stored.memory.profiles["blue-1"].moment = Moment("keybit.story", values)
    delete_child(GAMES, None, "red")
    assert saves_of().peek().profiles["blue-1"].moment is None


def test_a_file_that_cannot_be_read_is_named_and_goes_only_when_the_parent_says_so(home):
    set_to("red.name", "Zoë")
    old = home / "settings-old-1.toml"
    old.write_bytes('[red]\nname = "Zoë"'.encode("latin-1"))
    deletion = delete_child(GAMES, None, "red")
    assert [(one.path, one.removable) for one in deletion.leftovers] == [(old, True)] and old.exists()
    with pytest.raises(VoiceGameError, match="already removed"):
        deletion.remove(str(home / "settings.toml"))
    deletion.remove(str(old))
    assert traces(home, "Zoë") == [] and (home / "settings.toml").exists()


def test_a_child_whose_name_was_cleared_can_still_be_deleted(home):
    set_to("pink.name", "Quillon")
    reset(GAMES, ("pink",))
    assert [child["id"] for child in household().view()["children"]] == ["pink"]
    delete_child(GAMES, None, "pink")
    assert household().view()["children"] == traces(home, "Quillon") == []


def test_a_sibling_who_now_has_the_colour_or_the_name_loses_nothing(home):
    set_to("red.name", "Ada")
    set_to("blue.name", "Max")
    reset_all(GAMES)
    set_to("red.name", "Max")
    set_to("blue.name", "Ada")
    delete_child(GAMES, None, "red")
    assert traces(home, "Max") == [] and load_settings().names() == ["Ada"]
    assert home / "settings-old-1.toml" in traces(home, "Ada")


def test_a_second_running_copy_writes_nothing_back(home):
    set_to("red.name", "Quillon")
    copy = some_turns(evening("keybit"))
    delete_everything(GAMES)
    assert some_turns(copy).over and copy.session.deleted
    assert not (home / "save.json").exists() and traces(home, "Quillon") == []


def test_a_sentence_with_a_childs_name_is_never_stored_as_sound(home):
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        narrator.keep_off_disk(["Zoë-Bean"])
        assert len(narrator.request("Hello, Zoë-Bean! Shall we play?", NARRATOR, 1.0).result())
    assert len([path for path in (home / "cache" / "speech").rglob("*") if path.is_file()]) == 1


def test_an_event_log_of_any_length_is_offered_for_removal(home, monkeypatch):
    set_to("red.name", "Zoë")
    monkeypatch.setattr(deletion, "MOST_BYTES", 100)
    (home / "log.jsonl").write_text('{"t": 0}\n' * 50 + '{"t": 1, "text": "Hello, Zo\\u00eb!"}\n')
    assert [one.path.name for one in delete_child(GAMES, None, "red").leftovers] == ["log.jsonl"]
