"""Tonight's listings against the stored ones of the same source (P10). Pure."""

from collections.abc import Sequence
from datetime import date, datetime
from math import inf

from msgspec import Struct, structs

from dogdays.catalogue.entries import Entry, Presence
from dogdays.catalogue.identity import Pairing
from dogdays.events import Listing

_ANOTHER_NIGHT_SECONDS = 6 * 3600
_EXPECTED = (Presence.SHOWN, Presence.DOUBTED)


class SourceReading(Struct, frozen=True):
    """All that a source shows tonight."""

    source_id: int
    listings: list[Listing]
    complete: bool = True  # False: a page was not reached, so nothing can be called missing
    handed: bool = False  # an upload or push: the operator's own word that this is the whole list


class Outcome(Struct, frozen=True):
    healthy: bool
    reason: str = ""  # why not
    new: int = 0
    changed: int = 0
    gone: int = 0
    pending: bool = False  # the next reading must be recorded even if no page changes
    doubted: int = 0  # events kept only because the reading is not healthy; staff can let them go


class Comparison(Struct, frozen=True):
    outcome: Outcome
    fresh: list[Listing]
    updated: list[tuple[Entry, Entry]]  # before and after
    noted: list[Entry]  # changed in nothing that an event shows, such as a new UID or a first absence


def compare(stored: Sequence[Entry], reading: SourceReading, now: datetime) -> Comparison:
    today, at = now.date(), now.timestamp()
    listings = list(dict.fromkeys(reading.listings))
    if not stored:
        return Comparison(Outcome(bool(listings), _trouble(listings, 0, 0), len(listings)), listings, [], [])

    expected = [entry for entry in stored if _is_expected(entry, today)]
    pairing = Pairing(stored, listings, today)
    unmoved = list(pairing.pairs), pairing.missing, pairing.fresh
    if reading.complete:
        pairing.follow_moves()
    judged = reading.complete and not reading.handed
    lost = [entry for entry in pairing.missing if judged and _is_expected(entry, today)]
    trouble = _trouble(listings, len(lost), _yardstick(expected, lost))
    pairs, missing, fresh = unmoved if trouble else (pairing.pairs, pairing.missing, pairing.fresh)

    shown = [(entry, _shown(entry, listing, at)) for entry, listing in pairs]
    coming = [listing.first_day for listing in listings if listing.first_day > today]
    window = _Window(max(coming, default=date.min), len(coming) >= len(expected))
    absent = [
        (entry, _absent(entry, reading, bool(trouble), window, at))
        for entry in missing
        if entry.listing.first_day > today and not entry.gone
    ]
    touched = [(before, after) for before, after in shown + absent if before is not after]
    updated = [(before, after) for before, after in touched if _said(before) != _said(after)]
    told = {after.id for _, after in updated}
    states = [after.notes.presence for _, after in absent]
    outcome = Outcome(
        healthy=not trouble,
        reason=trouble,
        new=len(fresh),
        changed=len(updated) - states.count(Presence.GONE),
        gone=states.count(Presence.GONE),
        pending=Presence.MISSED in states or Presence.DOUBTED in states,
        doubted=states.count(Presence.DOUBTED),
    )
    return Comparison(outcome, fresh, updated, [after for _, after in touched if after.id not in told])


def let_go(entry: Entry, at: float) -> Entry:
    return entry.remembering(at).noting(presence=Presence.GONE, missed_at=0)


class _Window(Struct, frozen=True):
    """Some feeds only ever hold their next so many events: an earlier one pushes the last off the end."""

    last_day: date
    full: bool  # the list is no shorter than before

    def hides(self, entry: Entry) -> bool:
        if entry.listing.first_day < self.last_day:
            return False
        return entry.notes.presence is Presence.BEYOND or (self.full and entry.notes.presence in _EXPECTED)


def _is_expected(entry: Entry, today: date) -> bool:
    return entry.notes.presence in _EXPECTED and entry.listing.first_day > today


def _yardstick(expected: list[Entry], lost: list[Entry]) -> int:
    """What a troubled reading added must not make the same reading look healthy a night later."""
    doubts = [entry.notes.missed_at for entry in lost if entry.notes.presence is Presence.DOUBTED]
    since = max(doubts, default=inf)
    return sum(entry.added_at < since or entry.notes.presence is Presence.DOUBTED for entry in expected)


def _trouble(listings: list[Listing], lost: int, expected: int) -> str:
    if not listings:
        return "No events were found." + (f" The {expected} coming ones are kept." if expected else "")
    if 2 * lost > expected:
        return f"{lost} of {expected} coming events are missing at once. They are kept."
    return ""


def _said(entry: Entry) -> tuple[Listing, bool]:
    return structs.replace(entry.listing, uid=None, page=None), entry.gone


def _facts(listing: Listing) -> tuple[object, ...]:
    return listing.start, listing.end, listing.opens, listing.closes, listing.status, listing.place.town


def _shown(entry: Entry, listing: Listing, at: float) -> Entry:
    if entry.listing != listing or entry.gone:
        if entry.gone or _facts(entry.listing) != _facts(listing):
            entry = entry.remembering(at)
        entry = structs.replace(entry, listing=listing)
    if entry.notes.confirmed_at is not None:
        entry = entry.noting(presence=Presence.SHOWN, missed_at=0, confirmed_at=None)
    return entry


def _absent(entry: Entry, reading: SourceReading, troubled: bool, window: _Window, at: float) -> Entry:
    presence = entry.notes.presence
    if entry.notes.confirmed_at is None:
        last_reading = entry.origin.confirmed_at or at
        entry = entry.noting(confirmed_at=last_reading if last_reading < at else entry.added_at)
    if not reading.complete or (reading.handed and troubled):
        return entry
    if troubled:
        return entry.noting(presence=Presence.DOUBTED, missed_at=at) if presence is Presence.SHOWN else entry
    if reading.handed:
        return let_go(entry, at)
    if window.hides(entry):
        return entry if presence is Presence.BEYOND else entry.noting(presence=Presence.BEYOND)
    if presence is not Presence.MISSED:
        return entry.noting(presence=Presence.MISSED, missed_at=at)
    return let_go(entry, at) if at - entry.notes.missed_at >= _ANOTHER_NIGHT_SECONDS else entry
