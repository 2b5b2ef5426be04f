"""Real sites on loopback, each on an address of its own, with access logs."""

import hashlib
import itertools
import selectors
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest

ALLOW_NETWORKS = "127.0.0.0/24"
NETWORKS = (ip_network(ALLOW_NETWORKS),)
TYPES = {
    ".txt": "text/plain; charset=utf-8",
    ".ics": "text/calendar; charset=utf-8",
    ".json": "application/json",
    ".csv": "text/csv; charset=utf-8",
    ".xml": "application/xml",
    ".pdf": "application/pdf",
    ".js": "text/javascript",
}


@dataclass
class Reply:
    status: int = 200
    body: str | bytes = ""
    headers: dict[str, str] = field(default_factory=dict)


def redirect(location, status=302):
    return Reply(status, headers={"Location": location})


@dataclass
class Hit:
    at: float  # monotonic
    path: str
    headers: dict[str, str]  # names in lower case
    port: int  # the client's, which tells its connections apart
    status: int | None = None


# A function gets the request handler. It returns a page, or writes to `wfile` itself and returns None.
Page = str | bytes | Reply | Callable


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # the client may hang up
            super().handle()

    def do_GET(self):
        site = self.server.site
        headers = {name.lower(): value for name, value in self.headers.items()}
        hit = Hit(time.monotonic(), self.path, headers, self.client_address[1])
        site.hits.append(hit)
        page = site.pages.get(self.path, Reply(404, "Not found"))
        page = page(self) if callable(page) else page
        if page is None:
            self.close_connection = True
            return
        reply = page if isinstance(page, Reply) else Reply(200, page)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        suffix = "." + self.path.partition("?")[0].rpartition(".")[2]
        sent = {"Content-Type": TYPES.get(suffix, "text/html; charset=utf-8")}
        if site.etags:
            sent["ETag"] = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        sent |= reply.headers
        unchanged = reply.status == 200 and "ETag" in sent and headers.get("if-none-match") == sent["ETag"]
        hit.status = 304 if unchanged else reply.status
        self.send_response(hit.status)
        for name, value in (sent if unchanged else {"Content-Length": str(len(body))} | sent).items():
            self.send_header(name, value)
        self.end_headers()
        if not unchanged and self.command != "HEAD":
            self.wfile.write(body)

    do_HEAD = do_POST = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def server_bind(self):
        self.socket.bind(self.server_address)  # without the base class's look-up of its own name
        self.server_port = self.socket.getsockname()[1]


class Site:
    """`pages` maps a path with its query to a page, and may be changed at any time."""

    def __init__(self, pages, host, etags=True, tls: ssl.SSLContext | None = None):
        self.pages: dict[str, Page] = dict(pages)
        self.host, self.etags = host, etags
        self.hits: list[Hit] = []
        self._server = Server((host, 0), Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(
                self._server.socket, server_side=True, do_handshake_on_connect=False
            )
        self.port = self._server.server_port
        self.origin = f"{'https' if tls else 'http'}://{host}:{self.port}"
        self._stop, self._stopped = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self._server, selectors.EVENT_READ)
            selector.register(self._stopped, selectors.EVENT_READ)
            while all(key.fileobj is self._server for key, _ in selector.select()):
                self._server.handle_request()

    def url(self, path="/"):
        return self.origin + path

    def paths(self):
        """All that was asked for, in order."""
        return [hit.path for hit in self.hits]

    def gaps(self):
        return [later.at - earlier.at for earlier, later in itertools.pairwise(self.hits)]

    def close(self):
        """From now on, connections are refused."""
        self._stop.close()
        self._thread.join()
        self._stopped.close()
        self._server.server_close()


class Sites:
    """Call it to start a site. As a context manager it closes them all."""

    def __init__(self):
        self.all: list[Site] = []
        self._hosts = (f"127.0.0.{number}" for number in range(10, 255))

    def __call__(self, pages=(), *, host=None, etags=True, tls=None):
        self.all.append(Site(pages, host or next(self._hosts), etags, tls))
        return self.all[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for site in self.all:
            site.close()


@pytest.fixture
def sites():
    with Sites() as made:
        yield made
