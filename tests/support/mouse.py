"""Using a page as a person does."""

import re

from playwright.sync_api import expect


def click(control):
    """Press the mouse at the centre of a control. Whatever lies on top of it gets the click."""
    expect(control).to_be_visible()
    expect(control).to_be_enabled()
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    control.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def button(part, name):
    """The button whose label ends so. An icon may come before it."""
    return part.get_by_role("button", name=re.compile(rf"{name}\s*$"))
