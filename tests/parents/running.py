"""The real command, with a second loopback address standing in for the home network."""

import json
import re
import socket
import subprocess
import sys
import threading
import time

import requests

from voice_game.parents.access import FACTORS, NUMBER_WORDS

HOME_ADDRESS = "127.0.0.2"
PATIENCE = 90
_MAIN = f"""
from voice_game.screen import address
address.home_address = lambda: {HOME_ADDRESS!r}
from voice_game.cli.main import main
raise SystemExit(main())
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "waited in vain"
        time.sleep(0.05)
    return result


def product(words):
    factor, _, times = words
    return str(next(number for number, word in FACTORS.items() if word == factor) * NUMBER_WORDS.index(times))


class Running:
    def __init__(self, *arguments, env=None):
        self.events, self.told = [], []
        self.process = subprocess.Popen(
            [sys.executable, "-c", _MAIN, *arguments, "--events=-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=env,
        )
        self._readers = [
            threading.Thread(target=lambda: [self.events.append(json.loads(x)) for x in self.process.stdout]),
            threading.Thread(target=lambda: [self.told.append(line) for line in self.process.stderr]),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        for reader in self._readers:
            reader.join()
        self.process.__exit__(None, None, None)
        assert not [line for line in self.told if "Traceback" in line or "went wrong" in line], self.told

    def printed(self, pattern, number=1):
        return until(lambda: re.findall(pattern, "".join(self.told))[number - 1 :])[0]

    def url(self, host="127.0.0.1"):
        return self.printed(rf"http://{host}:\d+/parents")

    def code(self, number=1):
        return self.printed(r"code for the parents' page is (\d{3} \d{3})", number)

    def logged(self, event):
        return [one for one in self.events if one["event"] == event]

    def said(self):
        return " ".join(one["text"] for one in self.logged("say"))

    def type(self, line):
        asked = len(until(lambda: self.logged("listen")))
        print(line, file=self.process.stdin, flush=True)
        until(lambda: len(self.logged("listen")) > asked)


class Client:
    """Does what the page does."""

    def __init__(self, url):
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Origin"] = url.removesuffix("/parents")

    def get(self, path="/state", **options):
        return self.http.get(self.url + path, timeout=PATIENCE, **options)

    def post(self, path, **options):
        return self.http.post(self.url + path, timeout=PATIENCE, **options)

    def state(self):
        return self.get().json()

    def enter(self, do, value=""):
        return self.post("/enter", json={"do": do, "value": value})

    def pass_gate(self):
        assert self.enter("gate", product(self.state()["gate"])).ok
        return self

    def do(self, do, key="", value=""):
        return self.post("/do", json={"do": do, "key": key, "value": value})

    def set(self, key, value):
        reply = self.do("set", key, value)
        assert reply.ok, reply.text
        return reply.json()
