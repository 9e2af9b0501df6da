"""Other loopback addresses stand in for a home network that comes late, and then changes."""

import queue
import time

import pytest
import requests
from yarl import URL

from tests.support.touch_play import read_events, running_game
from voice_game.api.errors import VoiceGameError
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


# The speaker, on a computer whose Wi-Fi comes when a file does.
LATE_WIFI = """
import os, sys
from voice_game.cli.main import main
from voice_game.api.errors import VoiceGameError
from voice_game.screen import address

def home_address():
    if not os.path.exists(os.environ["WIFI"]):
        raise VoiceGameError("This computer is on no home network")
    return "127.0.0.2"

address.home_address = home_address
sys.exit(main(["settings", "share_parents_page", "true"]) or main(sys.argv[1:]))
"""


def test_the_speaker_starts_with_no_wifi_and_shares_both_pages_when_it_comes(
    virtual_room, vosk_model, tmp_path, monkeypatch
):
    monkeypatch.setenv("WIFI", str(tmp_path / "wifi"))
    arguments = ("speaker", "--share-screen", "--voice=pyttsx3", f"--model={vosk_model}")
    events = tmp_path / "events.jsonl"
    with running_game(events, *arguments, room=virtual_room, program=("-c", LATE_WIFI)) as (speaker, _):
        while not read_events(events, "sleep"):
            assert speaker.poll() is None
            time.sleep(0.1)
        (tmp_path / "wifi").touch()
        told = (line.split()[-1] for line in speaker.stderr if "http://127.0.0.2" in line)
        parents, table = sorted((next(told), next(told)), key=lambda url: bool(URL(url).query))
        assert (URL(parents).path, status(parents), status(table)) == ("/parents", 200, 200)
