"""Fixtures for the tests marked `hub`, which need real models' tokenizers."""

from functools import cache

import pytest

import tokcourse as tc
from tests.support import hub_files


@pytest.fixture(scope="session")
def real_file():
    """From a hub name to its file."""
    return hub_files.require


@pytest.fixture(scope="session")
def real(real_file):
    """From a hub name to its tokenizer, which is read once for all the tests."""
    return cache(lambda name: tc.pretrained(real_file(name)))
