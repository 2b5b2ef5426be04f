import asyncio
import socket
import threading
from ipaddress import ip_network

import pytest

from dogdays.fetching.guard import is_public
from dogdays.fetching.outcome import Cause
from tests.support.refusals import refusal
from tests.support.sites import redirect

NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16
    192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fec0::1
    fd00:ec2::254 ff02::1 ::ffff:127.0.0.1 ::ffff:169.254.169.254 ::10.0.0.1 ::ffff:0:10.0.0.1
    64:ff9b::10.0.0.1 64:ff9b::0.0.0.0 64:ff9b:1::1 2002:7f00:1:: 2002:a9fe:a9fe::1 2001::1 2001:db8::1
"""


@pytest.mark.parametrize("ip", NOT_PUBLIC.split())
def test_not_public(ip):
    assert not is_public(ip)


@pytest.mark.parametrize("ip", ["93.184.216.34", "2a01:4f8::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])
def test_public(ip):
    assert is_public(ip)


def test_allowed_networks_open_those_and_no_others():
    allowed = [ip_network("10.0.0.0/24")]
    assert is_public("10.0.0.9", allowed) and is_public("::ffff:10.0.0.9", allowed)
    assert not is_public("10.0.1.9", allowed) and not is_public("64:ff9b::10.0.0.9", allowed)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433", "[::ffff:127.0.0.1]"])
async def test_loopback_is_refused_by_default_in_any_spelling(sites, start, state, host):
    site = sites({"/a": "A"}, host="127.0.0.1")
    refused = await refusal((await start(networks=())).visit(1).get(f"http://{host}:{site.port}/a"))
    assert refused.cause is Cause.NOT_PUBLIC
    assert not site.hits and state.entries[-1].row == 2


@pytest.mark.parametrize("path", ["/a", "/robots.txt"])
async def test_no_redirect_leaves_the_allowed_networks(sites, visit, path):
    private = sites(host="127.0.1.10")
    site = sites({path: redirect(private.url(path))})
    assert "not on the public web" in (await refusal(visit.get(site.url("/a")))).reason
    assert not private.hits


async def test_only_addresses_that_were_checked_are_connected_to(sites, visit, monkeypatch):
    site = sites({"/a": lambda handler: setattr(handler, "close_connection", True) or "A"})
    with socket.create_server(("127.0.1.10", site.port)) as private:
        answers = iter([["127.0.1.10", site.host]])
        monkeypatch.setattr("dogdays.fetching.guard._addresses", lambda name: next(answers, ["127.0.1.10"]))
        assert (await visit.get(f"http://club.example:{site.port}/a")).body == b"A"
        private.setblocking(False)
        with pytest.raises(BlockingIOError):
            private.accept()


async def test_slow_names_hold_up_no_others(sites, start, monkeypatch):
    site, release = sites({"/a": "A"}), threading.Event()

    def addresses(name):
        if name.startswith("slow"):
            release.wait(20)
            raise socket.gaierror
        return [site.host]

    monkeypatch.setattr("dogdays.fetching.guard._addresses", addresses)
    fetcher = await start()
    slow = asyncio.gather(*(refusal(fetcher.visit(n).get(f"http://slow{n}.example/")) for n in range(60)))
    await asyncio.sleep(0)
    assert (await fetcher.visit(99).get(f"http://club.example:{site.port}/a")).body == b"A"
    assert not slow.done()
    release.set()
    assert {refused.cause for refused in await slow} == {Cause.ROBOTS_UNREACHABLE}
