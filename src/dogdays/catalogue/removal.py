"""Taking a source's data out again (P9), and following changes to the sources themselves."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime

from msgspec import Struct, structs

from dogdays.catalogue import queries, store
from dogdays.catalogue.entries import Correction, Entry
from dogdays.catalogue.settling import rewrite, settle
from dogdays.events import Listing, Place
from dogdays.events.public import PublicEvent
from dogdays.events.stored import decode_listing, encode_listing

_WORDING = {"title": "", "organiser": None, "place": Place()}


class Removal(Struct, frozen=True):
    removed: int  # listings
    still_listed: list[PublicEvent]  # their events that other sources list too, as they now stand


def remove_sources(source_ids: Collection[int], now: datetime) -> Removal:
    return remove_listings(source_ids, lambda _: True, now)


def remove_listings(source_ids: Collection[int], where: Callable[[Listing], bool], now: datetime) -> Removal:
    with store.writing() as counter:
        reader = store.Reader()
        removed = {e.id: e for e in reader.entries("source_id", source_ids) if where(e.listing)}
        if not removed:
            return Removal(0, [])
        events = defaultdict(list)
        for entry in reader.entries("event", {entry.event for entry in removed.values()}):
            events[entry.event].append(entry)
        left = [pair for members in events.values() for pair in _survivors(members, removed)]
        replaced = [*removed.values(), *(before for before, _ in left)]
        event_of = settle(counter, reader, [after for _, after in left], replaced, now)
        counter.epoch = store.erased_epoch(counter.epoch)
        others = queries.events(sorted({event_of[entry.id] for entry, _ in left}))
    return Removal(len(removed), [event for event in others if event.listed])


def _survivors(members: Sequence[Entry], removed: Collection[int]) -> Iterator[tuple[Entry, Entry]]:
    """Each as it was and as it will be: the oldest keeps the event's id alive."""
    tainted = {entry.notes.correction for entry in members if entry.id in removed}
    left = sorted((entry for entry in members if entry.id not in removed), key=lambda entry: entry.home)
    for entry in left:
        after = structs.replace(entry, home=entry.event) if entry is left[0] else entry
        if entry.notes.correction and entry.notes.correction in tainted:
            after = after.noting(correction=_without_wording(entry.notes.correction))
        yield entry, after


def _without_wording(correction: Correction) -> Correction | None:
    """Staff correct what they see, so their text may repeat what has to go."""
    fields = tuple(name for name in correction.fields if name not in _WORDING)
    data = encode_listing(structs.replace(decode_listing(correction.data), **_WORDING)).decode()
    return structs.replace(correction, fields=fields, data=data) if fields else None


def remove_personal(source_ids: Collection[int], now: datetime) -> int:
    """Deletes the unfiltered wording; the filtered one shows again. Returns how many listings had any."""
    with store.writing() as counter:
        reader = store.Reader()
        personal = [entry for entry in reader.entries("source_id", source_ids) if entry.listing.personal]
        ids = {entry.id for entry in personal}
        tainted = {entry.notes.correction for entry in personal}
        updated = []
        for entry in reader.entries("event", {entry.event for entry in personal}):
            after = entry
            if entry.id in ids:
                after = structs.replace(after, listing=structs.replace(entry.listing, personal=None))
            if entry.notes.correction and entry.notes.correction in tainted:
                after = after.noting(correction=_without_wording(entry.notes.correction))
            updated.append((entry, after))
        rewrite(counter, reader, updated, now)
        if personal:
            counter.epoch = store.erased_epoch(counter.epoch)
    return len(personal)


def refresh_sources(source_ids: Collection[int], now: datetime) -> None:
    """Call it after a source's name, link or role has changed."""
    with store.writing() as counter:
        reader = store.Reader()
        entries = reader.entries("source_id", source_ids)
        settle(counter, reader, entries, entries, now)
