import socket
import threading
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from voice_game.api.errors import VoiceGameError
from voice_game.screen import address, default_route
from voice_game.screen.server import TableScreen


def adapters(monkeypatch, **addresses):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("addresses", "expected"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"virbr0": "192.168.122.1", "eth0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "203.0.113.9", "six": ("fe80::1", 0, 2), "wlan0": "172.20.10.2"}, "172.20.10.2"),
    ],
)
def test_the_home_address_is_a_real_adapters_private_one(monkeypatch, addresses, expected):
    adapters(monkeypatch, **addresses)
    assert address.home_address() == expected


def routes(monkeypatch, tmp_path, **metrics):
    rows = [f"{name}\t00000000\t0101A8C0\t0003\t0\t0\t{n}\t00000000\t0\t0\t0" for name, n in metrics.items()]
    local = "eth1\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0"
    (tmp_path / "route").write_text("\n".join(["Iface\tDestination", local, *rows]))
    monkeypatch.setattr(default_route, "_LINUX_TABLE", tmp_path / "route")


@pytest.mark.parametrize(
    ("metrics", "expected"),
    [
        ({"wlan0": 600}, "10.0.0.20"),
        ({"wlan0": 600, "br-lan": 100}, "172.20.0.5"),
        ({"tun0": 0, "wlan0": 600}, "10.0.0.20"),
        ({}, "192.168.56.1"),
    ],
)
def test_the_home_address_is_the_default_routes_unless_that_is_a_vpn(
    monkeypatch, tmp_path, metrics, expected
):
    addresses = {"eth1": "192.168.56.1", "wlan0": "10.0.0.20", "br-lan": "172.20.0.5", "tun0": "192.168.0.2"}
    adapters(monkeypatch, **addresses)
    routes(monkeypatch, tmp_path, **metrics)
    assert address.home_address() == expected


@pytest.mark.parametrize("other", ["VirtualBox Host-Only Ethernet Adapter", "Some maker's second card"])
def test_on_an_imitated_windows_the_route_decides_whatever_the_adapters_are_called(monkeypatch, other):
    def best_interface(destination, index):
        index._obj.value = 12
        return destination

    cards = ((other, "192.168.56.1", 7), ("Intel(R) Wi-Fi 6 AX201", "192.168.86.20", 12))
    found = [ifaddr.Adapter(f"{{{n}}}", name, [ifaddr.IP(ip, 24, name)], n) for name, ip, n in cards]
    library = SimpleNamespace(iphlpapi=SimpleNamespace(GetBestInterface=best_interface))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(default_route, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(default_route.ctypes, "windll", library, raising=False)
    assert address.home_address() == "192.168.86.20"


def test_the_screen_is_never_shared_on_a_public_address(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="203.0.113.9")
    with pytest.raises(VoiceGameError, match=r"no home network.*--share-screen"):
        TableScreen(0, share=True, games={}).start()


def test_finding_the_home_address_opens_no_socket_and_looks_up_no_name(monkeypatch):
    calls = []
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, lambda *_, name=name: calls.append(name))
    monkeypatch.setattr(address, "HOME_NETWORKS", (address.IPv4Network("127.0.0.0/8"),))
    assert address.home_address().startswith("127.")
    assert calls == []


def test_by_default_it_listens_on_loopback_at_a_free_port(screen):
    host, port = screen.url.removeprefix("http://").removesuffix("/").split(":")
    assert host == "127.0.0.1"
    assert int(port) > 0


def test_a_busy_port_is_one_line_with_the_cure():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        threads = threading.active_count()
        screen = TableScreen(port, games={})
        with pytest.raises(VoiceGameError, match=rf"^.*port {port} is in use.*--port 0.*$"):
            screen.start()
        screen.close()
    assert threading.active_count() == threads


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_port_that_cannot_exist_is_an_error(port):
    with pytest.raises(VoiceGameError, match=f"no port {port}"):
        TableScreen(port, games={}).start()


def test_the_qr_code_holds_the_address_with_its_token(shared_screen):
    *drawn, sentence = address.invitation(shared_screen.url, shared=True).splitlines()
    upper = [[cell in " ▄" for cell in line] for line in drawn]
    lower = [[cell in " ▀" for cell in line] for line in drawn]
    dark = [row for pair in zip(upper, lower, strict=True) for row in pair]
    expected = [[bool(cell) for cell in row] for row in segno.make_qr(shared_screen.url).matrix_iter()]
    assert dark[: len(expected)] == expected
    assert "?token=" in shared_screen.url
    assert sentence.endswith(shared_screen.url)
