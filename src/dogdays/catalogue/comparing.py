"""Tonight's listings against the stored ones of the same source. Pure."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from math import inf

from msgspec import Struct, structs

from dogdays.catalogue.entries import Entry, Presence
from dogdays.catalogue.identity import Pairing, PublicEvents
from dogdays.catalogue.replacing import is_replaced, recognised
from dogdays.catalogue.unread import BadRow, UnreadRows
from dogdays.events import Basis, Listing

_ANOTHER_NIGHT_SECONDS = 6 * 3600
_FURTHEST_PUSHED_OFF = timedelta(days=366)
_EXPECTED = (Presence.SHOWN, Presence.DOUBTED)
_PENDING = (Presence.MISSED, Presence.DOUBTED, Presence.UNREAD)
_NOT_SAID = dict.fromkeys(("uid", "page", "shown_on", "read_at", "as_read", "club", "club_name"))
_ALL_STATED = dict.fromkeys(("kinds_basis", "town_basis", "organiser_basis"), Basis.STATED)


class SourceReading(Struct, frozen=True):
    """All that a source shows tonight."""

    source_id: int
    listings: list[Listing]
    complete: bool = True  # False: a page was not reached, so nothing can be called missing
    handed: bool = False  # the word of its operator, or of staff, that this is the list
    approved: bool = False  # staff have seen it, so a move counts even if a page was not reached
    capped: bool = False  # a feed that may hold only its next so many events
    was_empty: bool = False  # it has been read before, so even its first events may be a stranger's
    was_replaced: bool = False  # an earlier reading waits for staff, as a stranger's
    bad_rows: tuple[BadRow, ...] = ()  # they may repeat
    bad_rows_before: tuple[BadRow, ...] = ()  # in the reading before


class Outcome(Struct, frozen=True):
    healthy: bool
    reason: str = ""  # why not
    new: int = 0
    changed: int = 0
    gone: int = 0
    pending: bool = False  # the next reading must be recorded even if no page changes
    doubted: int = 0  # events kept only because the reading is not healthy; staff can let them go
    replaced: bool = False  # its new listings were not taken, and wait for staff


class Comparison(Struct, frozen=True):
    outcome: Outcome
    fresh: list[Listing]
    updated: list[tuple[Entry, Entry]]  # before and after
    invisible: list[Entry]  # changed in nothing that an event shows, such as a new UID or a first absence


class _Matching(Struct, frozen=True):
    pairs: list[tuple[Entry, Listing]]
    fresh: list[Listing]
    trouble: str = ""
    replaced: bool = False


def compare(
    stored: Sequence[Entry], reading: SourceReading, now: datetime, events_of: PublicEvents
) -> Comparison:
    today, at = now.date(), now.timestamp()
    listings = _distinct(reading.listings)
    if not stored and not reading.was_empty:
        trouble = "" if reading.handed else _trouble(listings, 0, 0)
        return Comparison(Outcome(not trouble, trouble, len(listings)), listings, [], [])

    expected = [entry for entry in stored if _is_expected(entry, today)]
    pairing = Pairing(stored, listings, today, events_of)
    unread = UnreadRows(reading.bad_rows, reading.bad_rows_before, stored, listings)
    match = _match(pairing, unread, stored, expected, listings, reading)
    coming = [listing.first_day for listing in listings if listing.first_day > today]
    window = _Window(max(coming), len(coming) >= len(expected)) if reading.capped and coming else None
    shown = [(entry, _shown(entry, listing, at)) for entry, listing in match.pairs]
    absent = [
        (entry, _absent(entry, reading, unread, bool(match.trouble), window, at))
        for entry in _unpaired(stored, match.pairs)
        if not entry.gone
        and (
            (entry.listing.last_day >= today if reading.handed else entry.listing.first_day > today)
            or pairing.public_day(entry) > today  # else a source that lagged would still be named for it
        )
    ]
    touched = [(before, after) for before, after in shown + absent if before is not after]
    updated = [(before, after) for before, after in touched if _public_part(before) != _public_part(after)]
    visible = {after.id for _, after in updated}
    states = [after.notes.presence for _, after in absent]
    outcome = Outcome(
        healthy=not match.trouble,
        reason=match.trouble,
        new=len(match.fresh),
        changed=sum(is_changed(before, after) for before, after in updated if not after.gone),
        gone=states.count(Presence.GONE),
        pending=any(state in _PENDING for state in states),
        doubted=states.count(Presence.DOUBTED),
        replaced=match.replaced,
    )
    return Comparison(
        outcome, match.fresh, updated, [after for _, after in touched if after.id not in visible]
    )


def _distinct(listings: list[Listing]) -> list[Listing]:
    """Most differ in day or title, which takes a fraction of the time to tell."""
    is_plain = len({(listing.title, listing.start.toordinal()) for listing in listings}) == len(listings)
    return listings if is_plain else list(dict.fromkeys(listings))


def _match(
    pairing: Pairing,
    unread: UnreadRows,
    stored: Sequence[Entry],
    expected: list[Entry],
    listings: list[Listing],
    reading: SourceReading,
) -> _Matching:
    unmoved, unmoved_fresh = list(pairing.pairs), list(pairing.fresh)
    if reading.complete or reading.approved:
        pairing.follow_moves(reading.capped, unread.still_shown(pairing.missing))
    if reading.handed:
        return _Matching(pairing.pairs, pairing.fresh)

    def losses(pairs: list[tuple[Entry, Listing]]) -> tuple[int, int]:
        lost = _unpaired(expected, pairs) if reading.complete else []
        return len(lost), _expected_count(expected, lost)

    sure = recognised(pairing.pairs, listings)
    known = {id(listing) for _, listing in sure}
    new = [listing for listing in listings if id(listing) not in known]
    lost, of = losses(sure)
    if is_replaced(stored, len(sure), new, lost if 2 * lost > of else 0, reading.was_replaced):
        kept = [(entry, listing) for entry, listing in unmoved if id(listing) in known]
        return _Matching(kept, [], _replacement(len(new), lost), replaced=True)
    if trouble := _trouble(listings, *losses(pairing.pairs)):
        return _Matching(unmoved, unmoved_fresh, trouble)
    return _Matching(pairing.pairs, pairing.fresh)


def _unpaired(entries: Sequence[Entry], pairs: list[tuple[Entry, Listing]]) -> list[Entry]:
    paired = {entry.id for entry, _ in pairs}
    return [entry for entry in entries if entry.id not in paired]


def let_go(entry: Entry, at: float) -> Entry:
    return entry.remembering(at).noting(presence=Presence.GONE, missed_at=0)


class _Window(Struct, frozen=True):
    """Some feeds only ever hold their next so many events: an earlier one pushes the last off the end."""

    last_day: date
    full: bool  # the list is no shorter than before

    def hides(self, entry: Entry) -> bool:
        if not timedelta() <= entry.listing.first_day - self.last_day <= _FURTHEST_PUSHED_OFF:
            return False
        return entry.notes.presence is Presence.BEYOND or (self.full and entry.notes.presence in _EXPECTED)


def _is_expected(entry: Entry, today: date) -> bool:
    return entry.notes.presence in _EXPECTED and entry.listing.first_day > today


def _expected_count(expected: list[Entry], lost: list[Entry]) -> int:
    """Leaves out what a troubled reading added: with 4 of 5 lost and 4 added, 4 of 9 would look healthy."""
    doubts = [entry.notes.missed_at for entry in lost if entry.notes.presence is Presence.DOUBTED]
    since = max(doubts, default=inf)
    return sum(entry.added_at < since or entry.notes.presence is Presence.DOUBTED for entry in expected)


def _trouble(listings: list[Listing], lost: int, expected: int) -> str:
    if not listings:
        return "No events were found." + (f" The {expected} coming ones are kept." if expected else "")
    if 2 * lost > expected:
        return f"{lost} of {expected} coming events are missing at once. They are kept."
    return ""


def _replacement(new: int, lost: int) -> str:
    said = f"Its list was replaced, as happens when a domain is sold. New events that wait: {new}."
    return f"{said} Missing events that stay until those are published: {lost}." if lost else said


def _public_part(entry: Entry) -> tuple[Listing, bool]:
    return structs.replace(entry.listing, uid=None, page=None, read_at=None), entry.gone


def is_changed(before: Entry, after: Entry) -> bool:
    """In what its source says, and not merely in where or how that was read."""
    old, new = (structs.replace(entry.listing, **_NOT_SAID, **_ALL_STATED) for entry in (before, after))
    return old != new or before.gone != after.gone


def _facts(listing: Listing) -> tuple[object, ...]:
    return listing.start, listing.end, listing.opens, listing.deadlines, listing.status, listing.place.town


def _with_lost_spaces(old: Listing, new: Listing) -> Listing:
    """Some feeds lose a space where they fold a line: "Spring trial" tonight arrives as "Springtrial"."""

    def spelt(before: str | None, text: str | None) -> str | None:
        same = (
            before and text and len(text) < len(before) and before.replace(" ", "") == text.replace(" ", "")
        )
        return before if same else text

    place = new.place if spelt(old.place.town, new.place.town) == new.place.town else old.place
    return structs.replace(
        new,
        title=spelt(old.title, new.title),
        organiser=spelt(old.organiser, new.organiser),
        place=structs.replace(place, venue=spelt(old.place.venue, new.place.venue)),
    )


def _shown(entry: Entry, listing: Listing, at: float) -> Entry:
    if entry.listing != listing or entry.gone:
        listing = _with_lost_spaces(entry.listing, listing)
        if entry.gone or _facts(entry.listing) != _facts(listing):
            entry = entry.remembering(at)
        entry = structs.replace(entry, listing=listing)
    if entry.notes.confirmed_at is not None:
        entry = entry.noting(presence=Presence.SHOWN, missed_at=0, confirmed_at=None, unread=())
    return entry


def _absent(
    entry: Entry,
    reading: SourceReading,
    unread: UnreadRows,
    troubled: bool,
    window: _Window | None,
    at: float,
) -> Entry:
    presence = entry.notes.presence
    if entry.notes.confirmed_at is None:
        last_reading = entry.origin.confirmed_at or at
        entry = entry.noting(confirmed_at=last_reading if last_reading < at else entry.added_at)
    if unread.still_hides(entry):
        return entry
    if not troubled and (rows := unread.new_rows_of(entry)):
        return entry.noting(presence=Presence.UNREAD, unread=rows)
    if not reading.complete:
        return entry
    if troubled:
        return entry.noting(presence=Presence.DOUBTED, missed_at=at) if presence is Presence.SHOWN else entry
    if reading.handed:
        return let_go(entry, at)
    if window and window.hides(entry):
        return entry if presence is Presence.BEYOND else entry.noting(presence=Presence.BEYOND)
    if presence is not Presence.MISSED:
        return entry.noting(presence=Presence.MISSED, missed_at=at)
    return let_go(entry, at) if at - entry.notes.missed_at >= _ANOTHER_NIGHT_SECONDS else entry
