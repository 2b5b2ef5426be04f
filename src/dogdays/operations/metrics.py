"""Figures for Prometheus. All come from the database, so every process and machine gives the same."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from django.db.models import Count, Max

from dogdays.catalogue.models import Event
from dogdays.config import Config
from dogdays.operations import shelf
from dogdays.sources.claims import awake
from dogdays.sources.health import Health
from dogdays.sources.models import Request, Run, Site, Source

_DAY = timedelta(days=1)
_OUTCOMES = ("not_asked", "no_answer", "2xx", "3xx", "4xx", "5xx")


def gauge(name: str, meaning: str, value: float | Mapping[str, float], label: str = "") -> str:
    """In the text format. Labels are words of our own, which need no escaping."""
    samples = (
        [f'dogdays_{name}{{{label}="{key}"}} {number}' for key, number in value.items()]
        if isinstance(value, Mapping)
        else [f"dogdays_{name} {value}"]
    )
    return "\n".join([f"# HELP dogdays_{name} {meaning}", f"# TYPE dogdays_{name} gauge", *samples, ""])


def _outcome(status: int | None) -> str:
    return "not_asked" if status is None else f"{min(max(status // 100, 2), 5)}xx" if status else "no_answer"


def _unix(moment: datetime | None) -> int:
    return int(moment.timestamp()) if moment else 0


def gauges(config: Config, now: datetime) -> Iterator[str]:
    healths = dict(Source.objects.values_list("health").annotate(Count("pk")))
    yield gauge("sources", "Sources by health.", {h.value: healths.get(h, 0) for h in Health}, "health")

    coming = Event.objects.filter(listed=True, last_day__gte=now.toordinal())
    yield gauge("coming_events", "Listed events that have not ended.", coming.count())

    sources = Source.objects.filter(awake(now - _DAY), added_at__lt=now - 2 * _DAY)
    late = Site.objects.filter(pk__in=sources.values("site"), retry_at__lt=(now - _DAY).timestamp())
    yield gauge(
        "overdue_sites", "Sites that have missed a night.", late.exclude(due_at__gt=now - _DAY).count()
    )

    outcomes = dict.fromkeys(_OUTCOMES, 0)
    recent = Request.objects.filter(at__gte=(now - _DAY).timestamp())
    for status, count in recent.values_list("status").annotate(Count("pk")):
        outcomes[_outcome(status)] += count
    yield gauge("day_requests", "Entries of the request log in the last 24 hours.", outcomes, "outcome")

    ended = Run.objects.aggregate(at=Max("ended_at"))["at"]
    yield gauge("last_sync_timestamp_seconds", "When a sync last ran to its end, or 0.", _unix(ended))
    latest = max(shelf.backups_in(shelf.folder_of(config)), default=None)
    yield gauge("last_backup_timestamp_seconds", "When the latest backup was made, or 0.", _unix(latest))
