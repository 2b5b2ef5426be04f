"""The clock of `dogdays serve`: starts syncs and chores as processes, so that none can hurt the site."""

import logging
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime

from django.db import connections

from dogdays.sources.claims import due_sites

_log = logging.getLogger(__name__)

_LOOK_EVERY = 60
_CHORES_EVERY = 1800


class Schedule:
    def __init__(self) -> None:
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._next_chores = time.monotonic() + _LOOK_EVERY
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="schedule", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        for process in self._running.values():
            process.terminate()
            process.wait()

    def _run(self) -> None:
        while True:
            try:
                self.tick(datetime.now(UTC))
            except Exception:  # the database may be back in a minute
                _log.exception("The schedule could not look for due sites")
            finally:
                connections.close_all()
            if self._stopping.wait(_LOOK_EVERY):
                return

    def tick(self, now: datetime) -> None:
        """A running sync picks up the sites that become due, so one is enough."""
        self._running = {name: process for name, process in self._running.items() if process.poll() is None}
        if "sync" not in self._running and due_sites(now, scheduled=True):
            self._launch("sync", "--scheduled")
        if "chores" not in self._running and time.monotonic() >= self._next_chores:
            self._next_chores = time.monotonic() + _CHORES_EVERY
            self._launch("chores")

    def _launch(self, command: str, *options: str) -> None:
        line = [sys.executable, "-P", "-m", "dogdays", command, *options]
        self._running[command] = subprocess.Popen(line, stdin=subprocess.DEVNULL)
