import os
import socket

import pytest

from voice_game.service import notify


@pytest.mark.parametrize("address", ["{folder}/notify", "@voice-game-test-{pid}"])
def test_systemd_hears_at_once_and_then_every_few_seconds(address, tmp_path_factory, monkeypatch):
    address = address.format(folder=tmp_path_factory.mktemp("n"), pid=os.getpid())
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address.replace("@", "\0"))
        systemd.setblocking(False)
        watchdog = notify.Watchdog()
        heard = {}
        for second in range(100, 112):
            monkeypatch.setattr(notify.time, "monotonic", lambda now=second: now)
            watchdog.alive()
            try:
                heard[second] = systemd.recv(100)
            except BlockingIOError:
                continue
    assert heard == dict.fromkeys([100, 105, 110], b"READY=1\nWATCHDOG=1")
    assert "NOTIFY_SOCKET" not in os.environ


def test_a_missing_socket_stops_nothing_and_is_tried_again(tmp_path_factory, monkeypatch):
    address = str(tmp_path_factory.mktemp("n") / "notify")
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    watchdog = notify.Watchdog()
    watchdog.alive()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.setblocking(False)
        watchdog.alive()
        assert b"WATCHDOG=1" in systemd.recv(100)
