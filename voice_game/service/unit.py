"""The text of the systemd unit."""

import re
from collections.abc import Mapping, Sequence

from voice_game.api.errors import VoiceGameError

_UNIT = """\
# Written by `voice-game speaker install`, and removed by `voice-game speaker uninstall`.
[Unit]
Description=voice-game speaker
After=pipewire.service pipewire-pulse.service pulseaudio.service
# Nobody is there to start it by hand, so never give up.
StartLimitIntervalSec=0

[Service]
Type=notify
# There is no terminal, so USB switches are read as devices.
Environment=VOICE_GAME_SWITCHES=1
ExecStart={start}
Restart=always
RestartSec=10
TimeoutStartSec=180
WatchdogSec=60
# A core dump would put the last moments of sound on the disk.
WatchdogSignal=SIGKILL
LimitCORE=0
SyslogIdentifier=voice-game

[Install]
WantedBy=default.target
"""

# systemd takes no quote or backslash in a program's own path, but any in an argument. So a shell's exec
# starts the program, and never reads its words. The colon keeps systemd from filling in $NAME.
_EXEC = """:/bin/sh -c 'exec "$@"' voice-game"""


def unit_text(command: Sequence[str], environment: Mapping[str, str]) -> str:
    lines = [" ".join([_EXEC, *map(_quoted, command)])]
    lines += ["Environment=" + _quoted(f"{name}={value}") for name, value in environment.items()]
    return _UNIT.format(start="\n".join(lines))


def _quoted(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
        raise VoiceGameError(f"A service can't hold the odd character in {text!r}. Use a name without it.")
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("%", "%%") + '"'
