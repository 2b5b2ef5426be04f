"""This process's index, brought level with the database before every search."""

import gc
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from itertools import islice
from threading import Lock
from time import sleep

from django.db import connection
from django.db.models import Max, QuerySet
from django.utils import timezone
from pyroaring import BitMap

from dogdays.catalogue import queries
from dogdays.catalogue.models import Event, RemovedEvent
from dogdays.catalogue.search.index import Index, Row
from dogdays.catalogue.search.query import Query
from dogdays.catalogue.search.selection import Selection, first_day
from dogdays.events.public import decode_event

_RECENT_DAYS = 62  # loaded at once; older events only when somebody asks for them
_STEP_DAYS = 31
_BATCH = 20_000
_SPARE_SLOTS = 20_000


class _Replica:
    """Holds every event whose last day is `floor` or later, as of change number `change`."""

    def __init__(self, epoch: str, change: int, today: date) -> None:
        self.index, self.epoch, self.change = Index(), epoch, change
        self.floor = today.toordinal() - _RECENT_DAYS
        self._load(Event.objects.filter(last_day__gte=self.floor).order_by("last_day"))

    def _load(self, events: QuerySet[Event]) -> None:
        stored = events.values_list("id", "change", "data").iterator()
        rows = (Row(number, change, decode_event(data)) for number, change, data in stored)
        gc.disable()  # the index has no cycles, and looking for them would take 40% of the time
        try:
            while batch := list(islice(rows, _BATCH)):
                self.index.add(batch)
        finally:
            gc.enable()

    def can_reach(self, epoch: str, change: int) -> bool:
        """Not after an erasure, whose words must leave memory too, nor when most slots are dead."""
        crowded = len(self.index.numbers) > 2 * len(self.index.alive) + _SPARE_SLOTS
        return epoch == self.epoch and change >= self.change and not crowded

    def catch_up(self, change: int) -> None:
        if change == self.change:
            return
        changed = Event.objects.filter(change__gt=self.change)
        self.index.discard(RemovedEvent.objects.filter(change__gt=self.change).values_list("id", flat=True))
        self._load(changed)
        self.change = change

    def reach_back(self) -> None:
        older = Event.objects.filter(last_day__lt=self.floor)
        latest = older.aggregate(day=Max("last_day"))["day"] or 0
        floor = max(latest - _STEP_DAYS, 0)
        self._load(older.filter(last_day__gte=floor).order_by("last_day"))
        self.floor = floor


_lock = Lock()
_replica: _Replica | None = None


def _level(now: datetime) -> _Replica:
    global _replica
    epoch, change = queries.position()
    # Taken out while it is worked on, so that an error cannot leave half an index behind.
    replica, _replica = _replica, None
    if replica is None or not replica.can_reach(epoch, change):
        del replica
        replica = _Replica(epoch, change, now.date())
    replica.catch_up(change)
    _replica = replica
    return replica


class Finder:
    """Answers queries about one state of the catalogue."""

    def __init__(self, replica: _Replica, now: datetime) -> None:
        self._index, self._now = replica.index, now
        self._shared: dict[Hashable, BitMap] = {}
        self.change = replica.change

    def __call__(self, query: Query) -> Selection:
        return Selection(self._index, query, self._now, self._shared)


@contextmanager
def searching(query: Query, now: datetime) -> Iterator[Finder]:
    """For this query and any that starts no earlier. Other threads wait, so load and render afterwards."""
    wanted = first_day(query, now).toordinal()
    while True:
        position = queries.position()  # outside the lock, since it is nearly always the same as before
        with _lock:
            replica = _replica if _replica and (_replica.epoch, _replica.change) == position else _level(now)
            if replica.floor <= wanted:
                yield Finder(replica, now)
                return
            replica.reach_back()
        sleep(0.01)  # a lock is not fair: let waiting requests go first


def warm() -> None:
    """Builds the index before the first visitor has to wait for it. For a thread of its own."""
    try:
        with _lock:
            _level(timezone.now())
    finally:
        connection.close()
