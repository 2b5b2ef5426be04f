"""Writes changed listings, groups them and their neighbours anew, and brings the events in line."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.db import connection
from msgspec import structs

from dogdays.catalogue import store
from dogdays.catalogue.deriving import derive
from dogdays.catalogue.entries import Entry
from dogdays.catalogue.merging.grouping import group
from dogdays.catalogue.models import Counter, Fate
from dogdays.catalogue.neighbourhood import Neighbourhood
from dogdays.events.public import PublicEvent, encode_event
from dogdays.sources import sql


def settle(
    counter: Counter, reader: store.Reader, written: Sequence[Entry], replaced: Sequence[Entry], now: datetime
) -> dict[int, int]:
    """`written` is how listings will be; `replaced` is how the changed and removed ones were.

    Returns the event number of every listing that was looked at.
    """
    if not written and not replaced:
        return {}
    near = Neighbourhood(reader, written, replaced)
    tied = {number for pair in near.scores for number in pair}
    events: dict[int, Sequence[Entry]] = {}
    to_group = []
    for entry in near.entries.values():
        if entry.id in tied or entry.notes.together:
            to_group.append(entry)
        else:
            events[entry.home] = (entry,)
    groups, contested = group(to_group, near.scores)
    events |= {
        min(entry.home for entry in members): members for whole in groups for members in _by_visibility(whole)
    }
    event_of = {entry.id: number for number, members in events.items() for entry in members}

    changed = {entry.id for entry in written}
    moved = [e for e in near.entries.values() if e.event != event_of[e.id] and e.id not in changed]
    sql.delete(store.LISTINGS, "id", [entry.id for entry in (*replaced, *moved)])
    store.insert_listings((entry, event_of[entry.id], near.keys[entry.id]) for entry in (*written, *moved))

    stored = [entry for entry in (*near.entries.values(), *replaced) if entry.event]
    for column in ("first", "second"):
        sql.delete(store.DUPLICATES, column, {entry.id for entry in stored})
    doubts = near.doubts | {pair: near.entries[pair[0]] for pair in contested}
    rows = [
        (first, second, entry.listing.last_day.toordinal())
        for (first, second), entry in doubts.items()
        if event_of.get(first) != event_of.get(second)
    ]
    sql.insert(store.DUPLICATES, ("first", "second", "last_day"), rows)

    successors = {entry.home: event_of[entry.id] for entry in stored if entry.id in event_of}
    # An id that was merged away follows its listing into another event.
    strayed = {entry.home for entry in stored if event_of.get(entry.id, entry.event) != entry.event}
    former = {entry.event for entry in stored} | (successors.keys() & events)
    former |= {number for (number,) in sql.select(store.REMOVED, ("id",), "id", strayed)}
    _publish(counter, events, former, successors, now)
    return event_of


def _by_visibility(members: list[Entry]) -> list[list[Entry]]:
    """A new listing that joins a hidden event is hidden too. A public event stays apart from it."""
    hidden = {entry.event for entry in members if entry.notes.hidden}
    if not hidden or all(entry.event in hidden or not entry.event for entry in members):
        return [members]
    return [[entry for entry in members if (entry.event in hidden) is side] for side in (True, False)]


def _publish(
    counter: Counter,
    events: Mapping[int, Sequence[Entry]],
    former: Collection[int],
    successors: Mapping[int, int],
    now: datetime,
) -> None:
    """`former` holds the event numbers that may have a row already."""
    public = store.public_events(former)
    columns = ("id", "fate", "successor", "sequence")
    removed = {row[0]: row[1:] for row in sql.select(store.REMOVED, columns, "id", former)}
    sequences = {n: row[2] for n, row in removed.items()} | {n: e.sequence for n, e in public.items()}

    shown: dict[int, PublicEvent] = {}
    fates = {n: (Fate.MERGED if n in successors else Fate.PURGED) for n in former if n not in events}
    for number, entries in events.items():
        if all(entry.listing.off_topic for entry in entries):
            if number in sequences:
                fates[number] = Fate.HIDDEN
        elif number not in sequences and len(entries) == 1 and not entries[0].notes.hidden:
            shown[number] = derive(number, entries, 0, now)
        elif any(entry.notes.hidden for entry in entries):
            fates[number] = Fate.HIDDEN
        else:
            event, old = derive(number, entries, sequences.get(number, -1) + 1, now), public.get(number)
            if not old or old != structs.replace(event, sequence=old.sequence, changed_at=old.changed_at):
                shown[number] = event

    at = connection.ops.adapt_datetimefield_value(now)
    tombstones = []
    for number, fate in fates.items():
        successor = successors[number] if fate is Fate.MERGED else None
        if removed.get(number, ())[:2] != (fate, successor):
            counter.changes += 1
            tombstones.append((number, counter.changes, fate.value, successor, sequences.get(number, 0), at))
    rows = [
        (number, change, encode_event(event), event.listed, (event.end or event.start).toordinal())
        for change, (number, event) in enumerate(shown.items(), counter.changes + 1)
    ]
    counter.changes += len(rows)

    outdated = sequences.keys() & {*shown, *(row[0] for row in tombstones)}
    sql.delete(store.EVENTS, "id", outdated & public.keys())
    sql.delete(store.REMOVED, "id", outdated & removed.keys())
    sql.insert(store.EVENTS, ("id", "change", "data", "listed", "last_day"), rows)
    sql.insert(store.REMOVED, ("id", "change", "fate", "successor", "sequence", "at"), tombstones)


def rewrite(
    counter: Counter, reader: store.Reader, updated: Sequence[tuple[Entry, Entry]], now: datetime
) -> dict[int, int]:
    """Settles stored listings, each given as it was and as it will be."""
    return settle(counter, reader, [after for _, after in updated], [before for before, _ in updated], now)
