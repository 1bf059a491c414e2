"""Building files, by a template or by another program, and putting them in a folder."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from tokcourse.files import fingerprint
from tokcourse.views.markup import Html
from tokcourse.writing import write_files, write_record

Files = dict[str, bytes]  # by their paths within a folder

FOLDERS = ["grading/templates", "slides_assets", "worksheets/templates"]
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).parent / folder for folder in FOLDERS]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    # The package's views have escaped their text already; Jinja escapes all else.
    finalize=lambda value: Markup(value.source) if isinstance(value, Html) else value,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode("utf-8", "backslashreplace")


def built_by(module: str, arguments: list[str], sources: Files, leave_out: list[str]) -> Files:
    """What a program writes to `_output/`, when it is run in a folder that has these `sources`."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), sources)
        command = [sys.executable, "-X", "utf8", "-W", "ignore", "-m", module, *arguments]
        run = subprocess.run(command, cwd=folder, capture_output=True)
        said = run.stderr.decode("utf-8", "replace")
        if run.returncode:
            raise ValueError(f"{module} couldn't build the pages:\n{said}")
        sys.stderr.write(said)  # a warning, such as of a broken link, leaves usable pages
        return files_in(Path(folder, "_output"), leave_out)


def publish(files: Mapping[str, bytes], out: Path, kind: str, add: bool = False) -> Path:
    """Write `files` under `out`, and give the index.

    They are noted, so that the next build of this `kind` keeps a copy only of edited ones. It
    takes away those that it doesn't make again, unless it is to `add` to them.
    """
    out, last = out.expanduser().resolve(), last_build(out, kind)
    noted = (last if add else {}) | {name: fingerprint(files[name]) for name in files}
    gone = dict.fromkeys(last.keys() - noted.keys())
    write_files(out, {**gone, **files}, ours=last)
    write_record(_record(out, kind), json.dumps(noted, indent=1, sort_keys=True).encode("utf-8"))
    return out / "index.html"


def files_in(folder: Path, leave_out: Sequence[str] = ()) -> Files:
    """The files under a folder, by their names within it, but for those that fit a pattern."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(map(path.match, leave_out))
    }


def last_build(out: Path, kind: str) -> dict[str, str]:
    """The files that are left of the last build, each with its fingerprint as it was written."""
    out = out.expanduser().resolve()
    try:
        noted = dict(json.loads(_record(out, kind).read_bytes()))
        inside = [name for name in noted if (out / name).resolve().is_relative_to(out)]
    except (OSError, ValueError, TypeError):
        return {}
    return {name: noted[name] for name in inside if (out / name).is_file()}


def _record(out: Path, kind: str) -> Path:
    return out / f".tokcourse-{kind}.json"
