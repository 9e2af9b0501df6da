"""The scripts that set up, on a pretend system whose programs only write down how they were called."""

import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
TOOLS = "cat chmod cksum cp dirname env find flock grep mkdir readlink rm sed sh tail touch"

# A file in $STATE stands for each fact about the system.
PROGRAMS = {
    "uname": 'if [ "$1" = -s ]; then echo "${SYSTEM:-Linux}"; else echo "${MACHINE:-x86_64}"; fi',
    "id": """
        case $1 in -un) echo ada ;; -nG) echo "${IN_GROUPS:-audio input}" ;; *) echo "${USER_ID:-0}" ;; esac
        """,
    "systemctl": 'exit "${SYSTEMCTL_STATUS:-0}"',
    "loginctl": """
        if [ "$1" = show-user ]; then cat "$STATE/linger"; else echo yes >"$STATE/linger"; fi
        exit "${LOGINCTL_STATUS:-0}" """,
    "usermod": 'echo "usermod $*" >>"$STATE/calls"',
    "sudo": 'echo sudo >>"$STATE/calls"; [ "$1" != -n ] || shift; exec "$@"',
    "dpkg-query": '[ -e "$STATE/deb-$4" ] && echo install ok installed',
    "apt-get": """
        echo "apt-get $*" >>"$STATE/calls"; echo noise; cat >/dev/null
        for word; do touch "$STATE/deb-$word"; done""",
    "python3": """
        case "$*" in
            *calcsize*) echo "${POINTER_BYTES:-8}" ;;
            -V) echo Python 3.14.0 ;;
            *ensurepip*) [ -e "$STATE/deb-python3-venv" ] ;;
            "-m venv"*)
                echo venv >>"$STATE/calls"
                for venv; do :; done
                rm -rf "$venv"; mkdir -p "$venv/bin"
                cp "$0" "$venv/bin/python"; cp "$STATE/game" "$venv/bin/voice-game" ;;
            *"-m pip"*)
                for last; do :; done
                echo "pip ${last##*/}" >>"$STATE/calls"; echo "${PIP_SAYS:-noise}"; cat >/dev/null
                [ "${last##*/}" != "${KILL_AT-}" ] || kill -9 $$
                [ "${last##*/}" != "${FAIL_AT-}" ] ;;
            -c*) ;;
            *) echo "python $*" >>"$STATE/calls" ;;
        esac""",
}
GAME = """printf '[%s]' "$PWD" "$@"; [ -t 0 ] || cat; exit "${GAME_STATUS:-0}" """


class System:
    def __init__(self, folder):
        self.folder = folder
        self.project = folder / "my games"
        self.state = folder / "state"
        shutil.copytree(SCRIPTS, self.project / "scripts")
        (self.project / "pyproject.toml").touch()
        self.state.mkdir()
        (folder / "bin").mkdir()
        for tool in filter(shutil.which, TOOLS.split()):
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
        programs = {folder / "bin" / name: text for name, text in PROGRAMS.items()}
        for path, text in (programs | {self.state / "game": GAME}).items():
            path.write_text(f"#!/bin/sh\n{text}\n")
            path.chmod(0o755)

    def run(self, *words, script="play", stdin=None, **facts):
        (self.state / "calls").write_text("")
        done = subprocess.run(
            [self.project / "scripts" / script, *words],
            cwd=self.folder,
            env={"PATH": str(self.folder / "bin"), "STATE": str(self.state), **facts},
            capture_output=True,
            text=True,
            **({"input": "red\n"} if stdin is None else {"stdin": stdin}),
        )
        self.calls = (self.state / "calls").read_text().splitlines()
        return done

    def answer(self, typed):
        keyboard, terminal = pty.openpty()
        try:
            os.write(keyboard, typed.encode())
            return self.run(stdin=terminal)
        finally:
            os.close(keyboard)
            os.close(terminal)


@pytest.fixture
def system(tmp_path):
    return System(tmp_path)


@pytest.fixture
def ready(system):
    assert system.run().returncode == 0
    return system


def test_a_bare_system_is_set_up_and_the_game_gets_its_arguments_folder_and_streams(system):
    done = system.run("play", "--players", "Red, BLUE", "*", GAME_STATUS="3")
    assert done.stdout == f"[{system.folder}][play][--players][Red, BLUE][*]red\n"
    assert done.returncode == 3
    assert (system.state / "deb-libportaudio2").exists()
    assert system.calls[-5:] == ["venv", "pip build.txt", "pip play.txt", "pip my games", "pip piper.txt"]
    assert "sudo" not in system.calls


def test_the_second_start_installs_nothing_and_says_nothing(ready):
    assert (ready.run().stderr, ready.calls) == ("", [])


def test_someone_who_is_not_root_goes_through_sudo(system):
    system.run(USER_ID="1000")
    assert system.calls[0] == "sudo"


def test_without_sudo_the_command_for_root_is_given(system):
    (system.folder / "bin" / "sudo").unlink()
    done = system.run(USER_ID="1000")
    assert (done.returncode, system.calls) == (1, [])
    assert "as root: apt-get install python3 python3-venv" in done.stderr


@pytest.mark.parametrize("typed, installs", [("\n", True), ("no\n", False)])
def test_a_terminal_is_asked_first_and_the_game_starts_either_way(ready, typed, installs):
    (ready.state / "deb-espeak-ng").unlink()
    done = ready.answer(typed)
    assert "missing: espeak-ng. Install them?" in done.stderr
    assert ((ready.state / "deb-espeak-ng").exists(), done.returncode) == (installs, 0)


def test_a_changed_lock_is_installed_again(ready):
    (ready.project / "scripts" / "locks" / "piper.txt").write_text("piper-tts==9\n")
    ready.run()
    assert ready.calls == ["pip piper.txt"]


def test_a_moved_folder_is_set_up_again(ready):
    ready.project = ready.project.rename(ready.folder / "elsewhere")
    assert (ready.run().returncode, ready.calls[0]) == (0, "venv")


@pytest.mark.parametrize("lock", ["play.txt", "piper.txt"])
def test_an_install_that_was_cut_off_starts_afresh(system, lock):
    assert system.run(KILL_AT=lock).stdout == ""
    assert system.run().returncode == 0
    assert (system.calls[0], system.calls[-1]) == ("venv", "pip piper.txt")


def test_a_failed_install_says_so_and_is_tried_again(system):
    done = system.run(FAIL_AT="play.txt")
    assert (done.returncode, done.stdout) == (1, "")
    assert "could not be installed" in done.stderr
    assert system.run().returncode == 0
    assert "pip play.txt" in system.calls


NO_MATCH = "ERROR: No matching distribution found for onnxruntime==1.32.0"


@pytest.mark.parametrize("lock", ["play.txt", "piper.txt"])
@pytest.mark.parametrize(
    "pip_says, cause",
    [
        (f"WARNING: Retrying after connection broken by 'NewConnectionError'\n{NO_MATCH}", "internet"),
        (f"WARNING: Retrying after connection broken by 'ProtocolError'\n{NO_MATCH}", "internet"),
        ("error: connection-failed", "internet"),
        ("Traceback (most recent call last):\nReadTimeoutError: Read timed out.", "internet"),
        (f"Connection broken by SSLError [SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_MATCH}", "computer's date"),
        ("ERROR: OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: OSError: [Errno 13] Permission denied: 'numpy'", "can't be written"),
        ("ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE.", "damaged"),
        (NO_MATCH, "no onnxruntime==1.32.0 for Python 3.14.0"),
        ("Traceback (most recent call last):\nInvalidVersion: '6.8.0-generic'", "InvalidVersion: '6.8.0-gen"),
    ],
    ids=range(10),
)
def test_a_failed_install_names_its_real_cause_with_pip_imitated(system, lock, pip_says, cause):
    told = system.run(FAIL_AT=lock, PIP_SAYS=pip_says).stderr
    assert cause in told
    assert ("internet" in told) == (cause == "internet")
    assert "Traceback" not in told
    assert pip_says in (system.project / ".venv" / "pip.log").read_text()


@pytest.mark.parametrize("facts", [{}, {"VOICE_GAME_PYTHON": "python3"}])
def test_a_32_bit_python_on_an_imitated_64_bit_kernel_is_called_32_bit(system, facts):
    (system.state / "deb-python3-venv").touch()
    done = system.run(MACHINE="aarch64", POINTER_BYTES="4", **facts)
    assert (done.returncode, "venv" in system.calls) == (1, False)
    assert "32-bit" in done.stderr


def test_the_game_plays_on_without_piper_and_tries_again_a_day_later(system):
    done = system.run(FAIL_AT="piper.txt")
    assert done.returncode == 0
    assert "without the piper extra" in done.stderr
    system.run()
    assert system.calls == []
    os.utime(system.project / ".venv" / "installed" / "no-piper", (0, 0))
    system.run()
    assert system.calls == ["pip piper.txt"]


@pytest.mark.parametrize(
    "facts, way",
    [
        ({"SYSTEM": "Darwin"}, "brew install"),
        ({"SYSTEM": "MINGW64_NT-10.0"}, r".venv\Scripts\voice-game"),
    ],
)
def test_other_systems_are_told_their_way(system, facts, way):
    (system.folder / "bin" / "apt-get").unlink()
    done = system.run(**facts)
    assert (done.returncode, done.stdout) == (1, "")
    assert way in done.stderr


def test_the_test_script_fetches_the_models_and_passes_its_arguments_to_pytest(system):
    assert system.run("-k", "dragon", script="test").returncode == 0
    assert (system.state / "deb-chromium").exists()
    assert "pip test.txt" in system.calls
    assert system.calls[-2] == "python scripts/fetch_test_models.py"
    assert system.calls[-1].startswith("python -m pytest")
    assert system.calls[-1].endswith("-k dragon")


def test_one_command_sets_the_speaker_up_and_a_second_run_needs_no_root(system):
    done = system.run("--voice", "cori", script="install-speaker", USER_ID="1000")
    assert (done.returncode, done.stdout) == (0, f"[{system.folder}][speaker][setup][--voice][cori]red\n")
    assert all((system.state / fact).exists() for fact in ("deb-avahi-daemon", "deb-libevdev2", "linger"))
    assert (system.run(script="install-speaker", USER_ID="1000").stderr, system.calls) == ("", [])


@pytest.mark.parametrize(
    "facts, cure",
    [
        ({"USER_ID": "0"}, "without sudo"),
        ({"SYSTEMCTL_STATUS": "1"}, "without su,"),
        ({"POINTER_BYTES": "4"}, "64-bit"),
        ({"LOGINCTL_STATUS": "1"}, "loginctl enable-linger ada"),
        ({"IN_GROUPS": "ada audio"}, "groups: input. Restart the computer"),
    ],
)
def test_the_one_command_stops_early_and_names_the_cure(system, facts, cure):
    done = system.run(script="install-speaker", **{"USER_ID": "1000"} | facts)
    assert (done.returncode, done.stdout, "venv" in system.calls) == (1, "", False)
    assert cure in done.stderr
