"""Where the screen listens, and how a parent is told."""

import errno
import io
import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import segno

from voice_game.api.errors import VoiceGameError
from voice_game.screen.default_route import has_default_route

LOOPBACK = "127.0.0.1"
# The likeliest for a home router comes first. No other address is ever listened on.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Linux and macOS give an adapter a short name, and Windows describes its driver.
# A VPN often has the default route, but no tablet can reach it.
_TUNNEL = re.compile(r"^(u?tun|wg|ppp|tap)|vpn|wireguard|wintun|tunnel|tailscale|zerotier", re.IGNORECASE)
# Nor can it reach containers and virtual machines, unless their bridge has the default route.
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lxc)|virtual", re.IGNORECASE)


def home_address() -> str:
    """This computer's address on the home network, read from its adapters and routes: nothing is sent."""
    adapters = list(ifaddr.get_adapters())
    found = [
        (adapter, rank, address.ip)
        for adapter in adapters
        for address in adapter.ips
        for rank, network in enumerate(HOME_NETWORKS)
        if isinstance(address.ip, str) and IPv4Address(address.ip) in network
    ]
    if not found:
        raise VoiceGameError(
            "This computer is on no home network, so the screen can't be shared: "
            "join the Wi-Fi, or leave out --share-screen."
        )
    routed = has_default_route(adapters) if len(found) > 1 else []

    def unlikeliness(adapter: ifaddr.Adapter) -> tuple[bool, int, bool]:
        route = routed.index(adapter) if adapter in routed else len(routed)
        return bool(_TUNNEL.search(adapter.nice_name)), route, bool(_VIRTUAL.search(adapter.nice_name))

    return min((unlikeliness(adapter), rank, ip) for adapter, rank, ip in found)[2]


def listen(address: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise VoiceGameError(f"There is no port {port}: give --port a number up to 65535, or 0 for any.")
    try:
        return socket.create_server((address, port))
    except OSError as error:
        problem = "is in use by another program" if error.errno == errno.EADDRINUSE else "can't be opened"
        raise VoiceGameError(
            f"The screen's port {port} {problem}: choose another with --port, or --port 0 for any free one."
        ) from error


def invitation(url: str, *, shared: bool) -> str:
    if not shared:
        return f"The table screen is at {url}"
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True)
    return f"{code.getvalue()}Scan this with a tablet on the same Wi-Fi, or open {url}"
