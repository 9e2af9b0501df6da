"""A web server on loopback that serves models, well or badly."""

import hashlib
import io
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from voice_game.models.catalogue import Model, ModelFile

VOSK_FILES = {"tiny/am/final.mdl": b"acoustic model", "tiny/conf/model.conf": b"settings"}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as output:
        for name, content in files.items():
            output.writestr(name, content)
    return archive.getvalue()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        _, behaviour, name = self.path.split("/")
        body = self.server.files[name]
        if behaviour == "silent":
            self.server.ending.wait()
        elif behaviour == "forbidden":
            self.send_error(403)
        elif behaviour == "login":
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
        elif behaviour == "moved":
            self.send_response(302)
            self.send_header("Location", f"/good/{name}")
            self.end_headers()
        elif behaviour.startswith("breaking"):
            self._break(body, ranges=behaviour == "breaking")
        else:
            self._send(behaviour, body)

    def _break(self, body, ranges):
        """Stops short at each of the server's `breaks` in turn."""
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if ranges else 0
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        self.wfile.write(body[start : self.server.breaks.pop(0) if self.server.breaks else None])

    def _send(self, behaviour, body):
        asked = len(self.server.asked)
        if behaviour == "late":
            time.sleep(5)
        elif behaviour == "longer":
            body += b"more"
        elif behaviour == "noisy" or (behaviour == "noisy-once" and asked == 1):
            body = bytes([asked]) + body[1:]
        self.send_response(200)
        if behaviour != "endless":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(OSError):
            while behaviour == "trickling" and body:
                self.wfile.write(body[:10])
                body = body[10:]
                time.sleep(0.02)
            self.wfile.write(
                {"cut": body[:5], "stalled": body[:5], "altered": body[::-1]}.get(behaviour, body)
            )
            while behaviour == "endless":
                self.wfile.write(bytes(65536))
        if behaviour == "stalled":
            self.server.ending.wait()

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {}
        self.asked = []
        self.breaks, self.starts = [], []
        self.ending = threading.Event()

    def file(self, name, content, *behaviours):
        """Served at one address for each behaviour."""
        self.files[name] = content
        addresses = tuple(f"http://127.0.0.1:{self.server_port}/{how}/{name}" for how in behaviours)
        return ModelFile(name, len(content), hashlib.sha256(content).hexdigest(), addresses)

    def vosk_model(self, *behaviours, content=None):
        file = self.file("tiny.zip", content or zipped(VOSK_FILES), *behaviours)
        return Model("vosk", "a tiny model", "MIT", (file,), name="tiny")


@contextmanager
def model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.ending.set()
            server.shutdown()
