"""Using a page as a person does."""

import re


def click(control):
    """Press the mouse at the centre of a control, once the page has stopped moving.

    This fails if something else lies on top of it there.
    """
    control.click()


def button(part, name):
    """The button whose label ends so. An icon may come before it."""
    return part.get_by_role("button", name=re.compile(rf"{name}\s*$"))
