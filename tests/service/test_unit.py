import shutil
import subprocess

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.service.unit import unit_text

AWKWARD = '/home/Zo\u00eb\'s "games"/100%h $HOME ${X} \\n ; {start}'


@pytest.fixture
def verify(tmp_path):
    """systemd's own reading of a unit."""
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs systemd-analyze")

    def verify(unit, **more):
        path = tmp_path / "voice-game.service"
        path.write_text(unit, encoding="utf-8")
        environment = {
            "HOME": str(tmp_path),
            "XDG_RUNTIME_DIR": str(tmp_path),
            "PATH": "/usr/bin:/bin",
            **more,
        }
        command = [shutil.which("systemd-analyze"), "--user", "--man=no", "verify", path]
        return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")

    return verify


def test_systemd_accepts_the_unit_and_would_notice_a_fault(verify):
    unit = unit_text([f"{AWKWARD}/python", "speaker"], {"VOICE_GAME_HOME": AWKWARD})
    done = verify(unit)
    assert (done.returncode, "voice-game.service" in done.stderr) == (0, False), done.stderr
    assert "voice-game.service" in verify(unit.replace("WatchdogSec", "WatchcatSec")).stderr


def test_systemd_reads_back_the_very_words_and_the_restart_rules(verify):
    unit = unit_text([f"{AWKWARD}/python", ";", "speaker"], {"VOICE_GAME_HOME": AWKWARD})
    dump = verify(unit, SYSTEMD_LOG_LEVEL="debug").stdout
    facts = dict(line.strip().partition(": ")[::2] for line in dump.splitlines())
    assert facts["Environment"] == f"VOICE_GAME_HOME={AWKWARD}"
    assert "Environment: VOICE_GAME_SWITCHES=1" in dump
    # The dump quotes the command for a shell, so a shell takes it apart again.
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {facts['Command Line']}"], encoding="utf-8")
    assert words.splitlines() == [
        "/bin/sh",
        "-c",
        'exec "$@"',
        "voice-game",
        f"{AWKWARD}/python",
        ";",
        "speaker",
    ]
    assert (facts["Type"], facts["Restart"], facts["WatchdogSec"]) == ("notify", "always", "1min")


def test_a_line_break_cannot_add_to_the_unit():
    with pytest.raises(VoiceGameError, match="odd character"):
        unit_text(["python", "--language=a\nUser=root"], {})
