"""The saved lessons, for the tests that read them."""

import nbformat

from tests.support import hub_files
from tokcourse.files import LESSONS

NOTEBOOKS = {path.name[:2]: nbformat.read(path, 4) for path in sorted(LESSONS.glob("*.ipynb"))}
NEED_THE_HUB = {number for number, notebook in NOTEBOOKS.items() if hub_files.needed_by(notebook)}


def cells(number, kind):
    return [cell for cell in NOTEBOOKS[number].cells if cell.cell_type == kind]


def output_text(cell):
    return "\n".join(o.get("text") or o.data.get("text/plain", "") for o in cell.outputs)
