import pytest

from tests.support.ways import going


@pytest.fixture(autouse=True, scope="module")
def always_shortcuts():
    """The texts here are tiny, and would otherwise never reach the code under test."""
    with going("fast"):
        yield
