"""Where the page is, in writing and aloud."""

import re
import socket

from voice_game.parents.access import in_words

PATH = "/parents"


def local_name() -> str:
    """The name that this computer answers to at home, by multicast DNS."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def url(host: str, port: int) -> str:
    return f"http://{host}:{port}{PATH}"


def spoken(host: str, port: int) -> str:
    """Digit by digit, as it is typed."""
    marks = {".": "dot", "-": "dash", "_": "underscore", ":": "colon"}
    parts = re.findall(r"\d+|[^\W\d_]+|.", f"{host}:{port}")
    return ", ".join(
        " ".join(in_words(part)) if part.isdecimal() else marks.get(part, part) for part in parts
    )
