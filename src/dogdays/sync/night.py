"""A night: many sites at once, each at its own pace."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import uvloop
from django.db import Error as DatabaseError

from dogdays.config import Config
from dogdays.fetching.limits import Limits
from dogdays.processes import ProcessDiedError
from dogdays.sources import request_log
from dogdays.sources.claims import due_sites
from dogdays.sources.health import Health
from dogdays.sources.models import Run
from dogdays.sync.internal_errors import log_internal_error
from dogdays.sync.loading import claim_sites
from dogdays.sync.readers import warm
from dogdays.sync.saving import save_sites
from dogdays.sync.tasks import Result, SiteTask, SourceNight
from dogdays.sync.tools import Tools, open_files, open_tools
from dogdays.sync.walk.site import SiteVisit
from dogdays.sync.walk.source import walk_source

_MOST_READERS = 8
_SITES_A_READER = 4
_ACTIVE_SITES = 2000  # under way at once
_ACTIVE_SECONDS = 30  # a site that takes longer makes room for another
_CLAIMED_AT_ONCE = 100  # after a crash, claimed sites wait for their next night, so few are claimed ahead
_NEW_SITES_A_SECOND = 400  # their pages come a pause later, too late to stop a crowd of them
_UNREAD_PAGES = 200  # no site starts while more pages wait for a reader, or more sites to be stored
_UNSAVED_SITES = 300
_SAVED_BYTES = 400_000  # of listings in one transaction, during which no turn is handed out
_SAVERS = 2  # so that the next batch is there when the writer has written one
_SAVE_EVERY = 0.1
_LOOK_AGAIN_SECONDS = 60
_DEFAULT_LIMITS = Limits()

Progress = Callable[[int, int], None]


class NightError(Exception):
    """The night had to stop. What was stored before stays whole."""


def sync(
    config: Config,
    *,
    scheduled: bool = False,
    only: Sequence[str] | None = None,
    limits: Limits = _DEFAULT_LIMITS,
    progress: Progress = lambda done, total: None,
) -> list[Result]:
    """Syncs the due sites, or those of them in `only`. `scheduled` keeps to each site's small hours."""
    try:
        due = due_sites(datetime.now(UTC), scheduled)
        if only is not None:
            chosen = set(only)
            due = [name for name in due if name in chosen]
        if not due:
            return []
        run = Run.objects.create(started_at=datetime.now(UTC))
        results = uvloop.run(_night(config, limits, due, scheduled, progress, run))
        run.ended_at = datetime.now(UTC)
        run.save()
        request_log.prune(run.ended_at)
    except* (DatabaseError, ProcessDiedError) as failures:
        raise NightError(f"The database failed, so the sync stopped: {_first(failures)}") from failures
    return results


def _first(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error).strip() or "its process ended"


async def _night(
    config: Config, limits: Limits, due: list[str], scheduled: bool, progress: Progress, run: Run
) -> list[Result]:
    readers = _MOST_READERS if scheduled else min(_MOST_READERS, 1 + len(due) // _SITES_A_READER)
    async with open_tools(config, limits, readers) as tools:
        night = _Night(tools, due, scheduled, progress)
        await night.run()
    run.sites, run.requests = len(tools.state.claimed), tools.state.requests
    for result in night.results:
        run.new += result.new
        run.changed += result.changed
        run.gone += result.gone
    return night.results


class _Night:
    def __init__(self, tools: Tools, due: list[str], scheduled: bool, progress: Progress) -> None:
        self.results: list[Result] = []
        self._tools, self._scheduled, self._progress = tools, scheduled, progress
        self._due = deque(due)
        self._started: dict[str, float] = {}  # the sites under way, oldest first
        self._unsaved: deque[list[SourceNight]] = deque()
        self._saved = 0
        self._most_sites = open_files() // 3
        self._looked_at = self._claim_at = time.monotonic()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            savers: list[asyncio.Task[None]] = []
            while self._due or self._started or self._unsaved:
                savers = [saver for saver in savers if not saver.done()]
                if self._unsaved and len(savers) < _SAVERS:
                    savers.append(tasks.create_task(self._save()))
                if self._due and (room := self._room()) > 0:
                    for site in await self._claim(room):
                        self._started[site.name] = time.monotonic()
                        tasks.create_task(self._sync_site(site))
                else:
                    await asyncio.sleep(_SAVE_EVERY / 4)
                await self._look_again()

    def _room(self) -> int:
        if self._tools.readers.waiting > _UNREAD_PAGES or len(self._unsaved) > _UNSAVED_SITES:
            return 0
        if time.monotonic() < self._claim_at:
            return 0
        since = time.monotonic() - _ACTIVE_SECONDS
        active = sum(started > since for started in self._started.values())
        return min(_CLAIMED_AT_ONCE, _ACTIVE_SITES - active, self._most_sites - len(self._started))

    async def _claim(self, room: int) -> list[SiteTask]:
        names = [self._due.popleft() for _ in range(min(room, len(self._due)))]
        sites = await self._tools.writer.call(claim_sites, names, datetime.now(UTC))
        self._tools.state.claimed.update(site.name for site in sites)
        if new := sum(any(not source.pages for source in site.sources) for site in sites):
            self._claim_at = time.monotonic() + new / _NEW_SITES_A_SECOND
            warm(self._tools.readers)
        self._report()
        return sites

    async def _look_again(self) -> None:
        """While one slow site keeps a scheduled night going, the small hours reach others."""
        if self._scheduled and not self._due and time.monotonic() - self._looked_at > _LOOK_AGAIN_SECONDS:
            self._looked_at = time.monotonic()
            self._due.extend(await self._tools.writer.call(due_sites, datetime.now(UTC), True))

    async def _sync_site(self, site: SiteTask) -> None:
        deadline = time.monotonic() + self._tools.limits.site_seconds
        visit = SiteVisit(self._tools, datetime.now(ZoneInfo(site.zone)).date(), deadline)
        nights = []
        for source in site.sources:
            try:
                nights.append(await walk_source(source, visit))
            except (DatabaseError, ProcessDiedError):
                raise
            except Exception as error:  # a fault of ours must not cost the other sites their night
                reason = log_internal_error("Reading it", error)
                nights.append(SourceNight(source, Health.UNREADABLE, reason, source.terms, source.memory))
        self._unsaved.append(nights)
        del self._started[site.name]

    async def _save(self) -> None:
        while self._unsaved:
            batch: list[list[SourceNight]] = []
            size = 0
            # Large batches cost less for each event, but hold up the turns of the night's last sites.
            most = _SAVED_BYTES if self._started and not self._due else 3 * _SAVED_BYTES
            while self._unsaved and size < most:
                batch.append(self._unsaved.popleft())
                size += sum(len(night.crawl.listings or b"") for night in batch[-1] if night.crawl)
            self.results += await self._tools.writer.call(save_sites, batch, datetime.now(UTC))
            self._saved += len(batch)
            self._report()
            # Any batch costs as much as ten sites, so while many are under way they get time to gather.
            if self._started and size < most:
                await asyncio.sleep(_SAVE_EVERY * min(1 + len(self._started) // 100, 8))

    def _report(self) -> None:
        self._progress(self._saved, len(self._tools.state.claimed) + len(self._due))
