"""Every feature but the night and the public pages, through the command line and `dogdays serve`.

python benchmarks/features.py [--peer PYTHON] [--folder DIR] [--only files|feed|commands|site]

Prints Markdown tables. With --folder, the installations are built there once; each run works on copies.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import features_files as files
from features_site import site

HERE = Path(__file__).parent
DOGDAYS = Path(sys.executable).with_name("dogdays")
SET_UP = ("init", "--url", "http://127.0.0.1:8000", "--contact", "data@calendar.example")
FEED_EVENTS, FEED_COMING = 24_000, 0.08
# name, writer, events in the large file, the peer's job
FORMATS = [
    ("feed.ics", files.feed, FEED_EVENTS, "feed"),
    ("json-ld.html", files.linked_data, 17_000, "page"),
    ("table.html", files.page, 37_000, None),
    ("sheet.csv", files.sheet, 47_000, None),
    ("sheet.xlsx", files.workbook, 10_000, None),
    ("data.json", files.data, 32_000, None),
    ("list.txt", files.text, 10_000, None),
    ("list.pdf", files.pdf, 2_500, None),
]
# Linux starts a child's peak memory at its parent's, so a small process stands in between.
METER = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
open(sys.argv[1], "w").write(f"{used.ru_utime + used.ru_stime} {used.ru_maxrss / 1000}")
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    cpu: float
    megabytes: float
    wall: float

    def __str__(self):
        return f"{self.cpu:.2f} ({self.wall:.1f}) s, {self.megabytes:.0f} MB"


class Home:
    """A data folder, and the commands run on it."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.settings = folder, {"DOGDAYS_HOME": str(folder)}

    def measure(self, *line, typed=""):
        meter, start = self.folder / "meter", time.perf_counter()
        with (self.folder / "printed").open("w") as printed:
            done = subprocess.run(
                [sys.executable, "-S", "-c", METER, meter, *map(str, line)],
                env=os.environ | self.settings,
                input=typed.encode(),
                stdout=printed,
                stderr=subprocess.PIPE,
            )
        if done.returncode:
            sys.exit(f"{line} failed: {done.stderr.decode()[-2000:]}")
        return Cost(*map(float, meter.read_text().split()), time.perf_counter() - start)

    def run(self, *words, typed=""):
        return self.measure(DOGDAYS, *words, typed=typed)

    def peer(self, python, job, file, ours):
        """Two cells: the peer's cost, and how many times as fast we are."""
        if not (python and job):
            return "", ""
        theirs = self.measure(python, "-P", HERE / "features_peers.py", job, file)
        return theirs, f"{theirs.cpu / ours.cpu:.1f}"

    def printed(self):
        return (self.folder / "printed").read_text()

    def file(self, name, body):
        (self.folder / name).write_bytes(body)
        return self.folder / name


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heads(*cells):
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def reading(scratch, python):
    home = Home(scratch / "files")
    heads("`read --json`", "MB", "Events", "CPU (wall), memory", "Plain libraries", "Times as fast")
    for name, write, most, job in FORMATS:
        for number in (30, most):
            file = home.file(name, write(files.events(number, FEED_COMING if job == "feed" else 1)))
            if number != most:
                home.run("read", file)  # compiles what this format needs
            cost = home.run("read", "--json", "--country", "DE", file)
            size, found = f"{file.stat().st_size / 1e6:.2f}", home.printed().count("\n")
            assert found >= 0.95 * number, (name, found)
            row(name, size, f"{found:,}", cost, *home.peer(python, job, file, cost))


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def long_feed(scratch, python):
    """In an installation of its own, so that `sync` knows no address but this loopback server's."""
    home, served = Home(scratch / "feed"), Home(scratch / "served")
    home.settings["DOGDAYS_ALLOW_NETWORKS"] = "127.0.0.1/32"
    file = served.file("termine.ics", files.feed(files.events(FEED_EVENTS, FEED_COMING)))
    served.file("index.html", b"<!doctype html><h1>Willkommen beim Landesverband</h1>")
    home.run(*SET_UP)
    heads(
        f"A 10 MB feed of {files.YEARS_PAST} years", "CPU (wall), memory", "Plain libraries", "Times as fast"
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=served.folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home.run("add", "--country", "DE", f"http://127.0.0.1:{server.server_port}/{file.name}")
        cost = home.run("sync")
        server.shutdown()
    home.run("export")
    stored = home.printed().count("\n")
    row(f"sync, which stores {stored:,} events", cost, *home.peer(python, "coming", file, cost))
    home.run("hand-over", "--name", "LV", "--link", "https://lv.example/", "--evidence", "A letter.")
    number = home.printed().strip()
    for name in ("upload", "the same upload again"):
        row(name, home.run("upload", number, file), "", "")
    home.run("export")
    exported = home.file("events.jsonl", home.printed().encode())
    stored, cost = home.printed().count("\n"), home.run("export", "--format", "ics")
    row(f"export of {stored:,} events as iCal", cost, *home.peer(python, "export", exported, cost))
    row("purge of the upload", home.run("purge", "lv.example", "--yes"), "", "")


def commands(home):
    evidence = ("--evidence", "A letter.")
    yield "--help", home.run("--help")
    yield "init", home.run(*SET_UP)
    yield "add", home.run("add", "--country", "DE", "https://one.example/termine")
    for name, number, address in (
        ("20 rows", 20, "https://klein{}.example/"),
        ("5,000 rows", 5000, "https://neu{}.example/termine"),
        ("5,000 rows of one host", 5000, "https://portal.example/club/{}/"),
    ):
        yield f"import, {name}", home.run("import", home.file("list.csv", files.source_list(number, address)))
    yield "consent, on that host", home.run("consent", "portal.example/club/7/", *evidence)
    yield "sources", home.run("sources")
    yield "sources --json", home.run("sources", "--json")
    yield "set", home.run("set", "1", "--name", "Another name")
    yield "approve", home.run("approve", "1")
    yield "explain", home.run("explain", "https://verein1.example/")
    for act in ("consent", "withdraw", "object", "lift"):
        yield act, home.run(act, "one.example", *evidence)
    yield "hand-over", home.run("hand-over", "--name", "Two", "--link", "https://two.example/", *evidence)
    number = home.printed().strip()
    yield "upload, 30 events", home.run("upload", number, home.file("a.csv", files.sheet(files.events(30))))
    yield "purge, 30 events", home.run("purge", "two.example", "--yes")
    for form in ("jsonl", "ics", "csv"):
        yield f"export --format {form}", home.run("export", "--format", form)
    yield "backup", home.run("backup")
    yield "chores, after the purge", home.run("chores")
    yield "chores, none due", home.run("chores")
    yield "terms", home.run("terms", home.file("terms.html", files.farm.IMPRINT.encode()))


def installations(folder, scratch):
    builders = {
        "small": ["browsing_data.py", folder / "small", "500", "0"],
        "large": ["console.py", "--rounds=1", "--home", folder / "large"],
    }
    for name, (script, *words) in builders.items():
        if not (folder / name).exists():
            subprocess.run([sys.executable, HERE / script, *words], check=True, stdout=subprocess.DEVNULL)
        yield Home(shutil.copytree(folder / name, scratch / f"copy of {name}"))


def by_size(title, measure, homes, cell):
    small = list(measure(homes[0]))
    heads(title, "5 sources, 500 events", "20,000 sources, 500,000 events")
    for (_, first), (name, second) in zip(small, measure(homes[1]), strict=True):
        row(name, cell(first), cell(second))


def main():
    parts = ("files", "feed", "commands", "site")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a Python with benchmarks/requirements.txt installed")
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("DOGDAYS_", "PYTHON"))]:
        del os.environ[name]  # as installed: compiled once, and with buffered output
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if "files" in options.only:
            reading(scratch, options.peer)
        if "feed" in options.only:
            long_feed(scratch, options.peer)
        if {"commands", "site"} & set(options.only):
            homes = list(installations(options.folder or scratch, scratch))
        if "commands" in options.only:
            by_size("Command: CPU (wall), memory", commands, homes, str)
        if "site" in options.only:
            by_size("Request: CPU (wait)", site, homes, lambda cost: "{:.2f} ({:.2f}) s".format(*cost))


if __name__ == "__main__":
    main()
