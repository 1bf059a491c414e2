"""How quickly the explorers respond: `python -m benchmarks.explorers`.

Each case opens an explorer and then takes steps in it: first in Python alone, and then with key
presses in Chromium, timed from the key going down to the first frame painted after the change.
"""

import argparse
import os
import platform
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

from playwright.sync_api import Locator

from tools.lab_driver import start_lab

STEPS = 30
SET_UP = """import tokcourse as tc
from tokcourse import explore
from tokcourse.text import corpora
real = " ".join(corpora.speeches(1990, 1999))[:100_000]
gpt2 = tc.pretrained("gpt2")
sentence = "The unbelievably quick brown fox ate 1,234 strawberries, didn't it?"
"""
# A timer set inside an animation frame fires just after that frame is painted.
STOPWATCH = """explorer => {
    window.lap = new Promise(done => {
        let start;
        addEventListener("keydown", key => start = key.timeStamp, {capture: true, once: true});
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        watcher.observe(explorer.querySelector(".tok-output"), {childList: true, subtree: true});
    });
}"""


@dataclass(frozen=True)
class Way:
    """One way to take step number i: in Python, and as a control and a key to press on it."""

    python: Callable[[Any, int], object]
    key: Callable[[Locator, int], tuple[Locator, str]]


def scrub(lab: Any, i: int) -> None:
    """Jump about over the whole range, which is no easier than moving to a neighbour."""
    slider = lab.view.stepper.slider
    slider.value = (slider.value + slider.max // 7 + 1) % (slider.max + 1)


def scrub_merges(lab: Any, i: int) -> None:
    lab.view.merges.value = 1 + 1613 * i


def turn_page(lab: Any, i: int) -> None:
    lab.view.pages.slider.value = 2 + 80 * i


def search(lab: Any, i: int) -> None:
    lab.view.search.value = ["e", "er", " th"][i % 3]


def retype(lab: Any, i: int) -> None:
    lab.word.value += "tea "[i % 4]


def play(lab: Any, i: int) -> None:
    (lab.view.go_on if i % 2 else lab.view.buttons[0]).click()


def choose(lab: Any, i: int) -> None:
    lab.view.token.index = 999 - 31 * i


def resize(lab: Any, i: int) -> None:
    lab.size.index = i % len(lab.sizes)


def set_alpha(lab: Any, i: int) -> None:
    lab.alpha.index = i % len(lab.alpha.options)


def type_a_letter(lab: Any, i: int) -> None:
    lab.text.value += "tea "[i % 4]


def slider_key(explorer: Locator, i: int) -> tuple[Locator, str]:
    return explorer.get_by_role("slider").first, "ArrowRight" if i % 2 else "ArrowLeft"


def merges_key(explorer: Locator, i: int) -> tuple[Locator, str]:
    return explorer.get_by_role("slider").last, "End" if i % 2 else "ArrowLeft"


def page_key(explorer: Locator, i: int) -> tuple[Locator, str]:
    return explorer.get_by_role("slider"), "ArrowRight"


def letter_key(label: str) -> Callable[[Locator, int], tuple[Locator, str]]:
    return lambda explorer, i: (explorer.get_by_label(label), "Backspace" if i % 2 else "e")


def play_key(explorer: Locator, i: int) -> tuple[Locator, str]:
    go_on = explorer.locator("button:enabled", has_text="Play on")
    return go_on if i % 2 else explorer.locator(".tok-choices button").first, "Enter"


SCRUB = Way(scrub, slider_key)
TYPE = Way(type_a_letter, lambda explorer, i: (explorer.get_by_label("Text"), "tea"[i % 3]))
CASES = {
    "Steps, toy corpus": ("merges()", SCRUB),
    "Steps, 100 kB": ("merges(real)", SCRUB),
    "Steps, 100 kB, ratio": ("merges(real, end_of_word='##', score='ratio')", SCRUB),
    "Steps, 100 kB, likelihood": ("merges(real, end_of_word='##', score='likelihood')", SCRUB),
    "Your turn, 100 kB": ("merges(real, view='your_turn')", Way(play, play_key)),
    "Side by side, 100 kB": ("merges(real, view='side_by_side')", SCRUB),
    "Family tree, 100 kB": (
        "merges(real, view='family_tree')",
        Way(choose, lambda explorer, i: (explorer.get_by_role("button", name="Back"), "Enter")),
    ),
    "Segmenter, 100 kB": ("merges(real, view='segmenter', word='unsurprisingly')", SCRUB),
    "Steps, 100 kB, bytes": ("merges(real, symbols='bytes', split='gpt2')", SCRUB),
    "GPT-2, steps of a sentence": ("merges(gpt2, word=sentence)", SCRUB),
    "GPT-2, scrubbing its merges": ("merges(gpt2, word=sentence)", Way(scrub_merges, merges_key)),
    "GPT-2, segmenter": ("merges(gpt2, word=sentence, view='segmenter')", SCRUB),
    "GPT-2, family tree, typing": (
        "merges(gpt2, word=' strawberry', view='family_tree')",
        Way(retype, letter_key("Your text")),
    ),
    "GPT-2, a page of merges": ("merges(gpt2, view='all_merges')", Way(turn_page, page_key)),
    "GPT-2, search": ("merges(gpt2, view='all_merges')", Way(search, letter_key("Search"))),
    "Standardization": ("standardization()", TYPE),
    "Splitting": ("splitting()", TYPE),
    "Vocabulary": ("vocabulary()", Way(resize, slider_key)),
    "Regex lab": ("patterns()", TYPE),
    "Playground": ("playground()", TYPE),
    "Lattice": ("lattice()", Way(set_alpha, slider_key)),
}


def in_python() -> dict[str, tuple[float, float]]:
    """For each case, the milliseconds to open it, and the median for a step."""
    names: dict[str, Any] = {}
    exec(SET_UP, names)  # the same source as the notebook runs
    results = {}
    for name, (call, way) in CASES.items():
        start = perf_counter()
        explorer = eval(f"explore.{call}", names)
        opening, times = perf_counter() - start, []
        for i in range(STEPS):
            before, start = explorer.output.value, perf_counter()
            way.python(explorer, i)
            times.append(perf_counter() - start)
            assert explorer.output.value not in ("", before), f"{name}: step {i} drew nothing new"
        results[name] = (1000 * opening, 1000 * median(times))
    return results


def in_chromium() -> dict[str, float]:
    """For each case, the median milliseconds from key to paint."""
    results = {}
    with start_lab() as lab:
        lab.write("bench.ipynb", [SET_UP, *(f"explore.{call}" for call, _ in CASES.values())])
        notebook = lab.open("bench.ipynb")
        notebook.run_all()
        for index, (name, (_, way)) in enumerate(CASES.items(), start=1):
            explorer, times = notebook.explorer(index), []
            for i in range(STEPS):
                control, key = way.key(explorer, i)
                control.focus()
                notebook.wait_until_idle()
                explorer.evaluate(STOPWATCH)
                notebook.page.keyboard.press(key)
                times.append(notebook.page.evaluate("window.lap"))
            results[name] = median(times)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-browser", action="store_true", help="time only the Python side")
    browser = not parser.parse_args().no_browser
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TOKCOURSE_HOME"] = folder  # the merge lab keeps what is typed into it
        python, painted = in_python(), in_chromium() if browser else {}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores.")
    print(f"Medians of {STEPS} steps. The aims are 30 ms in Python and 100 ms from key to paint.\n")
    print("| Explorer | Opening, ms | Step in Python, ms | Key to paint, ms |\n|---|--:|--:|--:|")
    for name, (opening, step) in python.items():
        paint = f"{painted[name]:.0f}" if browser else "-"
        print(f"| {name} | {opening:,.0f} | {step:.1f} | {paint} |")


if __name__ == "__main__":
    main()
