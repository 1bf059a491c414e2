"""The pins have wheels wherever the course is promised to install, so nobody needs a compiler.

uv can resolve for another system and Python. pip can't: it reads markers as those of this one.
"""

import subprocess
import sys
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHONS = ["3.11.0", "3.11.2", "3.12.0", "3.13.0", "3.14.0"]  # Debian 12 has 3.11.2
SYSTEMS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def names_in(pins):
    return {canonicalize_name(line.split("==")[0]) for line in pins.splitlines() if "==" in line}


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_everything_that_is_needed_is_pinned_and_has_a_wheel(system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra=dev"]
    command += ["--constraint=constraints.txt", "--only-binary=:all:", "--no-header"]
    command += [f"--python-platform={system}", f"--python-version={python}"]
    command += [f"--python={sys.executable}"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    needed = names_in(done.stdout)
    assert "jupyterlab" in needed
    assert needed - names_in((CHECKOUT / "constraints.txt").read_text(encoding="utf-8")) == set()
