"""Ctrl-C and SIGTERM at the worst moment: while a library loads."""

import subprocess
import sys

import pytest

# A command that loads the library, and then waits for input that never comes.
COMMAND = """
import os, sys
from voice_game.cli import main
def run(arguments):
    import library
    os.read(0, 1)
main._run = run
sys.exit(main.main())
"""
LIBRARIES = {
    "swallows it": "try: stop()\nexcept BaseException: pass",
    "calls it a broken install": "try: stop()\nexcept BaseException: raise ImportError('reinstall me')",
    "is in generated code": "exec('stop()')",
    "is in a finaliser": "class Litter:\n    def __del__(self): stop()\nLitter()",
}


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("library", LIBRARIES)
def test_a_stop_is_clean_whatever_a_loading_library_does(tmp_path, library, name):
    stop = f"import signal\ndef stop(): signal.raise_signal(signal.{name})\n"
    (tmp_path / "library.py").write_text(stop + LIBRARIES[library])
    (tmp_path / "command.py").write_text(COMMAND)
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "command"], cwd=tmp_path, text=True, **pipes) as command:
        assert (command.wait(30), command.stderr.read()) == (130, "")
