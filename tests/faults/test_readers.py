"""A reader that hangs or runs out of memory."""

from pathlib import Path

from tests.support.faults import add_clubs, calendar, editions, next_night, started
from tests.support.services import wait_for

INJECTED = str(Path(__file__).parent / "injected")


def test_it_costs_only_its_own_source_the_night(installation, sites):
    hanging, swelling, sound = clubs = add_clubs(installation, sites, 3)
    installation("sync")
    before = editions(installation)
    hanging.pages["/"] += "make the reader hang"
    swelling.pages["/"] += "make the reader swell"
    sound.pages["/"] = calendar(2, edition=1)
    next_night(installation, clubs)

    installation.env |= {"PYTHONPATH": INJECTED, "READING_SECONDS": "8"}
    report = installation("sync", timeout=60).stdout
    assert "1 fine, 2 unreadable" in report
    assert report.count("more time or memory") == 2
    assert editions(installation) == before | {sound.url(): [1, 1]}


def test_it_does_not_outlive_a_sync_that_is_killed(installation, sites):
    (club,) = add_clubs(installation, sites, 1)
    club.pages["/"] += "make the reader hang"
    installation.env["PYTHONPATH"] = INJECTED
    with started(installation, "sync") as sync:
        wait_for((installation.home / "hanging").exists)
        sync.kill()
        assert sync.leaves_no_orphans()
