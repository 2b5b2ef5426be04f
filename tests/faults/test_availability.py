"""The site keeps answering while others write."""

import json
import subprocess
import time

from tests.support.faults import add_clubs, started
from tests.support.installation import fetch, free_port


def test_during_a_sync_a_backup_a_purge_and_a_restore(on_either, sites, tmp_path):
    clubs, port, file = add_clubs(on_either, sites, 10, events=150), free_port(), tmp_path / "backup.gz"
    site = f"http://127.0.0.1:{port}"

    def browse_during(*words):
        """Any error status raises."""
        with started(on_either, *words, stderr=subprocess.DEVNULL) as command:
            while command.poll() is None:
                for path in ("/", "/api/v1/events", "/health"):
                    fetch(site + path)
                time.sleep(0.05)
        assert command.returncode == 0
        return json.loads(fetch(site + "/api/v1/events"))["total"]

    with started(on_either, "serve", "--port", port, "--no-schedule", stderr=subprocess.DEVNULL):
        fetch(site, patience=60)
        assert browse_during("sync") == 1500
        assert browse_during("backup", file) == 1500
        assert browse_during("purge", clubs[0].url(), "--yes") == 1350
        assert browse_during("restore", file, "--yes") == 1350
