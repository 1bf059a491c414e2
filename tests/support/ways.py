"""Making the package take its shortcuts, or its plain code, whatever the size of the job."""

from math import inf
from unittest.mock import patch

from tokcourse.models import shortcuts

WAYS = ["plain", "fast"]


def going(way):
    least = {"plain": inf, "fast": 0}[way]
    return patch.multiple(shortcuts, LITTLE_TEXT=least, LITTLE_TRAINING=least)
