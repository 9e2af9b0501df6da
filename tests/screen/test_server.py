import asyncio
import functools
import http.client
import json
import os
import socket
import threading
from contextlib import asynccontextmanager

import aiohttp
import psutil
import pytest
from aiohttp import WSCloseCode, WSMsgType
from yarl import URL

from voice_game.screen import connections, guards, server
from voice_game.screen.server import TableScreen

PATIENCE = 20


def in_event_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), PATIENCE))

    return run


def get(screen, path, **headers):
    url = URL(screen.url)
    connection = http.client.HTTPConnection(url.host, url.port, timeout=PATIENCE)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        return response
    finally:
        connection.close()


@asynccontextmanager
async def page_of(screen, **changes):
    url = URL(screen.url)
    options = {"origin": str(url.origin()), "params": url.query} | changes
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(url.with_path("/socket"), **options) as page,
    ):
        yield page


async def refusal(screen, **changes):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        async with page_of(screen, **changes):
            pass
    return refused.value.status


async def closing_code(page):
    while (message := await page.receive()).type is WSMsgType.TEXT:
        pass
    return message.data


async def touches(screen):
    while not (found := screen.touches()):
        await asyncio.sleep(0.01)
    return found


async def until_shown(page, view):
    while (await page.receive_json())["view"] != view:
        pass


def stalled_page(screen):
    """Joins, and then never reads."""
    url = URL(screen.url)
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect((url.host, url.port))
    stalled.sendall(
        f"GET /socket HTTP/1.1\r\nHost: {url.authority}\r\nOrigin: {url.origin()}\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert stalled.recv(12) == b"HTTP/1.1 101"
    return stalled


def test_the_page_forbids_all_but_its_own_files(screen):
    response = get(screen, "/")
    policy = response.getheader("Content-Security-Policy")
    assert response.status == 200
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self'")
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "path",
    [
        "/static/../server.py",
        "/static/%2e%2e/server.py",
        "/static/js",
        "/static/games/dragon/../rules.py",
        "/x",
    ],
)
def test_no_other_file_is_served(screen, path):
    assert get(screen, path).status == 404


@pytest.mark.parametrize("path", ["/", "/static/js/main.js"])
def test_a_foreign_host_or_origin_is_refused(screen, path):
    port = URL(screen.url).port
    assert get(screen, path, Host=f"localhost:{port}").status == 200
    for host in (f"elsewhere.example:{port}", f"localhost.example:{port}", "localhost", ""):
        assert get(screen, path, Host=host).status == 403
    assert get(screen, path, Origin="http://elsewhere.example").status == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
@in_event_loop
async def test_only_the_games_own_page_may_join(screen, origin):
    assert await refusal(screen, origin=origin) == 403


@in_event_loop
async def test_a_rebound_name_may_not_join(screen):
    host = f"elsewhere.example:{URL(screen.url).port}"
    assert await refusal(screen, origin=f"http://{host}", headers={"Host": host}) == 403


@in_event_loop
async def test_a_shared_screen_needs_its_token(shared_screen):
    url = URL(shared_screen.url)
    for wrong in ({}, {"token": ""}, {"token": url.query["token"][:-1]}, {"token": "dragón"}):
        assert get(shared_screen, url.with_query(wrong).raw_path_qs).status == 403
        assert await refusal(shared_screen, params=wrong) == 403
    assert get(shared_screen, url.raw_path_qs).status == 200
    async with page_of(shared_screen) as page:
        assert await page.receive_json() == {"view": None, "captions": []}


@in_event_loop
async def test_a_touch_reaches_the_game_once(screen):
    async with page_of(screen) as page:
        await page.send_json({"answer": "red", "question": 7})
        assert await touches(screen) == [("red", 7)]
        assert screen.touches() == []


@in_event_loop
async def test_an_oversized_message_is_refused(screen):
    touch = json.dumps({"answer": "red", "question": 1})
    async with page_of(screen) as page:
        await page.send_str(touch.ljust(guards.MESSAGE_BYTES - 1))
        assert await touches(screen) == [("red", 1)]
        await page.send_str(touch.ljust(guards.MESSAGE_BYTES + 1))
        assert await closing_code(page) == WSCloseCode.MESSAGE_TOO_BIG
    assert screen.touches() == []


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"red",
        b"[]",
        b'{"answer": "red"}',
        b'{"answer": 1, "question": 1}',
        b'{"answer": "\xff", "question": 1}',
    ],
)
@in_event_loop
async def test_a_message_that_is_no_touch_is_refused(screen, message):
    async with page_of(screen) as page:
        await page.send_bytes(message)
        assert await closing_code(page) == WSCloseCode.UNSUPPORTED_DATA
    assert screen.touches() == []


@in_event_loop
async def test_a_flood_closes_the_page_and_little_of_it_is_kept(screen):
    async with page_of(screen) as page:
        for _ in range(4 * guards.MESSAGE_BURST):
            await page.send_json({"answer": "red", "question": 1})
        assert await closing_code(page) == WSCloseCode.POLICY_VIOLATION
    assert len(screen.touches()) == guards.MOST_WAITING_TOUCHES


def test_the_allowance_bears_the_stated_rate_for_ever_and_saves_up_only_one_burst():
    rate_limit = guards.RateLimit(0)
    assert all(rate_limit.spend(n / guards.MESSAGES_A_SECOND) for n in range(10_000))
    assert sum(rate_limit.spend(3600) for _ in range(1000)) == guards.MESSAGE_BURST


@in_event_loop
async def test_a_late_page_gets_the_present_state(screen):
    for turn in ("red", "blue"):
        view = {"turn": turn}
        screen.show(view)
    view["turn"] = "changed afterwards"
    for number, after in enumerate((0, 1, 0, 100, 200)):
        screen.caption(f"Line {number}.", "doctor", after)
    async with page_of(screen) as page:
        state = await page.receive_json()
        screen.show({})
        assert "earlier" not in await page.receive_json()  # they are sent once
    assert state["view"] == {"turn": "blue"}
    assert [line["text"] for line in state["earlier"]] == ["Line 0.", "Line 1."]
    assert [(line["text"], round(line["wait"], -2)) for line in state["captions"]] == [
        ("Line 2.", 0),
        ("Line 3.", 100),
        ("Line 4.", 200),
    ]


@in_event_loop
async def test_pages_are_told_of_a_frozen_game_but_not_of_a_sleeping_speaker(screen, monkeypatch):
    monkeypatch.setattr(connections, "RESEND_SECONDS", 0.02)
    monkeypatch.setattr(server, "FROZEN_SECONDS", 0.1)
    screen.pulse()
    async with page_of(screen) as page:
        while "frozen" not in await page.receive_json():
            pass
        screen.show({"over": True})
        await until_shown(page, {"over": True})
        assert "frozen" not in await page.receive_json()


def test_the_token_is_private_lasts_and_is_replaced_if_it_is_spoilt(home):
    token, file = guards.table_token(), home / "screen-token.json"
    assert guards.table_token() == token
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    for spoilt in (b"", b"\xff", b'{"version": 1, "token": ""}', b'{"version": 1, "token": "\xff"}'):
        file.write_bytes(spoilt)
        assert token != guards.table_token() == guards.table_token()


@in_event_loop
async def test_a_stalled_page_holds_up_neither_the_game_nor_other_pages_nor_closing(screen):
    with stalled_page(screen):
        async with page_of(screen) as page:
            for number in range(40):  # far more than the sockets' buffers hold
                view = {"number": number, "bulk": "x" * 500_000}
                screen.show(view)
                await until_shown(page, view)
        screen.close()
        assert "screen" not in [thread.name for thread in threading.enumerate()]


@in_event_loop
async def test_pages_are_limited_and_a_silent_one_gives_up_its_place(screen, monkeypatch):
    monkeypatch.setattr(connections, "MOST_PAGES", 1)
    async with page_of(screen):
        assert await refusal(screen) == 503
    monkeypatch.setattr(connections, "HEARTBEAT_SECONDS", 0.1)
    await asyncio.sleep(0.2)
    with stalled_page(screen) as silent:
        silent.settimeout(PATIENCE)
        while silent.recv(4096):
            pass
        async with page_of(screen) as page:
            assert "view" in await page.receive_json()


@in_event_loop
async def test_the_last_state_is_sent_before_closing(screen):
    async with page_of(screen) as page:
        await page.receive()
        screen.show({"winners": ["red"]})
        screen.close()
        await until_shown(page, {"winners": ["red"]})
        assert await closing_code(page) == WSCloseCode.GOING_AWAY


def test_nonsense_on_the_port_prints_nothing(screen, capfd, monkeypatch):
    # As outside pytest, where no handler is set and Python prints errors itself.
    monkeypatch.setattr("logging.root.handlers", [])
    url = URL(screen.url)
    with socket.create_connection((url.host, url.port), timeout=PATIENCE) as stranger:
        stranger.sendall(b"GET / HTTP/1.1\r\nnonsense\r\n\r\n")
        assert b" 400 " in stranger.recv(100)
    assert capfd.readouterr().err == ""


def test_screens_leave_no_thread_or_file_behind_and_may_be_used_after_closing():
    def held():
        return threading.active_count(), len(psutil.Process().net_connections("all"))

    before = held()
    for _ in range(5):
        screen = TableScreen(0, games={})
        screen.start()
        screen.close()
        screen.show({})
        screen.caption("Good night, all.", "narrator")
        screen.close()
    assert held() == before
