"""Other loopback addresses stand in for a home network that comes late, and then changes."""

import queue

import pytest
import requests
from yarl import URL

from voice_game.errors import VoiceGameError
from voice_game.screen import address, server


@pytest.fixture
def network(monkeypatch):
    joined = []

    def home_address():
        if not joined:
            raise VoiceGameError("This computer is on no home network")
        return joined[-1]

    monkeypatch.setattr(address, "home_address", home_address)
    monkeypatch.setattr(server, "LOOK_EVERY_SECONDS", 0.05)
    return joined


def status(url):
    with requests.Session() as direct:
        direct.trust_env = False
        return direct.get(str(url), timeout=20).status_code


def test_a_screen_that_waits_is_shared_behind_its_token_wherever_the_network_puts_it(network):
    screen, invitations = server.TableScreen(0, True, games={}, await_network=True), queue.Queue()
    screen.moved = invitations.put
    try:
        assert "will be shared" in screen.start()
        local = screen.url
        for home in ("127.0.0.2", "127.0.0.3"):
            network.append(home)
            url = URL(invitations.get(timeout=20).split()[-1])
            assert (url.host, url.port) == (home, URL(local).port)
            assert [status(one) for one in (url, url.with_query(None), local)] == [200, 403, 200]
        with pytest.raises(requests.ConnectionError):
            status(url.with_host("127.0.0.2"))
    finally:
        screen.close()
