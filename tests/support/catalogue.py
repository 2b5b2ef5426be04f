"""Sources, listings and events for tests."""

from datetime import UTC, date, datetime, timedelta
from itertools import count

from django.utils import timezone

from dogdays.catalogue import queries
from dogdays.catalogue.recording import SourceReading, record
from dogdays.events import Kind, Listing, Place, Status
from dogdays.events.public import Credit, PublicEvent
from dogdays.sources.models import Role, Source

KASSEL = Place(town="Kassel", country="DE", latitude=51.3167, longitude=9.5, zone="Europe/Berlin")
LYON = Place(town="Lyon", country="FR", latitude=45.7485, longitude=4.8467, zone="Europe/Paris")
_numbers = count(1)


def in_days(days):
    return timezone.now().date() + timedelta(days=days)


def night(number):
    """The time of a sync, that many nights from now."""
    return timezone.now().replace(hour=2, minute=0, second=0, microsecond=0) + timedelta(days=number)


def make_source(name=None, role=Role.CLUB, **fields):
    host = f"club{next(_numbers)}.example"
    defaults = {"link": f"https://{host}/termine/", "link_site": host, "added_at": timezone.now()}
    return Source.objects.create(name=name or host, role=role, **(defaults | fields))


def make_listing(title="Agility-Turnier", start=30, **fields):
    """`start` is a date, a time, or a number of days from today."""
    defaults = {"kinds": (Kind.AGILITY,), "place": KASSEL, "organiser": "HSV Fuldaaue"}
    return Listing(title, in_days(start) if isinstance(start, int) else start, **(defaults | fields))


def show(source, *listings, now=None, **how):
    """Records these as all that the source shows, and returns the Outcome."""
    now = now or timezone.now()
    outcome = record([SourceReading(source.id, list(listings), **how)], now)[source.id]
    if outcome.healthy:
        Source.objects.filter(id=source.id).update(confirmed_at=now)
    return outcome


def public_events():
    return sorted(queries.all_events(), key=lambda event: (event.first_day, event.title))


def make_events(*listings, source=None):
    """Publishes the listings under a new source, and returns that source's events by date."""
    source = source or make_source()
    show(source, *listings)
    return [e for e in public_events() if any(credit.source_id == source.id for credit in e.sources)]


def make_public_event(**fields):
    """An event that is in no database."""
    at = datetime(2026, 1, 5, 2, tzinfo=UTC)
    defaults = {
        "id": "k3f9x2ab",
        "title": "Agility-Turnier",
        "start": date(2026, 4, 25),
        "kinds": (Kind.AGILITY,),
        "place": KASSEL,
        "organiser": "HSV Fuldaaue",
        "status": Status.SCHEDULED,
        "sources": (Credit(1, "HSV Fuldaaue", "https://club.example/termine/"),),
    }
    unknown = dict.fromkeys(("end", "opens", "closes"))
    return PublicEvent(
        **(defaults | unknown | dict.fromkeys(("added_at", "changed_at", "news_at"), at) | fields)
    )
