"""Tonight's readings go into the catalogue."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from dogdays.catalogue import store
from dogdays.catalogue.comparing import Comparison, Outcome, SourceReading, compare
from dogdays.catalogue.entries import Entry
from dogdays.catalogue.settling import settle

__all__ = ["Outcome", "SourceReading", "dry_run", "record"]


def record(readings: Sequence[SourceReading], now: datetime) -> dict[int, Outcome]:
    """Whole or not at all. Many sources in one call cost far less than a call for each."""
    latest = {reading.source_id: reading for reading in readings}
    outcomes = {}
    with store.writing() as counter:
        reader = store.Reader()
        origins = reader.origins(latest)
        stored = defaultdict(list)
        for entry in reader.entries("source_id", latest):
            stored[entry.origin.id].append(entry)

        written: list[Entry] = []
        replaced: list[Entry] = []
        invisible: list[Entry] = []
        at = now.timestamp()
        for source_id, reading in latest.items():
            if source_id not in origins:
                outcomes[source_id] = Outcome(False, "The source was removed while it was being read.")
                continue
            comparison = compare(stored[source_id], reading, now, store.public_events)
            outcomes[source_id] = comparison.outcome
            invisible += comparison.invisible
            for before, after in comparison.updated:
                replaced.append(before)
                written.append(after)
            origin, fresh = origins[source_id], enumerate(comparison.fresh, counter.listings + 1)
            written += [Entry(number, origin, listing, at, number) for number, listing in fresh]
            counter.listings += len(comparison.fresh)
        store.update_listings(invisible)
        settle(counter, reader, written, replaced, now)
    return outcomes


def dry_run(reading: SourceReading, now: datetime) -> Comparison:
    """What recording it would do. Writes nothing."""
    return compare(
        store.Reader().entries("source_id", [reading.source_id]), reading, now, store.public_events
    )
