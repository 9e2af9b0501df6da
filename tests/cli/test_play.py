import json
import signal
import subprocess
import sys

import pytest

from tests.support.evening import run_command

PLAY = ("play", "keybit", "--players", "Red, BLUE", "--seed", "1", "--text")


def events_of(result):
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_line_is_read_for_each_listen_event_and_the_end_of_input_saves():
    typed = [
        "Lets GO!",
        "blue",
        "",
        "what a nice day it is",
        "/clap",
        "/press red",
        "um, red red",
        "\x00\u00e9",
    ]
    events = events_of(run_command(*PLAY, "--events", "-", typed="\r\n".join(typed) + "\n"))
    assert [event["event"] for event in events].count("listen") == len(typed) + 1
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)
    assert next(event for event in events if event["event"] == "heard")["word"] == "let's go"
    resumed = events_of(run_command("resume", "--text", "--events", "-"))
    assert [player["name"] for player in resumed[0]["players"]] == ["red", "blue"]


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    "arguments",
    [
        PLAY,
        ("play", "dragon", "--players", "red", "--seed", "1", "--text"),
        ("play", "statues", "--text"),
        ("play", "statues", "--earmuffs", "--text"),
    ],
)
def test_always_giving_the_first_answer_ends_the_game(arguments):
    command = [sys.executable, "-m", "voice_game", *arguments, "--events", "-"]
    kinds = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for event in map(json.loads, game.stdout):
            kinds.append(event["event"])
            if event["event"] == "listen":
                print(event["words"][0], file=game.stdin, flush=True)
    assert (game.returncode, kinds.count("end")) == (0, 1)


def test_lines_are_printed_beside_an_event_file(tmp_path):
    result = run_command("--text", "--events", str(tmp_path / "log"), typed="dragon\n")
    said = [
        event["text"]
        for event in map(json.loads, (tmp_path / "log").read_text().splitlines())
        if "text" in event
    ]
    assert result.stdout.splitlines() == said != []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_typed_game_saves_and_exits_cleanly(home, number):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "voice_game", *PLAY], text=True, **pipes) as game:
        game.stdout.readline()
        game.send_signal(number)
        assert (game.wait(), game.stderr.read()) == (0, "")
    assert json.loads((home / "save.json").read_bytes())["games"]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("play keybit --players red,purple", "purple"),
        ("play keybit --players red,RED", "twice"),
        ("play keybit --players red,blue,green,yellow,pink,star", "6 players"),
        ("play keybit --players ,", "0 players"),
        ("play keybit --players red:huge", "huge"),
        ("play keybit --players red:big:little", "both"),
        ("play keybit --players red,blue --cards 11", "1 to 10"),
        ("play keybit --players red --rules box", "2 to 5"),
        ("play dragon --players red --cards 3", "keybit"),
        ("play dragon --level silly", "easy"),
        ("play chess", "keybit"),
        ("play keybit --seed 99999999999999999999", "--seed"),
        ("play keybit --events /no/such/folder/log", "/no/such/folder"),
        ("play keybit --language nowhere.toml", "nowhere.toml"),
        ("resume", "no saved game"),
        ("simulate keybit --games 0", "at least 1"),
        ("simulate keybit --skill 200/1", "typical"),
    ],
)
def test_a_wrong_argument_gets_one_clear_line(arguments, names):
    result = run_command(*arguments.split())
    assert result.returncode != 0
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
    assert names in result.stderr


def test_resume_explains_a_damaged_save(home):
    home.mkdir()
    (home / "save.json").write_text("{")
    result = run_command("resume", "--text")
    assert result.returncode == 1
    assert "save-damaged-1.json" in result.stderr


def test_a_typed_sentence_answers_and_one_that_is_no_answer_gets_a_reply_of_its_own():
    typed = "can I have a biscuit first\num, okay, let's go please\n"
    events = [
        json.loads(line) for line in run_command(*PLAY, "--events", "-", typed=typed).stdout.splitlines()
    ]
    assert any("ask your grown-up" in event.get("text", "") for event in events)
    assert [event["word"] for event in events if event["event"] == "heard"] == ["let's go"]


def test_a_line_over_the_limit_is_refused_and_the_game_goes_on():
    done = run_command(*PLAY, "--events", "-", typed="red " * 100_000 + "\nlet's go\n")
    (refusal,) = done.stderr.splitlines()
    assert "limit of 1,000 characters" in refusal
    events = [json.loads(line) for line in done.stdout.splitlines()]
    assert [event["word"] for event in events if event["event"] == "heard"] == ["let's go"]
    assert [event["event"] for event in events].count("listen") == 3
