"""Sphinx's settings for the book."""

from typing import Any

project = html_title = "How text becomes tokens"
extensions = ["myst_nb"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_space = myst_dmath_allow_digits = False  # such a dollar is money
myst_heading_anchors = 4
myst_heading_slug_func = "tokcourse.teaching.book.anchor"
smartquotes = False  # the lessons are about such characters
highlight_language = "none"

mathjax_path = "mathjax.js"
mathjax3_config = {"options": {"enableMenu": False}}  # its other renderers aren't in the book

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "navbar_persistent": [],  # or there are two search buttons
    "footer_content_items": [],
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["book.css", "player.css"]
html_js_files = ["book.js", "player.js"]
html_copy_source = html_use_index = False


def setup(app: Any) -> None:
    app.connect("doctree-read", search_prose_only)


def search_prose_only(_app: Any, page: Any) -> None:
    """As bare text, a cell's tables and hints all run together. book.js sees to the excerpts."""
    for part in page.findall():
        if part.tagname == "container" and "cell" in part["classes"]:
            part["classes"].append("no-search")
