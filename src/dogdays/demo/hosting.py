"""Serves the invented sites on loopback."""

import threading
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type

NETWORK = "127.0.0.0/24"


def host(pages: Mapping[str, str], number: int) -> str:
    """Starts a server that lives as long as this process, and returns its origin."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = pages.get(self.path, "").encode()
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", f"{guess_type(self.path)[0] or 'text/html'}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            """Stays quiet: the sync's table tells the story."""

    address = f"127.0.0.{100 + number}"
    try:
        server = ThreadingHTTPServer((address, 0), Handler)
    except OSError:  # macOS has one loopback address, so the clubs share a site and its pauses
        address = "127.0.0.1"
        server = ThreadingHTTPServer((address, 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://{address}:{server.server_port}"
