"""The clock of `dogdays serve`: starts syncs and chores as processes, so that none can hurt the site."""

import logging
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime

from django.conf import settings
from django.db import connections

from dogdays.sources.claims import due_sites

_log = logging.getLogger(__name__)

_LOOK_EVERY = 60
_CHORES_EVERY = 1800
_CHORES = ("chores",)
_SYNC = ("sync", "--scheduled")
_HAND_OUT = (*_SYNC, "--workers")


class Schedule:
    def __init__(self) -> None:
        self._running: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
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
            except Exception as error:  # the database may be back in a minute
                _log.error("The schedule could not look for due sites: %s", error)
            finally:
                connections.close_all()
            if self._stopping.wait(_LOOK_EVERY):
                return

    def tick(self, now: datetime) -> None:
        """A running sync picks up the sites that become due, so one is enough."""
        ended = {job: code for job, process in self._running.items() if (code := process.poll()) is not None}
        self._running = {job: process for job, process in self._running.items() if job not in ended}
        if time.monotonic() >= self._next_chores:
            self._next_chores = time.monotonic() + _CHORES_EVERY
            self._launch(_CHORES)
        if _SYNC not in self._running and due_sites(now, scheduled=True):
            # When neither broker nor workers can be reached, the night is not left to fail.
            self._launch(_HAND_OUT if settings.DOGDAYS.broker_url and not ended.get(_HAND_OUT) else _SYNC)

    def _launch(self, job: tuple[str, ...]) -> None:
        if job not in self._running:
            line = [sys.executable, "-P", "-m", "dogdays", *job]
            self._running[job] = subprocess.Popen(line, stdin=subprocess.DEVNULL)
