import socket

import pytest

from tests.parents.running import HOME_ADDRESS
from tests.screen.conftest import browser, visit  # noqa: F401 (fixtures)


@pytest.fixture
def home_network():
    try:
        socket.create_server((HOME_ADDRESS, 0)).close()
    except OSError:
        pytest.skip("needs a second loopback address")


@pytest.fixture
def settings_file(home):
    home.mkdir(exist_ok=True)
    return home / "settings.toml"
