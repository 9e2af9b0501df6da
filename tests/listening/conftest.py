import pytest

from scripts.hearing_bench.corpus import read_corpus
from tests.support.hearing import shared_recogniser


@pytest.fixture(scope="session")
def recogniser(vosk_model):
    return shared_recogniser(vosk_model)


@pytest.fixture(scope="session")
def clips(children):
    """The children that the listener was not tuned on."""
    return read_corpus(children, "report")
