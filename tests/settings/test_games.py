import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.api.options import Option
from voice_game.cli import game_settings
from voice_game.cli import settings as command
from voice_game.cli.main import main
from voice_game.settings.file import read_settings

MAZE = (
    Option("level", "how twisty", range(1, 6), 2, setting=True),
    Option("lamp", "no dark rooms", bool, setting=True),
    Option("walls", "only a flag", ("stone", "hedge")),
)
GAMES = {**game_settings.game_options(), "hedge-maze": MAZE}


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.fixture
def settings(monkeypatch, capsys):
    for module in (game_settings, command):
        monkeypatch.setattr(module, "game_options", lambda: GAMES)

    def settings(words=""):
        main(["settings", *words.split()])
        return "".join(capsys.readouterr())

    return settings


def test_two_games_keep_options_of_one_name_apart(settings):
    assert settings("hedge-maze.level") == "hedge-maze.level = 2\n"
    assert settings("hedge-maze.level 5") == "hedge-maze.level = 5\n"
    assert settings("level hard") == 'level = "hard"\n'
    assert read_settings(GAMES).options("hedge-maze", []) == {"level": 5}
    assert read_settings(GAMES).options("dragon", [])["level"] == "hard"
    settings("reset hedge-maze")
    assert read_settings(GAMES).options("hedge-maze", []) == {}
    assert settings("dragon") == 'dragon.level = "hard"\ndragon.gentle_dragon = false\n'


@pytest.mark.parametrize(
    "start", ["", "[red]\ngap = 2", "red.gap = 2", "red = { gap = 2 }", "[Red.Hedge-Maze]\nLamp = false"]
)
def test_a_childs_true_wins_when_they_play(settings, file, start):
    file.write_text(start)
    settings("hedge-maze.lamp no")
    settings("red.hedge-maze.lamp yes")
    settings("blue.hedge-maze.lamp no")
    assert read_settings(GAMES).options("hedge-maze", ["red", "blue"]) == {"lamp": True}
    assert read_settings(GAMES).options("hedge-maze", ["blue"]) == {"lamp": False}
    settings("hedge-maze.lamp yes")
    assert read_settings(GAMES).options("hedge-maze", ["blue"]) == {"lamp": True}


@pytest.mark.parametrize(
    "words, cure",
    [
        ("hedge-maze.level 6", "from 1 to 5"),
        ("hedge-maze.levl 1", "Did you mean level?"),
        ("hedge-maze.walls stone", "no setting for hedge-maze"),
        ("red.hedge-maze.level 1", "set for everyone"),
        ("dragn.level easy", "Did you mean dragon?"),
        ("red.name " + "a" * 31, "limit of 30"),
        ("microphone " + "a" * 100_000, "limit of 1,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_change_gets_a_short_cure(settings, words, cure):
    said = settings(words)
    assert cure in said
    assert len(said) < 200


def test_a_released_name_and_its_full_name_are_one_setting(settings, file):
    file.write_text('level = "normal"\n[dragon]\nlevel = "easy"\n')
    assert settings("level") == 'level = "easy"\n'
    assert settings("level hard") == 'level = "hard"\n'
    settings("reset dragon.level")
    assert settings("level") == 'level = "normal"\n'
    settings("red.dragon.gentle_dragon true")
    assert settings("red.gentle_dragon") == "red.gentle_dragon = true\n"


def test_the_settings_are_shown_in_their_released_order(settings):
    names = [line.split(" = ")[0] for line in settings().splitlines() if "hedge-maze" not in line]
    released = ["loudspeaker", "level", "gentle_dragon", "play_minutes", "quiet_hours"]
    assert [name for name in names if name in released] == released


def test_an_absent_games_settings_stop_nothing_and_are_kept(settings, file):
    theirs = "[chess]\ndepth = 3\n[stars]\ncount = 2\n[red.chess]\nhints = true\n"
    file.write_text(f'level = "easy"\n{theirs}')
    notice, line = sorted(settings("volume 50").splitlines(), key=len, reverse=True)
    assert ("chess, stars" in notice, line) == (True, "volume = 50")
    assert theirs in file.read_text()
    assert read_settings({}).absent_games == ("dragon", "chess", "stars")


@pytest.mark.parametrize("text", ["[bleu]", "[gren]\nsise = 1", "[purple]\ngap = 5", "rde.size = 'big'"])
def test_a_mistyped_colour_is_no_absent_game(file, text):
    file.write_text(text)
    with pytest.raises(VoiceGameError, match="there is no player"):
        read_settings(GAMES)


def test_a_file_that_was_saved_as_txt_is_pointed_out(settings, file):
    file.with_name("settings.toml.txt").write_text("volume = 50")
    assert "settings.toml.txt is not read" in settings("volume")
