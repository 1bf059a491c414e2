"""HTTP servers of the tests' own, on loopback."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def running(handler):
    """A server on a free port, answering from a thread."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def serve(folder):
    """The address at which a folder's files are served."""
    with running(partial(QuietHandler, directory=folder)) as server:
        yield f"http://127.0.0.1:{server.server_port}"
