"""What the last release offered and saved. tests/release/test_release.py describes the files."""

import json
from pathlib import Path
from zipfile import ZipFile

RELEASE = Path(__file__).parents[1] / "release" / "efdb204"
OFFERED = json.loads((RELEASE / "offered.json").read_bytes())


def unpack_folder(folder):
    """A learner's folder, as the release left it."""
    with ZipFile(RELEASE / "folder.zip") as archive:
        archive.extractall(folder)
    return folder
