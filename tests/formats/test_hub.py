"""Fetching, with and without a network. The hub here is a server of our own on the loopback."""

import hashlib
import io
import json
import logging
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

import tokcourse as tc
from tests.support.serving import running
from tokcourse import cli
from tokcourse.formats import hub

GPT2 = "openai-community/gpt2"
MAIN = "a" * 40
SMOL_REVISION = hub.MODELS[hub.LANGUAGE_MODEL]
CONTENT = json.dumps({"model": {"vocab": {"a": 0, "aa": 1}, "merges": ["a a"]}}).encode()


class FakeHub(BaseHTTPRequestHandler):
    """Has one small file, for GPT-2 at its pinned revision and for someone/else at main.

    Every file of the language model is that file too.
    """

    def do_HEAD(self):
        self.server.requests.append(self.path)
        revision = {
            f"/{GPT2}/resolve/{hub.MODELS[GPT2]}/tokenizer.json": hub.MODELS[GPT2],
            "/someone/else/resolve/main/tokenizer.json": MAIN,
        }.get(self.path)
        if self.path.startswith(f"/{hub.LANGUAGE_MODEL}/resolve/{SMOL_REVISION}/"):
            revision = SMOL_REVISION
        status, headers = self.server.status, self.server.headers
        if revision and self.server.hiccups[self.command]:
            status, headers = self.server.hiccups[self.command].pop(0)
        self.send_response(status or (200 if revision else 404))
        if revision and not status:
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", hashlib.sha1(CONTENT).hexdigest())
            self.send_header("X-HF-Warning", "unauthenticated; Please set a token.")
        for header in headers.items():
            self.send_header(*header)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONTENT)

    def log_message(self, *_):
        pass


@pytest.fixture
def point_at(monkeypatch, tmp_path):
    """Give the client an empty cache and a port of ours, in this process and in its children."""

    def point_at(port):
        endpoint = f"http://127.0.0.1:{port}"
        template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setenv("HF_ENDPOINT", endpoint)
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in "HF_HUB_OFFLINE", "HF_TOKEN":
            monkeypatch.delenv(name, raising=False)
        monkeypatch.chdir(tmp_path)

    return point_at


@pytest.fixture
def server(point_at):
    with running(FakeHub) as server:
        server.requests, server.status, server.headers = [], None, {}
        server.hiccups = {"HEAD": [], "GET": []}  # the first replies about a file that it has
        point_at(server.server_port)
        yield server


@pytest.fixture
def dead_socket(point_at):
    """Refuses connections; or, once it listens, takes them and never says a word."""
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        point_at(dead.getsockname()[1])
        yield dead


@pytest.fixture
def waits(monkeypatch):
    """The pauses that were asked for, none of which is really made."""
    waits = []
    monkeypatch.setattr("huggingface_hub.utils._http.time", SimpleNamespace(sleep=waits.append))
    return waits


def complaint_of_download():
    with pytest.raises(SystemExit) as stop:
        cli.main(["download"])
    assert "tokcourse download" not in stop.value.code
    return stop.value.code


def assert_gives_up():
    with pytest.raises(ConnectionError, match="(?s)can't be reached.* -m tokcourse download`"):
        tc.pretrained(GPT2)


@pytest.mark.parametrize(("name", "revision"), [(GPT2, hub.MODELS[GPT2]), ("someone/else", MAIN)])
def test_a_file_is_downloaded_once_and_then_needs_no_network(server, name, revision):
    path = hub.fetch(name)
    assert (path.parent.name, path.read_bytes()) == (revision, CONTENT)
    server.requests.clear()
    assert hub.fetch(name) == path
    assert tc.pretrained(name).encode("aaa") == [1, 0]
    assert server.requests == []


def test_a_fetched_file_is_known_as_its_models(server):
    assert hub.on_disk(GPT2) is None
    assert server.requests == []
    assert hub.name_of(hub.fetch(GPT2)) == GPT2
    assert hub.name_of(hub.fetch("someone/else")) is None


def test_a_short_name_is_the_same_pinned_model(server):
    assert tc.pretrained("gpt2").encode("aa") == [1]
    assert hub.on_disk(GPT2).read_bytes() == CONTENT


def test_a_download_prints_nothing(server):
    code = f"import tokcourse as tc; tc.pretrained({GPT2!r})"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
    assert hub.on_disk(GPT2).read_bytes() == CONTENT


def test_the_weights_are_announced_and_watched_but_only_once(server):
    command = [
        sys.executable,
        "-c",
        "from tokcourse.formats import hub; hub.fetch_language_model()",
    ]
    as_if_a_terminal = os.environ | {"TQDM_POSITION": "-1"}
    first, second = (
        subprocess.run(command, capture_output=True, check=True, env=as_if_a_terminal).stderr
        for _ in range(2)
    )
    assert first.index(b"269 MB") < first.index(b"100%")
    assert second == b""


def test_download_fetches_the_weights_only_when_asked(server, monkeypatch, capsys):
    monkeypatch.setattr(hub, "MODELS", {n: hub.MODELS[n] for n in (GPT2, hub.LANGUAGE_MODEL)})
    cli.main(["download"])
    assert not any(hub.WEIGHTS in request for request in server.requests)
    cli.main(["download", "--model"])
    assert "The language model" in capsys.readouterr().out
    server.requests.clear()
    assert [path.name for path in hub.fetch_language_model()][0] == hub.WEIGHTS
    assert server.requests == []


def test_with_no_weights_and_no_network_the_reader_is_told_what_to_run(dead_socket, capsys):
    with pytest.raises(ConnectionError, match="(?s)269 MB.*reached.*tokcourse download --model`"):
        tc.language_model.__wrapped__()  # past the copy that another test may have loaded
    assert capsys.readouterr().err == ""


def test_a_download_leaves_the_client_settings_as_they_were(server):
    from huggingface_hub.utils import are_progress_bars_disabled

    before = are_progress_bars_disabled()
    hub.fetch(GPT2)
    assert are_progress_bars_disabled() == before
    assert not any(handler.filters for handler in logging.getLogger("huggingface_hub").handlers)


def test_a_refused_connection_is_not_tried_again(dead_socket, waits):
    assert_gives_up()
    assert waits == []


def test_a_network_that_never_answers(dead_socket, monkeypatch, waits):
    dead_socket.listen()
    monkeypatch.setattr(hub, "SECONDS_TO_ANSWER", 0.3)
    assert_gives_up()
    assert waits == []


def test_a_name_lookup_that_hangs(dead_socket, monkeypatch):
    finished, returned = threading.Event(), []

    def hang(*_, **__):
        returned.append(finished.wait(30))
        return []

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    monkeypatch.setattr(hub, "SECONDS_TO_ANSWER", 0.3)
    assert_gives_up()
    assert returned == []
    finished.set()


def test_the_command_that_is_advised_runs_with_nothing_on_the_path(dead_socket):
    with pytest.raises(ConnectionError) as caught:
        hub.fetch(GPT2)
    command = caught.value.__notes__[0].split("`")[1] + " --help"
    run = subprocess.run(command, shell=True, env=os.environ | {"PATH": ""}, capture_output=True)
    assert (run.returncode, b"--model" in run.stdout) == (0, True)


def test_what_a_browser_lacks_is_not_needed_for_importing():
    lacking = ["huggingface_hub", "tokenizers", "threading", "subprocess"]
    code = (
        "import sys, regex, logging\n"  # these two import `threading`, and start no thread
        f"sys.modules.update(dict.fromkeys({lacking}))\n"
        "import tokcourse.formats.huggingface, tokcourse.formats.hub, tokcourse.measuring"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_download_does_not_advise_itself_when_offline(dead_socket):
    assert "can't be reached" in complaint_of_download()


def test_download_is_not_advised_for_a_model_that_it_would_not_fetch(dead_socket):
    with pytest.raises(ConnectionError, match="can't be reached") as caught:
        hub.fetch("someone/else")
    assert "tokcourse download" not in caught.exconly()


@pytest.mark.parametrize(
    ("status", "headers", "cause"),
    [
        (200, {}, "does not seem to be"),
        (401, {}, "HTTP 401 Unauthorized"),
        (403, {}, "HTTP 403 Forbidden"),
        (404, {"X-Error-Code": "RevisionNotFound"}, "HTTP 404 Not Found"),
        (429, {}, "HTTP 429 Too Many Requests"),
        (503, {}, "try again later"),
    ],
)
def test_a_failure_names_its_cause(server, waits, status, headers, cause):
    server.status, server.headers = status, headers
    complaint = complaint_of_download()
    assert cause in complaint and "spelling" not in complaint
    assert bool(waits) == (status == 429)
    with pytest.raises(ConnectionError):  # the error on which tests that need the hub skip
        hub.fetch(GPT2)


def test_a_refusal_of_another_model_is_not_called_a_misspelling(server):
    server.status = 403
    with pytest.raises(ConnectionError, match="Forbidden"):
        hub.fetch("someone/else")


@pytest.mark.parametrize(("name", "advice"), [(GPT2, "HF_TOKEN"), ("someone/else", "expired")])
def test_a_token_that_has_expired(server, monkeypatch, name, advice):
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    monkeypatch.setenv("HF_TOKEN", "made-up")
    server.status = 401
    with pytest.raises(OSError, match=advice):
        hub.fetch(name)


def test_offline_mode_is_named_and_still_gives_what_is_here(server, monkeypatch):
    path = hub.fetch(GPT2)
    server.requests.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert hub.fetch(GPT2) == path
    assert "HF_HUB_OFFLINE" in complaint_of_download()
    assert server.requests == []


@pytest.mark.parametrize("method", ["HEAD", "GET"])
def test_a_busy_hub_is_waited_for_aloud(server, waits, monkeypatch, method):
    said = io.StringIO()
    monkeypatch.setattr(logging.getLogger("huggingface_hub").handlers[0], "stream", said)
    server.hiccups[method] = [(429, {"RateLimit": '"resolvers";r=0;t=55'})] * 2
    assert hub.fetch(GPT2).read_bytes() == CONTENT
    assert min(waits) >= 55
    assert [line.split()[2] for line in said.getvalue().splitlines()] == ["Waiting"] * len(waits)


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_hub(server):
    Path(constants.HF_HUB_CACHE).touch()
    with pytest.raises(OSError) as caught:
        hub.fetch(GPT2)
    assert caught.value.filename.startswith(constants.HF_HUB_CACHE)


@pytest.mark.parametrize(
    ("status", "code"), [(404, "EntryNotFound"), (401, "RepoNotFound"), (404, ""), (401, "")]
)
def test_a_name_that_the_hub_lacks(server, status, code):
    server.status, server.headers = status, {"X-Error-Code": code}
    with pytest.raises(FileNotFoundError, match="no tokenizer.json for 'no/such'.*spelling"):
        tc.pretrained("no/such")


def test_a_model_behind_terms(server):
    server.status, server.headers = 403, {"X-Error-Code": "GatedRepo"}
    with pytest.raises(PermissionError, match="accept its terms"):
        tc.pretrained("someone/else")


@pytest.mark.parametrize(
    "place",
    [
        "mine.json",
        "out/tokenizer.json",
        "./mine",
        "a/b/c",
        "my file",
        "empty",
        "empty/x",
        Path("x"),
    ],
)
def test_a_missing_path_is_not_taken_for_a_hub_name(server, place):
    Path("empty").mkdir()
    with pytest.raises(FileNotFoundError, match="There is no file"):
        tc.pretrained(place)
    assert server.requests == []


@pytest.mark.parametrize(("ci", "outcome"), [("", "1 skipped"), ("true", "1 failed")])
def test_hub_tests_skip_offline_but_fail_in_ci(dead_socket, tmp_path, ci, outcome):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    test = f"def test_it(real):\n    assert real({GPT2!r})\n"
    (tmp_path / "test_it.py").write_text(test, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-rs"],
        env=os.environ | {"CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert outcome in run.stdout and "can't be reached" in run.stdout
