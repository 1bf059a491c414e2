"""Real models' files for the tests and lessons that are marked `hub`."""

import os
from functools import cache

import pytest

from tokcourse.formats import hub


@cache  # so that an unreachable hub is waited for once a model, not once a test
def _path_or_error(name):
    try:
        return hub.fetch(name)
    except ConnectionError as error:
        return error


def require(name):
    """A model's file. With no file and no hub, the test is skipped; in CI it fails."""
    found = _path_or_error(name)
    if isinstance(found, ConnectionError):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(str(found))
    return found


def needed_by(notebook):
    """Does this lesson load real models' tokenizers?"""
    return any("tc.pretrained(" in c.source for c in notebook.cells if c.cell_type == "code")


def require_all():
    for name in hub.MODELS:
        require(name)
