"""Events that an operator hands over as a file or by the API, with no page of theirs read (P8)."""

from datetime import datetime

from msgspec.structs import replace

from dogdays.catalogue.recording import Outcome, SourceReading, record
from dogdays.catalogue.store import writing
from dogdays.events import Kind, Listing
from dogdays.reading.model import Context, Reading
from dogdays.sources import ledger
from dogdays.sources.health import Health
from dogdays.sources.models import Channel, Source
from dogdays.sync.uploads import read_upload

_EMPTY = "No events were found in it, so nothing was changed."


def understand(source: Source, body: bytes, now: datetime, name: str = "", content_type: str = "") -> Reading:
    """What a file says, filtered, with its bad rows named. Changes nothing. Raises ValueError."""
    context = Context(
        today=now.date(),
        country=source.country or None,
        personal=ledger.wants_personal(source.link),
        kind=Kind(source.default_kind) if source.default_kind else None,
        club=source.default_club or None,
        town=source.default_town or None,
    )
    reading = read_upload(body, name, content_type, context)
    if not reading.listings:
        raise ValueError(" ".join([_EMPTY, *reading.problems[:5]]))
    return reading


def publish(source: Source, listings: list[Listing], problems: list[str], now: datetime) -> Outcome:
    """These become all that the source lists; if rows were bad, nothing is removed. Raises ValueError."""
    if not listings:
        raise ValueError(_EMPTY)
    with writing():
        own = Source.objects.filter(pk=source.pk, channel=Channel.UPLOAD)
        if not own.exists():
            raise ValueError("This source takes no uploads.")
        if ledger.objected(source.link):
            raise ValueError("This source is stopped by an objection, so nothing was changed.")
        if not ledger.wants_personal(source.link):  # it may have been withdrawn since the preview
            listings = [replace(listing, personal=None) for listing in listings]
        outcome = record([SourceReading(source.pk, listings, complete=not problems, handed=True)], now)[
            source.pk
        ]
        own.update(
            health=Health.FINE,
            reason="",
            problems=problems,
            found=len(listings),
            tried_at=now,
            confirmed_at=now,
        )
    return outcome
