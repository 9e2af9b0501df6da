import shlex

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.cli.parser import build_parser, parse_arguments
from voice_game.host.players_flag import parse_players
from voice_game.settings.values import Settings


@pytest.mark.parametrize(
    "command", ["play keybit", "resume", "check", "speaker", "demo dragon --out f", "hear --words red f"]
)
def test_a_shared_flag_counts_before_the_command_as_well_as_after_it(command):
    for arguments in (f"--model here {command}", f"{command} --model here"):
        assert build_parser().parse_args(arguments.split()).model == "here"


@pytest.mark.parametrize(
    "players",
    [
        '"red:little blue"',
        '"Red:small and Blue"',
        '"red : little;blue"',
        "red:little, blue",
        "red:little , and blue",
        "red: little blue",
    ],
)
@pytest.mark.parametrize(
    "command", ["play keybit --players {} --text", "play --players {} KeyBit", "play --players={} keybit"]
)
def test_players_are_read_as_people_type_them(command, players):
    args = parse_arguments(shlex.split(command.format(players)))
    assert args.game == "keybit"
    assert parse_players(args.players, Settings()) == parse_players("red:little,blue", Settings())


@pytest.mark.parametrize("players", ["red little", "red/blue", "ruby"])
def test_other_players_are_told_what_to_type(players):
    with pytest.raises(VoiceGameError, match="as in --players red:little,blue"):
        parse_players(players, Settings())
