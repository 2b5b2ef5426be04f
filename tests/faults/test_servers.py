"""A whole night among servers that misbehave, and inputs at and past the limits on size."""

import gzip
import re
import socket
import struct
import time

from dogdays.sources.health import Health
from tests.support.faults import add_clubs, calendar, editions, limited, next_night
from tests.support.nights import event, page
from tests.support.sites import Reply, redirect

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
# It would be a sound page with fewer events, were it taken for whole.
PART = page(event(200, "Hoopers-Turnier")).encode()


def drip(request):
    request.wfile.write(HEAD + b"\r\n" + PART)
    while True:
        request.wfile.write(b" ")
        time.sleep(0.05)


def stall(request):
    request.rfile.read(1)  # until the client gives up


def reset(request):
    request.wfile.write(HEAD + b"\r\n" + PART)
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(request.connection.detach())


def promise_more(request):
    request.wfile.write(HEAD + b"Content-Length: 99999\r\n\r\n" + PART)


def promise_less(request):
    request.wfile.write(HEAD + b"Content-Length: 40\r\n\r\n" + PART)


def pour(request):
    request.wfile.write(HEAD + b"\r\n" + PART)
    while True:
        request.wfile.write(b" " * 1_000_000)


def bomb(request):
    """4 GB in 4 MB."""
    return Reply(
        200, gzip.compress(PART) + gzip.compress(b" " * 80_000_000) * 50, {"Content-Encoding": "gzip"}
    )


FAULTS = [
    (drip, "did not finish"),
    (stall, "did not finish"),
    (reset, "cut off|closed the connection"),
    (redirect("/"), "redirect"),
    (promise_more, "cut off"),
    (promise_less, "not valid HTTP|No events"),
    (Reply(200, gzip.compress(PART)[:-20], {"Content-Encoding": "gzip"}), "cut off"),
    (Reply(500, PART), "answers 500"),
]


def test_they_lose_no_event_and_harm_no_other_site(nights, sites):
    sound, *faulty = clubs = [sites({"/": calendar(number)}) for number in range(len(FAULTS) + 1)]
    sources = [nights.add(club.url()) for club in clubs]
    nights.sync()
    before = nights.events()
    sound.pages["/"] = calendar(0, events=3)
    for club, (fault, _) in zip(faulty, FAULTS, strict=True):
        club.pages["/"] = fault

    for _ in range(2):  # an event goes only when it is missed twice
        results = {result.source_id: result for result in nights.next(request_seconds=1.5)}
        assert results[sources[0].pk].health is Health.FINE
        for source, (_, reason) in zip(sources[1:], FAULTS, strict=True):
            assert results[source.pk].health is not Health.FINE
            assert re.search(reason, results[source.pk].reason)
    (new,) = [each for each in nights.events() if each not in before]
    assert new.sources[0].source_id == sources[0].pk
    assert len(nights.events()) == len(before) + 1


def test_the_limits_on_size_hold_under_a_cap_on_memory_and_time(installation, sites):
    *too_large, large, deep = clubs = add_clubs(installation, sites, 5)
    installation("sync")
    before = editions(installation)
    next_night(installation, clubs)
    for club, fault in zip(too_large, (pour, bomb, PART + b" " * 20_000_000), strict=True):
        club.pages["/"] = fault
    large.pages["/"] = calendar(3, edition=1) + f"<p>{'Platzordnung und Anfahrt. ' * 40}</p>" * 18_000
    deep.pages["/"] = calendar(4, edition=1) + "<div>" * 5_000

    report = installation("sync", **limited(DATA=1_000_000_000, CPU=30)).stdout
    assert report.count("larger than the limit of 20 MB") == 3
    assert editions(installation) == before | {c.url(): [1, 1] for c in (large, deep)}


def test_a_file_past_the_limit_is_refused_unread(installation, tmp_path):
    words = ("--name", "Eichengrund", "--link", "https://club.example/", "--evidence", "e-mail")
    number, file = installation("hand-over", *words).stdout.strip(), tmp_path / "events.ics"
    with file.open("wb") as sparse:
        sparse.truncate(3_000_000_000)
    for command in (("upload", number), ("read",), ("terms",), ("import",)):
        assert " MB" in installation(*command, file, code=1, **limited(DATA=500_000_000, CPU=10)).stderr
