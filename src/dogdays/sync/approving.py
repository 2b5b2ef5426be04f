"""Staff's yes to what a sync has held back."""

from datetime import datetime

from dogdays.catalogue import store
from dogdays.catalogue.entries import Presence
from dogdays.catalogue.recording import SourceReading
from dogdays.catalogue.staff import accept_shrinking, doubted_by_source
from dogdays.catalogue.store import writing
from dogdays.clubs.completing import as_read
from dogdays.clubs.recording import record
from dogdays.events import Listing
from dogdays.events.stored import decode_listings
from dogdays.problems import decode_problems
from dogdays.sources import holds, ledger
from dogdays.sources.health import Health
from dogdays.sources.models import Source
from dogdays.sync.bad_rows import bad_rows_of
from dogdays.sync.registering import OBJECTED


def doubtful_listings(source: Source) -> list[Listing]:
    return decode_listings(source.doubtful_listings) if source.doubtful_listings else []


def _replaces_events(source: Source) -> bool:
    """It waits for what it holds, not for how it was read, and a complete reading has missed events."""
    return source.doubted > 0 and not source.doubtful_layouts


def approve_reading(source: Source, now: datetime) -> int:
    """Publishes it at once. Later readings go through by themselves until the layout changes.

    A list that replaced the source's last one is taken whole, so the events that it lacks are let go.
    """
    with writing():
        source.refresh_from_db()
        listings = doubtful_listings(source)
        if not listings:
            raise ValueError("No reading of this source waits for approval.")
        if ledger.objected(source.url, source.link):
            raise ValueError(OBJECTED)
        whole = _replaces_events(source)
        record([SourceReading(source.pk, listings, complete=whole, handed=True, approved=True)], now)
        if not whole:
            expect_no_more(source, listings, now)
        source.looked_at = now
        source.doubted = 0 if whole else source.doubted
        source.approved_layouts = sorted({*source.approved_layouts, *source.doubtful_layouts})
        source.doubtful_layouts, source.doubtful_listings = [], ""
        source.health, source.reason, source.confirmed_at = Health.FINE, "", source.tried_at
        source.save()
    return len(listings)


def expect_no_more(source: Source, approved: list[Listing], now: datetime) -> None:
    """Its other coming events go unless the next good night shows them, and cause no second alarm.

    One that has the title of an unreadable row stays until that row is mended.
    """
    shown, entries = set(approved), store.Reader().entries("source_id", [source.pk])
    last_read = (source.confirmed_at or now).timestamp()
    unread = {row.title: ((row.checksum, 0),) for row in bad_rows_of(decode_problems(source.problems))}
    store.update_listings(
        entry.noting(
            presence=Presence.UNREAD if entry.listing.title in unread else Presence.MISSED,
            unread=unread.get(entry.listing.title, ()),
            missed_at=now.timestamp(),
            confirmed_at=entry.notes.confirmed_at or last_read,
        )
        for entry in entries
        if entry.notes.presence in (Presence.SHOWN, Presence.DOUBTED)
        and entry.listing.first_day > now.date()
        and as_read(entry.listing) not in shown
    )
    source.doubted, source.settled = 0, ""


def accept_shorter_list(source: Source, now: datetime) -> int:
    """The events that its page has lost become "no longer listed". Returns how many."""
    with writing():
        if not (gone := accept_shrinking([source.pk], now)):
            raise ValueError("Nothing of this source waits for approval.")
        Source.objects.filter(pk=source.pk).update(doubted=0, looked_at=now)
        Source.objects.filter(pk=source.pk, found__gt=0).update(health=Health.FINE, reason="")
    return gone


def waiting_listings(source: Source, now: datetime) -> list[Listing]:
    """Those that `approve` would publish, or else those that it would let go."""
    return doubtful_listings(source) or doubted_by_source([source.pk], now.date())[source.pk]


def approve(source: Source, staff: str, now: datetime) -> str:
    """Does whatever this source waits for, and says what that was."""
    if source.hold_cause:
        released = holds.clear_false_alarm(source, staff, now)
        return f"Cleared as a false alarm. Sources released from their next night on: {released}."
    if source.doubtful_listings:
        gone = f" No longer listed: {source.doubted}." if _replaces_events(source) else ""
        return f"Published {approve_reading(source, now)} events.{gone}"
    return f"{accept_shorter_list(source, now)} events are no longer listed."
