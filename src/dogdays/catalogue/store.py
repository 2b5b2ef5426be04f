"""Loading and storing listings, and the lock that the catalogue's writers share."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from msgspec import json

from dogdays.catalogue.entries import NO_NOTES, Entry, Notes, Origin
from dogdays.catalogue.merging.blocks import Keys
from dogdays.catalogue.models import Counter
from dogdays.events.public import PublicEvent, decode_event
from dogdays.events.stored import decode_listing, encode_listing
from dogdays.sources import lookup, sql
from dogdays.sources.models import Role
from dogdays.sources.sql import Row

LISTINGS = "catalogue_storedlisting"
EVENTS = "catalogue_event"
REMOVED = "catalogue_removedevent"
DUPLICATES = "catalogue_possibleduplicate"
KEY_COLUMNS = ("name_key", "stem_key", "place_key", "title_key")
_LISTING_COLUMNS = ("id", "source_id", "event", "home", "data", "added_at", "notes")

_decode_notes = json.Decoder(Notes).decode


def count_keys(column: str, keys: Collection[int], most: int) -> dict[int, int]:
    """How many listings have each key. Counting stops at `most`, so a very common key costs no more."""
    having = f"SELECT 1 FROM {LISTINGS} WHERE {column} = value"
    count = f"SELECT count(*) FROM ({having} LIMIT {most}) AS counted"
    # Not EXISTS, which PostgreSQL turns into a join that reads the whole table.
    return dict(
        sql.over_numbers(f"SELECT value, ({count}) FROM {{numbers}} WHERE ({having} LIMIT 1) = 1", keys)
    )


def public_events(numbers: Collection[int]) -> dict[int, PublicEvent]:
    return {number: decode_event(data) for number, data in sql.select(EVENTS, ("id", "data"), "id", numbers)}


class Sighting(NamedTuple):
    event: int
    at: float
    gives_entry_dates: bool  # and they come from a page that was not reached since


def last_seen(events: Collection[int]) -> Iterator[Sighting]:
    """For each listing of the events: when its source last showed it. Every page asks."""
    columns = ("event", "source_id", "CAST(round(added_at * 1000000) AS BIGINT)", "notes", "data")
    rows = sql.select_for_page(LISTINGS, columns, "event", events)
    read_at = {source: at for source, *_, at in lookup.public_details({row[1] for row in rows})}
    for event, source, added_at, notes, data in rows:
        seen = (notes and _decode_notes(notes).confirmed_at) or read_at.get(source)
        seen = max(seen or 0, added_at / 1_000_000)
        listing = decode_listing(data) if '"read_at"' in data else None
        if listing and listing.read_at is not None:
            yield Sighting(event, min(seen, listing.read_at), bool(listing.opens or listing.closes))
        else:
            yield Sighting(event, seen, False)


class Reader:
    """Loads entries, and each of their sources only once."""

    def __init__(self) -> None:
        self._origins: dict[int, Origin] = {}

    def origins(self, source_ids: Iterable[int]) -> Mapping[int, Origin]:
        unknown = set(source_ids).difference(self._origins)
        for number, name, link, role, at in lookup.public_details(unknown):
            portal, is_host = role == Role.PORTAL, "." in name and " " not in name
            club = None if portal or is_host else name
            self._origins[number] = Origin(
                number, name, link, role, portal, club, at, role == Role.HANDED_OVER
            )
        return self._origins

    def entries(self, where: str, numbers: Collection[int]) -> list[Entry]:
        return self.decode(self.rows(where, numbers))

    def rows(self, where: str, numbers: Collection[int]) -> list[Row]:
        """Each begins with its id and ends with its keys."""
        return sql.select(LISTINGS, _LISTING_COLUMNS + KEY_COLUMNS, where, numbers)

    def decode(self, rows: Sequence[Row]) -> list[Entry]:
        origins = self.origins(row[1] for row in rows)
        return [
            Entry(
                number,
                origins[source],
                decode_listing(data),
                added_at,
                home,
                event,
                _decode_notes(notes) if notes else NO_NOTES,
            )
            for number, source, event, home, data, added_at, notes, *_ in rows
        ]


def insert_listings(entries: Iterable[tuple[Entry, int, Keys]]) -> None:
    """Each with the number of its event."""
    rows = [
        (
            entry.id,
            entry.origin.id,
            event,
            entry.home,
            encode_listing(entry.listing).decode(),
            entry.added_at,
            _encode_notes(entry.notes),
            *keys,
        )
        for entry, event, keys in entries
    ]
    sql.insert(LISTINGS, _LISTING_COLUMNS + KEY_COLUMNS, rows)


def update_listings(entries: Iterable[Entry]) -> None:
    """For changes that touch neither keys nor events."""
    rows = [(encode_listing(e.listing).decode(), _encode_notes(e.notes), e.id) for e in entries]
    sql.update(LISTINGS, ("data", "notes"), ("id",), rows)


def _encode_notes(notes: Notes) -> str:
    return "" if notes == NO_NOTES else json.encode(notes).decode()


def new_epoch() -> str:
    return secrets.token_hex(8)


def erased_epoch(epoch: str) -> str:
    """After an erasure only the second half is new. A restore renews both, and so outdates every index."""
    return epoch[:8] + new_epoch()[8:]


def same_history(epoch: str, other: str) -> bool:
    return epoch[:8] == other[:8]


@contextmanager
def writing() -> Iterator[Counter]:
    """The catalogue has one writer at a time, from here until the outermost transaction ends."""
    with transaction.atomic():
        counter, _ = Counter.objects.select_for_update().get_or_create(
            id=1, defaults={"listings": 0, "changes": 0, "epoch": new_epoch}
        )
        before = (counter.listings, counter.changes, counter.epoch)
        yield counter
        if (counter.listings, counter.changes, counter.epoch) != before:
            counter.save(force_update=True)
