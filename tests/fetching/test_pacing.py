import asyncio
import threading
import time
from contextlib import aclosing
from email.utils import formatdate

import pytest

from dogdays.fetching.limits import Limits
from dogdays.fetching.outcome import Cause, Response
from dogdays.fetching.pacing import retry_after
from dogdays.fetching.servers import SharedServers
from tests.support.refusals import refusal
from tests.support.sites import Reply, redirect

NOW = 1_800_000_000


async def test_visits_and_processes_share_a_sites_pause(sites, start):
    site = sites({"/a": redirect("/b"), "/b": "B"})
    fetchers = [await start(pause=0.05), await start(pause=0.05)]
    await asyncio.gather(*(fetchers[n % 2].visit(n).get(site.url("/a")) for n in range(3)))
    assert len(site.hits) == 7 and min(site.gaps()) >= 0.05


async def test_crawl_delay_holds_after_robots_itself_and_in_the_next_process(sites, start):
    site = sites({"/robots.txt": "User-agent: *\nCrawl-delay: 0.15", "/a": "A"})
    for _ in range(2):
        await (await start()).visit(1).get(site.url("/a"))
    assert len(site.hits) == 3 and min(site.gaps()) >= 0.15


async def test_a_crawl_delay_past_the_deadline_means_fewer_pages_and_no_waiting(sites, start, state):
    site = sites({"/robots.txt": "User-agent: *\nCrawl-delay: 5000", "/a": "A"})
    for _ in range(2):
        async with asyncio.timeout(10):
            assert (await refusal((await start()).visit(1).get(site.url("/a")))).cause is Cause.BUDGET
    assert site.paths() == ["/robots.txt"]
    assert state.free_at[site.host] > time.time() + 4900


async def test_no_pause_is_slept_after_the_last_request(sites, start):
    site = sites()
    async with asyncio.timeout(10):
        assert (await (await start(pause=100)).visit(1).robots(site.url())).status == 404


@pytest.mark.parametrize("status", [429, 503])
async def test_retry_after_holds_for_later_processes(sites, start, state, status):
    site = sites({"/a": Reply(status, "", {"Retry-After": "216000"})})
    for _ in range(2):
        assert (await refusal((await start()).visit(1).get(site.url("/a")))).cause is Cause.RETRY_AFTER
    state.robots_files.clear()
    assert (await refusal((await start()).visit(1).get(site.url("/a")))).cause is Cause.RETRY_AFTER
    assert site.paths() == ["/robots.txt", "/a"]
    assert state.retry_at[site.host] == pytest.approx(time.time() + 216000, abs=30)
    assert not state.robots_files and not state.busy


async def test_a_short_retry_after_is_waited_out_by_the_next_request(sites, visit):
    site = sites({"/a": Reply(429, "", {"Retry-After": "0.3"}), "/b": "B"})
    await refusal(visit.get(site.url("/a")))
    await visit.get(site.url("/b"))
    assert site.gaps()[-1] >= 0.3


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (503, {"retry-after": "120"}, 120),
        (503, {"retry-after": formatdate(NOW + 500, usegmt=True)}, 500),
        (503, {"retry-after": formatdate(NOW, usegmt=True), "date": formatdate(NOW - 90, usegmt=True)}, 90),
        (503, {"retry-after": formatdate(NOW - 500, usegmt=True)}, None),
        (503, {"retry-after": "9" * 400}, Limits().longest_wait),
        (503, {"retry-after": "soon"}, None),
        (429, {"retry-after": "²"}, 3600),
        (429, {}, 3600),
        (200, {"retry-after": "120"}, None),
    ],
)
def test_reading_retry_after(status, headers, seconds):
    assert retry_after(Response("", status, headers, b""), NOW, Limits()) == (NOW + seconds if seconds else 0)


@pytest.fixture
def shared_server(sites, monkeypatch):
    """Many names on one loopback address."""
    server = sites()
    monkeypatch.setattr("dogdays.fetching.guard._addresses", lambda name: [server.host])
    return server


@pytest.fixture
def peaks(shared_server):
    """For each request for /a, how many were in flight."""
    flying, peaks = [], []

    def slow(handler):
        flying.append(1)
        peaks.append(len(flying))
        time.sleep(0.2)
        flying.pop()
        return "A"

    shared_server.pages["/a"] = slow
    return peaks


async def test_few_requests_are_in_flight_on_one_ip_address(shared_server, start, peaks):
    fetcher = await start(in_flight_per_ip=2)
    urls = [f"http://club{n}.example:{shared_server.port}/a" for n in range(6)]
    await asyncio.gather(*(fetcher.visit(1).get(url) for url in urls))
    assert len(peaks) == 6 and max(peaks) == 2


async def test_with_a_broker_that_cap_holds_across_processes(shared_server, start, broker, peaks):
    async with aclosing(SharedServers(broker.url, Limits(in_flight_per_ip=2))) as servers:
        fetchers = [await start(servers=servers, in_flight_per_ip=2) for _ in range(3)]
        urls = [f"http://club{n}.example:{shared_server.port}/a" for n in range(6)]
        await asyncio.gather(*(fetchers[n % 3].visit(1).get(url) for n, url in enumerate(urls)))
    assert len(peaks) == 6 and max(peaks) == 2


async def test_a_stalled_site_does_not_starve_its_neighbours(shared_server, start, state):
    release = threading.Event()
    shared_server.pages |= {"/stall": lambda handler: release.wait(20) and "late", "/a": "A"}
    fetcher = await start(in_flight_per_ip=1, stalled_after=0.1)
    stalled = asyncio.create_task(fetcher.visit(1).get(f"http://slow.example:{shared_server.port}/stall"))
    while "/stall" not in shared_server.paths():  # noqa: ASYNC110 (another thread writes it)
        await asyncio.sleep(0.01)
    assert (await fetcher.visit(2).get(f"http://quick.example:{shared_server.port}/a")).body == b"A"
    assert not stalled.done()
    stalled.cancel()
    await asyncio.wait([stalled])
    release.set()
    assert not state.busy and state.entries[-1].status == 0
