import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from voice_game.listening import network

FIT = Path(__file__).resolve().parents[2] / "scripts" / "fit_hearing.py"
SHIPPED = Path(network.__file__).with_name("weights")


@pytest.mark.slow
@pytest.mark.usefixtures("pocketsphinx", "moonshine_model")
def test_one_command_fits_every_network_and_a_seed_fits_the_same_again(
    children, home_sounds, vosk_model, tmp_path
):
    def fitted(*options):
        command = [sys.executable, FIT, children, home_sounds, "--model", vosk_model, "--scale", "0.008"]
        subprocess.run([*command, "--cache", tmp_path / "decodes", "--out", tmp_path, *options], check=True)
        return {file.name: tomllib.loads(file.read_text()) for file in tmp_path.glob("*.toml")}

    first = fitted()
    shipped = {file.name: tomllib.loads(file.read_text()) for file in SHIPPED.glob("*.toml")}
    assert first.keys() == shipped.keys()
    assert all(shipped[name]["features"].keys() <= first[name]["features"].keys() for name in shipped)
    assert fitted() == first
