"""Small lessons with slide metadata, for the tests of the lecture kit."""

import nbformat
from nbformat import v4


def prose(source, slide_type=None, **settings):
    return _marked(v4.new_markdown_cell(source), slide_type, settings)


def code(source, html, slide_type=None, **settings):
    output = v4.new_output("display_data", {"text/html": html})
    return _marked(v4.new_code_cell(source, outputs=[output]), slide_type, settings)


def lesson(*cells):
    notebook = v4.new_notebook(cells=list(cells))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    return notebook


def saved(path, *cells):
    nbformat.write(lesson(*cells), path)
    return path


def _marked(cell, slide_type, settings):
    cell.metadata.slideshow = settings | ({"slide_type": slide_type} if slide_type else {})
    return cell
