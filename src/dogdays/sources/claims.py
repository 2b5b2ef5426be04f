"""Which sites are due, and the claim that gives a site's night to exactly one process."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from dogdays.sources.models import Site, Source
from dogdays.sources.nights import in_window, next_due


def awake(now: datetime) -> Q:
    """Sources that are not resting after bad nights."""
    return Q(resting_until=None) | Q(resting_until__lte=now)


def _due(now: datetime) -> QuerySet[Site]:
    return Site.objects.filter(Q(due_at=None) | Q(due_at__lte=now), retry_at__lte=now.timestamp())


def due_sites(now: datetime, scheduled: bool = False) -> list[str]:
    """Longest unread first. `scheduled` keeps to each site's own small hours."""
    _mend_clock(now)
    sites = _due(now).filter(Exists(Source.objects.filter(awake(now), site=OuterRef("pk"))))
    rows = sorted(sites.values_list("claimed_at", "name", "zone"), key=lambda row: (bool(row[0]), row[0]))
    return [name for _, name, zone in rows if not scheduled or in_window(name, zone, now)]


def claim(names: Sequence[str], now: datetime) -> dict[int, tuple[str, str]]:
    """Id to name and zone of the sites won. A claim is never given back, so a crash costs the night."""
    with transaction.atomic():
        sites = _due(now).filter(name__in=names).select_for_update().order_by("name")
        won = {pk: (name, zone) for pk, name, zone in sites.values_list("pk", "name", "zone")}
        by_due = defaultdict(list)
        for pk, (_, zone) in won.items():
            by_due[next_due(now, zone)].append(pk)
        for due_at, ids in by_due.items():
            Site.objects.filter(pk__in=ids).update(claimed_at=now, due_at=due_at)
    return won


def _mend_clock(now: datetime) -> None:
    """A claim from far in the future was made on a wrong clock. It counts as made now."""
    wrong = Site.objects.filter(claimed_at__gt=now + timedelta(days=7))
    for pk, zone, claimed_at, retry_at in list(wrong.values_list("pk", "zone", "claimed_at", "retry_at")):
        assert claimed_at is not None
        error = claimed_at - now
        Site.objects.filter(pk=pk).update(
            claimed_at=now,
            due_at=next_due(now, zone),
            free_at=0,
            retry_at=max(0.0, retry_at - error.total_seconds()),
        )
        Source.objects.filter(site=pk).update(resting_until=None, terms_checked_at=None)
