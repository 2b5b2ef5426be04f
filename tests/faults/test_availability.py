"""The site keeps answering while others write."""

import json
import subprocess
import threading
import time

from tests.support.faults import add_clubs, calendar, editions, next_night, started
from tests.support.installation import fetch, free_port
from tests.support.services import wait_for
from tests.support.sites import Reply


def test_during_a_sync_a_backup_a_purge_and_a_restore(on_either, sites, tmp_path):
    clubs, port, file = add_clubs(on_either, sites, 10, events=150), free_port(), tmp_path / "backup.gz"
    site = f"http://127.0.0.1:{port}"

    def browse_during(*words, then):
        """Any error status raises."""
        with started(on_either, *words, stderr=subprocess.DEVNULL) as command:
            while command.poll() is None:
                for path in ("/", "/api/v1/events", "/health"):
                    fetch(site + path)
                time.sleep(0.05)
        assert command.returncode == 0
        wait_for(lambda: json.loads(fetch(site + "/api/v1/events"))["total"] == then, 10)

    with started(on_either, "serve", "--port", port, "--no-schedule", stderr=subprocess.DEVNULL):
        fetch(site, patience=60)
        browse_during("sync", then=1500)
        browse_during("backup", file, then=1500)
        browse_during("purge", clubs[0].url(), "--yes", then=1350)
        browse_during("restore", file, "--yes", then=1350)


def test_a_restore_in_the_middle_of_a_sync_leaves_no_stale_events(installation, sites):
    (club,), restored = add_clubs(installation, sites, 1), threading.Event()
    installation("sync")
    file = installation("backup").stdout.strip()
    club.pages["/"] = newer = calendar(0, edition=1)
    next_night(installation, [club])
    installation("sync")

    club.pages["/"] = lambda request: restored.wait(50) and Reply(200, newer, {"ETag": '"another"'})
    next_night(installation, [club])
    with started(installation, "sync", stderr=subprocess.DEVNULL) as sync:
        wait_for(lambda: "/" in club.paths())
        installation("restore", file, "--yes")
        restored.set()
        assert sync.wait() == 0
    next_night(installation, [club])
    installation("sync")
    assert editions(installation) == {club.url(): [1, 1]}
