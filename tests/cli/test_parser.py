import pytest

from voice_game.cli.parser import build_parser


@pytest.mark.parametrize(
    "command", ["play keybit", "resume", "check", "speaker", "demo dragon --out f", "hear --words red f"]
)
def test_a_shared_flag_counts_before_the_command_as_well_as_after_it(command):
    for arguments in (f"--model here {command}", f"{command} --model here"):
        assert build_parser().parse_args(arguments.split()).model == "here"
