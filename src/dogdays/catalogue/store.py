"""The catalogue's SQL. It is written by hand, and for many rows at once, because a night's write is hot."""

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.db import connection, transaction
from msgspec import json

from dogdays.catalogue.entries import NO_NOTES, Entry, Notes, Origin
from dogdays.catalogue.merging.blocks import Keys
from dogdays.catalogue.models import Counter
from dogdays.events.stored import decode_listing, encode_listing
from dogdays.sources.models import Role, Source

LISTINGS = "catalogue_storedlisting"
EVENTS = "catalogue_event"
REMOVED = "catalogue_removedevent"
DUPLICATES = "catalogue_possibleduplicate"
KEY_COLUMNS = ("name_key", "stem_key", "place_key", "title_key")
_LISTING_COLUMNS = ("id", "source_id", "event", "home", "data", "added_at", "notes")

Row = tuple[Any, ...]
_decode_rows = json.Decoder(list[Row]).decode
_decode_notes = json.Decoder(Notes).decode


def _over(sql: str, numbers: Collection[int]) -> list[Row]:
    """Runs a statement in which `{numbers}` is a table with one column, `value`."""
    if not numbers:
        return []
    ordered = sorted(numbers)
    if connection.vendor == "sqlite":
        table, parameter = "json_each(%s)", json.encode(ordered).decode()
    else:
        table, parameter = "unnest(%s::bigint[]) AS numbers(value)", f"{{{','.join(map(str, ordered))}}}"
    with connection.cursor() as cursor:
        cursor.execute(sql.format(numbers=table), [parameter])
        return list(cursor.fetchall()) if cursor.description else []


def select(table: str, columns: Sequence[str], where: str, numbers: Collection[int]) -> list[Row]:
    among = f'"{where}" IN (SELECT value FROM {{numbers}})'
    return _over(f"SELECT {', '.join(columns)} FROM {table} WHERE {among}", numbers)


def select_for_page(table: str, columns: Sequence[str], where: str, numbers: Collection[int]) -> list[Row]:
    """Like `select`, for whole numbers and texts.

    SQLite's driver lets other threads in at every cell, so a server's threads would take turns hundreds of
    times a page. It gets all rows as one cell instead.
    """
    if connection.vendor != "sqlite" or not numbers:
        return select(table, columns, where, numbers)
    [(rows,)] = select(table, [f"json_group_array(json_array({', '.join(columns)}))"], where, numbers)
    return _decode_rows(rows)


def delete(table: str, where: str, numbers: Collection[int]) -> None:
    _over(f'DELETE FROM {table} WHERE "{where}" IN (SELECT value FROM {{numbers}})', numbers)


def insert(table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
    if not rows:
        return
    names = ", ".join(f'"{column}"' for column in columns)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})", rows
            )
            return
        with connection.wrap_database_errors, cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def count_keys(column: str, keys: Collection[int], most: int) -> dict[int, int]:
    """How many listings have each key. Counting stops at `most`, so a crowd costs no more than that."""
    having = f"SELECT 1 FROM {LISTINGS} WHERE {column} = value"
    count = f"SELECT count(*) FROM ({having} LIMIT {most}) AS counted"
    # Not EXISTS, which PostgreSQL turns into a join that reads the whole table.
    return dict(_over(f"SELECT value, ({count}) FROM {{numbers}} WHERE ({having} LIMIT 1) = 1", keys))


def sightings(events: Collection[int]) -> Iterator[tuple[int, float]]:
    """For each listing of the events: its event, and when its source last showed it. Every page asks."""
    read_at = f"(SELECT CAST(confirmed_at AS TEXT) FROM {Source._meta.db_table} WHERE id = source_id)"
    columns = ("event", "CAST(round(added_at * 1000000) AS BIGINT)", "notes", read_at)
    for event, added_at, notes, at in select_for_page(LISTINGS, columns, "event", events):
        seen = (notes and _decode_notes(notes).confirmed_at) or (at and _unix(datetime.fromisoformat(at)))
        yield event, max(seen or 0, added_at / 1_000_000)


class Reader:
    """Loads entries, each source's particulars once."""

    def __init__(self) -> None:
        self._origins: dict[int, Origin] = {}

    def origins(self, source_ids: Iterable[int]) -> Mapping[int, Origin]:
        unknown = set(source_ids).difference(self._origins)
        columns = ("id", "name", "link", "role", "confirmed_at")
        for number, name, link, role, at in select(Source._meta.db_table, columns, "id", unknown):
            portal, is_host = role == Role.PORTAL, "." in name and " " not in name
            club = None if portal or is_host else name
            self._origins[number] = Origin(number, name, link, role, portal, club, _unix(at))
        return self._origins

    def entries(self, where: str, numbers: Collection[int]) -> list[Entry]:
        return self.decode(self.rows(where, numbers))

    def rows(self, where: str, numbers: Collection[int]) -> list[Row]:
        """Each begins with its id and ends with its keys."""
        return select(LISTINGS, _LISTING_COLUMNS + KEY_COLUMNS, where, numbers)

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


def _unix(moment: datetime | None) -> float | None:
    """SQLite hands back UTC with no zone."""
    return None if moment is None else moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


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
    insert(LISTINGS, _LISTING_COLUMNS + KEY_COLUMNS, rows)


def update_listings(entries: Iterable[Entry]) -> None:
    """For changes that touch neither keys nor events."""
    rows = [(encode_listing(e.listing).decode(), _encode_notes(e.notes), e.id) for e in entries]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {LISTINGS} SET data = %s, notes = %s WHERE id = %s", rows)


def _encode_notes(notes: Notes) -> str:
    return "" if notes == NO_NOTES else json.encode(notes).decode()


def new_epoch() -> str:
    return secrets.token_hex(8)


def erased_epoch(epoch: str) -> str:
    """The first half stays, to say that change numbers still tell all that happened."""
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
