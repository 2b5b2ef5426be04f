import asyncio
import gzip
import socket
import ssl
import struct
import time
import tracemalloc

import brotli
import pytest
import trustme

from dogdays.fetching.outcome import Cause
from tests.support.refusals import refusal
from tests.support.sites import Reply

TEXT = b"".join(b"Trial %d\n" % number for number in range(30_000))
PACKERS = {"gzip": gzip.compress, "br": lambda data: brotli.compress(data, quality=1)}


def raw(data):
    return lambda handler: handler.wfile.write(data) and None


@pytest.mark.parametrize("encoding", PACKERS)
async def test_compressed_bodies_whole_cut_off_and_broken(sites, visit, encoding):
    packed, headers = PACKERS[encoding](TEXT), {"Content-Encoding": encoding}
    bodies = {"/whole": packed, "/cut": packed[:-200], "/broken": b"\xff" * 50}
    site = sites({path: Reply(200, body, headers) for path, body in bodies.items()})
    assert (await visit.get(site.url("/whole"))).body == TEXT
    for path in ("/cut", "/broken"):
        assert (await refusal(visit.get(site.url(path)))).cause is Cause.NETWORK


async def test_gzip_in_several_members(sites, visit):
    body = gzip.compress(b"one ") + gzip.compress(b"two") + b"\n"
    site = sites({"/a": Reply(200, body, {"Content-Encoding": "gzip"})})
    assert (await visit.get(site.url("/a"))).body == b"one two"


@pytest.mark.parametrize("encoding", PACKERS)
async def test_a_compression_bomb_is_refused_without_unpacking_it(sites, start, encoding):
    site = sites({"/a": Reply(200, PACKERS[encoding](bytes(40_000_000)), {"Content-Encoding": encoding})})
    visit = (await start(body=1_000_000)).visit(1)
    tracemalloc.start()
    refused = await refusal(visit.get(site.url("/a")))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert refused.cause is Cause.TOO_LARGE and peak < 10_000_000


async def test_the_size_limit_is_exact_and_ends_an_endless_body(sites, start):
    def endless(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        while True:
            handler.wfile.write(TEXT)

    site = sites({"/fits": "x" * 1000, "/over": "x" * 1001, "/endless": endless})
    visit = (await start(body=1000)).visit(1)
    assert len((await visit.get(site.url("/fits"))).body) == 1000
    for path in ("/over", "/endless"):
        assert (await refusal(visit.get(site.url(path)))).cause is Cause.TOO_LARGE


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\n")
    for _ in range(1000):
        handler.wfile.write(b"x")
        time.sleep(0.02)


def reset(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\nhalf of it")
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(handler.connection.detach())


BROKEN = {
    "drips": drip,
    "stalls": lambda handler: handler.rfile.read(1) and None,
    "resets": reset,
    "hangs up on a kept connection": lambda handler: None,
    "promises more": raw(b"HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\nshort"),
    "promises less": raw(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nfirst event, second event\r\n\r\n"),
    "drops the last chunk": raw(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n"),
    "speaks no HTTP": raw(b"Erika Beispiel\r\n\r\n"),
}


@pytest.mark.parametrize("fault", BROKEN)
async def test_a_broken_answer_is_refused_and_never_asked_for_again(sites, start, state, fault):
    site = sites({"/a": BROKEN[fault], "/b": "B"})
    visit = (await start(request_seconds=0.7)).visit(1)
    refused = await refusal(visit.get(site.url("/a")))
    assert refused.cause is Cause.NETWORK and "Erika" not in refused.reason
    assert state.entries[-1].status == 0
    assert (await visit.get(site.url("/b"))).body == b"B"
    assert site.paths() == ["/robots.txt", "/a", "/b"]


async def test_our_own_deadline_is_not_held_against_the_site(sites, start, state):
    site = sites({"/robots.txt": drip})
    visit = (await start()).visit(1, deadline=time.monotonic() + 0.2)
    assert (await refusal(visit.get(site.url("/a")))).cause is Cause.BUDGET
    assert not state.robots_files


async def test_odd_headers_are_plain_text(sites, visit):
    moved = b"HTTP/1.1 302 x\r\nLocation: /pr\xfcfung\r\nConnection: close\r\n\r\n"
    headers = {"ETag": '"\xfc"', "Server": "\xfc", "Content-Security-Policy": "x" * 20_000}
    site = sites({"/a": raw(moved), "/pr%FCfung": Reply(200, "A", headers)})
    response = await visit.get(site.url("/a"))
    assert (response.body, response.etag) == (b"A", None)
    assert "".join(response.headers.values()).encode()


async def test_proxies_of_the_environment_are_ignored(sites, start, monkeypatch):
    proxy, site = sites(), sites({"/a": "A"})
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, proxy.origin)
    assert (await (await start()).visit(1).get(site.url("/a"))).body == b"A"
    assert not proxy.hits


async def test_a_connection_is_kept_over_a_pause_and_then_closed(sites, visit):
    connections = []
    site = sites({"/a": lambda handler: connections.append(handler.connection) or "A"})
    await visit.get(site.url("/a"))
    assert len({hit.port for hit in site.hits}) == 1
    async with asyncio.timeout(10):
        while connections[0].fileno() >= 0:  # noqa: ASYNC110 (another thread closes it)
            await asyncio.sleep(0.05)


async def test_a_connection_that_the_server_is_about_to_close_is_not_used_again(sites, visit):
    site = sites({"/robots.txt": Reply(200, "", {"Keep-Alive": "timeout=1, max=100"}), "/a": "A"})
    await visit.get(site.url("/a"))
    assert len({hit.port for hit in site.hits}) == 2


@pytest.mark.parametrize(
    ("name", "trusted", "read"),
    [("127.0.0.10", True, True), ("127.0.0.10", False, False), ("other.example", True, False)],
)
async def test_tls_is_verified(sites, start, name, trusted, read):
    authority = trustme.CA()
    server, client = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), ssl.create_default_context()
    authority.issue_cert(name).configure_cert(server)
    authority.configure_trust(client)
    site = sites({"/a": "A"}, host="127.0.0.10", tls=server)
    request = (await start(tls=client if trusted else None)).visit(1).get(site.url("/a"))
    if read:
        assert (await request).body == b"A"
    else:
        assert "certificate could not be verified" in (await refusal(request)).reason
        assert not site.hits
