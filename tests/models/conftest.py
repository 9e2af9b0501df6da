import pytest

from tests.support.model_server import model_server


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with model_server() as running:
        yield running
