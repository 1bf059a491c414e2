"""How quickly the site loads and runs: `python -m benchmarks.site`.

It is served from this machine, uncompressed, with the Pyodide of `tools.small_pyodide`. Each cold
visit has a new profile, and the site's and bare JupyterLite's take turns.
"""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

from benchmarks.explorers import STOPWATCH
from tokcourse.exercises import catalog
from tokcourse.teaching.site import build_site, library
from tools.lab_driver import start_lab
from tools.site_driver import LiveNotebook, serve_site, small_pyodide, visit

VISITS, STEPS = 5, 15
CORES = [catalog.notebook_of(f"0{number}") for number in range(8)]


def build_bare(folder: Path) -> Path:
    """JupyterLite's console, with the same Pyodide and the one wheel that its kernel must have."""
    name, wheel = library("comm")
    (folder / "pypi").mkdir(parents=True)
    (folder / "pypi" / Path(name).name).write_bytes(wheel)
    kernel = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension")
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=repl", "--no-sourcemaps"]
    command += ["--ignore-sys-prefix", f"--LiteBuildConfig.federated_extensions={kernel}"]
    command += [f"--pyodide={small_pyodide().resolve()}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "_output"


def cold_visit(site: Path, path: str, ready: str) -> tuple[float, set[Path]]:
    """The seconds until the page has what is `ready`, and the files that it was sent."""
    with (
        tempfile.TemporaryDirectory() as profile,
        serve_site(site) as host,
        visit(host.url, Path(profile)) as visitor,
    ):
        start = perf_counter()
        visitor.page(path).locator(ready).wait_for()
        return perf_counter() - start, set(host.sent)


def megabytes(files: set[Path]) -> str:
    contents = [file.read_bytes() for file in files]
    zipped = sum(len(gzip.compress(content)) for content in contents)
    return f"{sum(map(len, contents)) / 1e6:.1f} MB, or {zipped / 1e6:.1f} with gzip"


def steps(page: Page) -> str:
    """From the key going down on the slider, to the first frame painted after the change."""
    explorer, laps = page.locator(".tok-explorer"), []
    for _ in range(STEPS):
        explorer.evaluate(STOPWATCH)
        explorer.get_by_role("slider").first.press("ArrowRight")
        laps.append(page.evaluate("window.lap"))
    return f"median {median(laps):.0f} ms, slowest {max(laps):.0f} ms"


def core_seconds(notebook: LiveNotebook) -> float:
    start = perf_counter()
    notebook.run_core()
    return perf_counter() - start


def loading(site: Path, bare: Path) -> None:
    pages = {
        "Bare, 1 + 1": (bare, "repl/index.html?kernel=python&code=1%2B1", "pre:text-is('2')"),
        "The merge lab": (site, "live/merge-lab/index.html", ".tok-output :text('Merge 1 of')"),
        "Lesson 00": (site, f"live/lab/index.html?path={CORES[0].name}", ":text('as you go, in')"),
    }
    rounds = [{name: cold_visit(*page) for name, page in pages.items()} for _ in range(VISITS)]
    for name in pages:
        seconds = sorted(visits[name][0] for visits in rounds)
        spread = f"{median(seconds):.1f} s ({seconds[0]:.1f} to {seconds[-1]:.1f})"
        print(f"{name}: {spread}; {megabytes(rounds[0][name][1])}")


def running(site: Path, profile: Path) -> None:
    from tokcourse.text import corpora

    live = {}
    with serve_site(site) as host, visit(host.url, profile) as visitor:
        page = visitor.page("live/merge-lab/index.html")
        page.get_by_text("Merge 1 of 16").wait_for()
        print("A step, on the toy corpus:", steps(page))
        page.get_by_label("Corpus (text").fill(" ".join(corpora.speeches(1990, 1999))[:100_000])
        page.get_by_text("of 1,000").wait_for()
        print("A step, on 100 kB:", steps(page))
        page.close()
        for core in CORES:
            notebook = visitor.lesson(core.name)
            live[core] = core_seconds(notebook)
            notebook.page.close()
    with start_lab(CORES) as lab:
        for core in CORES:
            notebook = LiveNotebook(lab.open(core.name).page)
            seconds = core_seconds(notebook)
            print(f"Core of {core.name[:2]}: {live[core]:.1f} s; installed, {seconds:.1f} s")
            notebook.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        site = build_site(Path(temporary, "site"), small_pyodide()).parent
        loading(site, build_bare(Path(temporary, "bare")))
        running(site, Path(temporary, "profile"))


if __name__ == "__main__":
    main()
