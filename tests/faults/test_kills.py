"""`kill -9` at random points."""

import random
import sqlite3
import subprocess
import time
from contextlib import closing

from tests.support.faults import add_clubs, asked_twice, calendar, editions, next_night, sql, started
from tests.support.installation import fetch, free_port
from tests.support.nights import in_days
from tests.support.services import listens, wait_for

SITES, EVENTS = 40, 10  # enough sites for the database to get a process of its own


def test_nothing_is_lost_or_doubled_and_no_page_is_asked_for_twice(on_either, sites):
    clubs, chance = add_clubs(on_either, sites, SITES, EVENTS), random.Random(8)
    on_either("sync")
    ids = {each["id"] for each in on_either.export()}
    assert len(ids) == SITES * EVENTS

    def hits():
        return sum(len(club.hits) for club in clubs)

    def change_all(edition):
        next_night(on_either, clubs)
        for number, club in enumerate(clubs):
            club.pages["/"] = calendar(number, EVENTS, edition)

    # Before the claims, among the requests for robots.txt, among those for pages, and while storing.
    for edition, requests in enumerate((0, chance.randrange(SITES), SITES + 9, 2 * SITES), 1):
        change_all(edition)
        with started(on_either, "sync") as sync:
            wait_for(lambda: hits() >= requests)  # noqa: B023
            time.sleep(chance.uniform(0, 0.3))
            sync.kill_all() if edition % 2 else sync.kill()
            assert sync.leaves_no_orphans()
        on_either("sync")
        assert asked_twice(clubs) == []
        shown = editions(on_either)
        assert [(len(found), len(set(found))) for found in shown.values()] == [(EVENTS, 1)] * SITES

    change_all(9)
    on_either("sync")
    assert {(each["id"], each["closes"]) for each in on_either.export()} == {
        (i, str(in_days(9))) for i in ids
    }


def test_a_killed_server_frees_its_port(installation):
    port = free_port()
    with started(installation, "serve", "--port", port, stderr=subprocess.DEVNULL) as server:
        assert fetch(f"http://127.0.0.1:{port}/health", patience=60) == "ok\n"
        server.kill()
        assert server.leaves_no_orphans()
    assert not listens(port)


def test_a_killed_backup_leaves_no_half_file_and_a_killed_restore_changes_nothing(installation):
    installation("add", "club.example")
    many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120000)"
    entry = "SELECT i, 'club.example', hex(randomblob(60)), 8, '' FROM n"
    sql(installation, f"{many} INSERT INTO sources_request (at, site, url, row, evidence) {entry}")
    folder = installation.home / "backups"
    with started(installation, "backup") as backup:
        wait_for(lambda: list(folder.glob(".draft*")))
        backup.kill()
    assert installation("restore").stdout == ""
    file = installation("backup").stdout.strip()
    assert not list(folder.glob(".draft*"))

    installation("add", "other.example")
    with started(installation, "restore", file, "--yes") as restore:
        wait_for(lambda: list(folder.glob(".draft-restored")))
        wait_for(lambda: held_for_writing(installation))
        restore.kill()
    assert "other.example" in installation("sources").stdout
    assert sql(installation, "SELECT count(*) FROM sources_request") == [(120000,)]


def held_for_writing(installation):
    with closing(sqlite3.connect(installation.home / "dogdays.sqlite3", timeout=0)) as database:
        try:
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False
