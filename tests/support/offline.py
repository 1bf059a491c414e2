"""Checks for any page that must work with no network.

problems = watch(page, folder.as_uri())
page.goto((folder / "index.html").as_uri())
assert problems == [] and raw_tex(page) == []
"""

import re

# A command, a bracket delimiter, or a formula between dollars. A price such as $3.50 is not one.
TEX = re.compile(r"\\[a-zA-Z]{2,}|\\[(\[]|\$\$|\$[^\s\d$](?:[^$\n]*[^\s$])?\$(?!\d)")
# Code and tokens, in a fixed-width font, may spell anything. In other text, the views mark a
# backslash or dollar that is meant as it stands by giving it a span of its own.
PROSE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        const literal = parent.closest('script, style, pre, code, mjx-container')
            || parent.matches('span') && ['$', '\\\\'].includes(parent.textContent)
            || getComputedStyle(parent).fontFamily.includes('monospace');
        texts.push(literal ? '\\n' : walker.currentNode.data);
    }
    return texts.join('');
}"""
REFUSED = """() => [...document.querySelectorAll(
    'mjx-merror, [data-mjx-error], mjx-container :is([fill=red], [style*="color: red"])'
)].map(part => part.closest('mjx-container').textContent)"""


def watch(page, home):
    """A list that collects script errors, missing files, and requests for anything outside `home`.

    `home` is the address of a folder. A request for anything else is stopped before it is sent.
    """
    problems = []
    inside = (home.rstrip("/") + "/", "data:", "blob:", "about:")

    def stop(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    page.context.route(lambda url: not url.startswith(inside), stop)
    page.on("requestfailed", lambda request: problems.append(f"not loaded: {request.url}"))
    page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
    page.on("console", lambda m: m.type == "error" and problems.append(f"console: {m.text}"))
    return problems


def raw_tex(page):
    """The TeX that is left as text, hidden or not, or that MathJax refused, once it has run."""
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    return TEX.findall(page.evaluate(PROSE)) + page.evaluate(REFUSED)
