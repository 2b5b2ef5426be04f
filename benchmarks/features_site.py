"""The operators' and the staff's side of a running `dogdays serve`, for benchmarks/features.py."""

import html
import os
import re
import subprocess
import sys
import time
from statistics import median

import features_files as files
import psutil
import requests
from browsing import serving

PASSWORD = "a long benchmark password"
ROUNDS = 3
CONSOLE = ("", "inbox/", "sources/", "sources/?q=verein+123", "sources/1/", "events/?q=turnier", "ledger/")
GRANT = """
import sys, django; django.setup()
from django.utils import timezone
from dogdays.sources.models import Source
from dogdays.web.operators import access, links
source, now = Source.objects.get(pk=sys.argv[1]), timezone.now()
print(links.PRIVATE.path(access.grant(source, "a@club.example", now).key), access.new_token(source, now))
"""


class Visitor:
    def __init__(self, port):
        self.base, self.session = f"http://127.0.0.1:{port}", requests.Session()
        self.session.trust_env = False

    def ask(self, method, path, **options):
        """The server's CPU time and the wait, as a cell. The answer is kept in `text`."""
        cpu, start = server_cpu(), time.perf_counter()
        response = self.session.request(method, self.base + path, **options)
        waited, self.text = time.perf_counter() - start, response.text
        assert response.status_code == 200, (path, response.status_code, self.text[:300])
        return server_cpu() - cpu, waited

    def get(self, path):
        self.ask("GET", path)
        return tuple(map(median, zip(*(self.ask("GET", path) for _ in range(ROUNDS)), strict=True)))

    def post(self, path, attached=None, **fields):
        fields["csrfmiddlewaretoken"] = self.session.cookies.get("csrftoken")
        return self.ask("POST", path, data=fields, files=attached)


def server_cpu():
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def until_idle():
    start, cpu = time.perf_counter(), server_cpu()
    while True:
        before, waited = server_cpu(), time.perf_counter() - start
        time.sleep(1)
        if server_cpu() - before < 0.03:
            return before - cpu, waited


def channel(home, name):
    """A source for uploads: its number, private page and push token."""
    home.run("hand-over", "--name", name, "--link", f"https://{name}.example/", "--evidence", "A letter.")
    number = home.printed().strip()
    environment = os.environ | home.settings | {"DJANGO_SETTINGS_MODULE": "dogdays.django_settings"}
    return number, *subprocess.check_output(
        [sys.executable, "-c", GRANT, number], env=environment
    ).decode().split()


def uploading(visitor, private, number):
    visitor.ask("GET", f"{private}upload/")
    attached = {"file": ("termine.csv", files.sheet(files.events(number)))}
    yield f"upload page, preview of {number:,} events", visitor.post(f"{private}upload/", attached)
    sealed = html.unescape(re.search(r'name="sealed" value="([^"]+)"', visitor.text)[1])
    yield "and publishing them", visitor.post(f"{private}upload/", sealed=sealed)
    yield "and their status page", visitor.get(private)


def pushing(visitor, source, token, number):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    options = {"data": files.pushed(files.events(number)), "headers": headers}
    for name in (f"push, {number:,} events", "and the same again"):
        yield name, visitor.ask("PUT", f"/api/v1/sources/{source}/events", **options)


def console(visitor):
    visitor.ask("GET", "/staff/sign-in/")
    visitor.post("/staff/sign-in/", username="timer", password=PASSWORD)
    for path in CONSOLE:
        yield f"/staff/{path}", visitor.get(f"/staff/{path}")
    address = "https://small-upload.example/"
    form = {"address": address, "confirmed": address, "evidence": "A letter.", "given_on": "2026-01-01"}
    yield "console, purge of 30 events", visitor.post("/staff/ledger/purge/", **form)
    assert "listings removed" in visitor.text


def site(home):
    """Yields a name, and the server's CPU seconds with the seconds waited."""
    home.run("staff", "timer", typed=PASSWORD)
    names = ("small-upload", "large-upload", "small-push", "large-push")
    small_upload, large_upload, small_push, large_push = (channel(home, name) for name in names)
    with serving([sys.executable, "-m", "dogdays", "serve", "--no-schedule"], home.folder) as port:
        visitor = Visitor(port)
        yield "first page after the start", visitor.ask("GET", "/")
        yield "loading past events, in the background", until_idle()
        yield from uploading(visitor, small_upload[1], 30)
        yield from pushing(visitor, small_push[0], small_push[2], 40)
        yield from uploading(visitor, large_upload[1], 5000)
        yield from pushing(visitor, large_push[0], large_push[2], 9000)
        yield from console(visitor)
