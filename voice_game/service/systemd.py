"""Putting the unit in place and taking it away, through systemctl and loginctl."""

import getpass
import shlex
import shutil
import subprocess
from pathlib import Path

import platformdirs

from voice_game.api.errors import VoiceGameError
from voice_game.files.writing import write_whole

_NAME = "voice-game.service"


def unit_file() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / _NAME


def require_systemd() -> None:
    if not (shutil.which("systemctl") and shutil.which("loginctl")):
        raise VoiceGameError("The service needs Linux with systemd. Here, run `voice-game speaker` yourself.")
    _systemctl("show-environment")


def install(unit: str) -> None:
    # Lingering starts the user's services, and their sound server, at boot with nobody logged in.
    user = getpass.getuser()
    if not _lingers(user):
        cure = f"Run `sudo loginctl enable-linger {shlex.quote(user)}`, and then install again."
        _run(["loginctl", "--no-ask-password", "enable-linger", user], cure)
    path = unit_file()
    try:
        write_whole(path, unit.encode())
    except OSError as error:
        raise VoiceGameError(f"{path} can't be written ({error.strerror}). Check the disk.") from None
    _systemctl("daemon-reload")
    _systemctl("enable", _NAME)
    _run(["systemctl", "--user", "restart", _NAME], "Read why with `journalctl --user-unit voice-game`.")


def uninstall() -> None:
    """Lingering stays on, since other services may count on it."""
    path = unit_file()
    _systemctl("disable", "--now", _NAME)
    try:
        path.unlink()
    except OSError as error:
        raise VoiceGameError(f"{path} can't be removed ({error.strerror}). Delete it by hand.") from None
    _systemctl("daemon-reload")


def _lingers(user: str) -> bool:
    try:
        return _run(["loginctl", "show-user", user, "--property=Linger", "--value"], "").strip() == "yes"
    except VoiceGameError:  # logind knows nothing of a user who is neither logged in nor lingering
        return False


def _systemctl(*words: str) -> None:
    _run(["systemctl", "--user", *words], "Log in as the user who plays, without sudo or su, and try again.")


def _run(command: list[str], cure: str) -> str:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise VoiceGameError(f"{command[0]} can't be run ({error.strerror}). Install systemd.") from None
    if done.returncode:
        why = done.stderr.strip().partition("\n")[0] or f"status {done.returncode}"
        raise VoiceGameError(f"`{shlex.join(command)}` failed ({why}). {cure}")
    return done.stdout
