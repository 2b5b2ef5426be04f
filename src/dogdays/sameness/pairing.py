"""Whether two listings of one source are the same event, however and wherever the source shows them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from enum import IntEnum
from functools import lru_cache

from dogdays.events import Basis, Listing
from dogdays.lexicon.navigation import split_words

SAME_TITLE = 0.8  # of `likeness`
_SAME_NAME = 0.6
_WRONG_CLOCK = timedelta(hours=2)  # as far as a wrong offset or the opening of the doors moves a time
_MOST_COMPARED = 40  # of one day's events; beyond that only equal wording matches

_Fit = tuple[bool, float, float, bool, bool]


class Leeway(IntEnum):
    """How far two entries for one event may differ."""

    NONE = 0  # on one page: another time is another session
    CLOCK = 1  # a feed or data beside the page: times may be a little off
    WORDING = 2  # a file, teaser or translation, which has titles of its own too


@lru_cache(maxsize=2000)
def _words(text: str) -> frozenset[str]:
    return frozenset(split_words(text))


def likeness(one: str, other: str) -> float:
    """The share of the shorter text's words that the longer one has."""
    first, second = _words(one), _words(other)
    return len(first & second) / (min(len(first), len(second)) or 1)


def names_differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and likeness(one, other) < _SAME_NAME)


def hours_apart(one: Listing, other: Listing) -> timedelta | None:
    """Between their starts, as written or as instants. None where the clocks cannot be compared."""
    ours, theirs = one.start, other.start
    if not isinstance(ours, datetime) or not isinstance(theirs, datetime):
        return None
    as_written = abs(ours.replace(tzinfo=None) - theirs.replace(tzinfo=None))
    if ours.tzinfo and theirs.tzinfo:
        return min(as_written, abs(ours - theirs))
    return None if UTC in (ours.tzinfo, theirs.tzinfo) else as_written


def are_sessions(one: Listing, other: Listing, leeway: Leeway) -> bool:
    """Whether their times alone make them two events."""
    apart = hours_apart(one, other)
    return apart is not None and apart > (_WRONG_CLOCK if leeway else timedelta())


def is_same_event(one: Listing, other: Listing, leeway: Leeway = Leeway.NONE) -> bool:
    """Only what is stated tells two events apart, never a default or a guess."""
    if one.first_day != other.first_day or are_sessions(one, other, leeway):
        return False
    if one.town_basis is other.town_basis is Basis.STATED and names_differ(one.place.town, other.place.town):
        return False
    ours, theirs = _words(one.title), _words(other.title)
    if ours == theirs:
        return True
    if one.organiser_basis is other.organiser_basis is Basis.STATED and names_differ(
        one.organiser, other.organiser
    ):
        return False
    states_kinds = one.kinds and other.kinds and one.kinds_basis is other.kinds_basis is Basis.STATED
    if states_kinds and set(one.kinds).isdisjoint(other.kinds):
        return False
    if any(map(str.isdigit, ours - theirs)) and any(map(str.isdigit, theirs - ours)):
        return False  # "Show 1" and "Show 2"
    return leeway is Leeway.WORDING or not (ours and theirs) or likeness(one.title, other.title) >= SAME_TITLE


def _wording(listing: Listing) -> tuple[object, ...]:
    return listing.first_day, listing.title, listing.place.town, listing.organiser


def repeats_in(listings: Sequence[Listing]) -> dict[int, int]:
    """The entries of one list that say again what an earlier one said, each with the earlier one's index.

    One list words an event in one way, so whatever differs makes another: a time, a ring, a deadline, or
    the status of two rows that follow each other.
    """
    repeats: dict[int, int] = {}
    seen: dict[object, list[int]] = defaultdict(list)
    day_begins = 0
    for at, listing in enumerate(listings):
        if listing.first_day != listings[day_begins].first_day:
            day_begins = at
        alike = seen[_wording(listing), listing.kinds]
        for earlier in alike[-_MOST_COMPARED:]:
            other = listings[earlier]
            if not _are_two_rows(other, listing) and (earlier < day_begins or other.status is listing.status):
                repeats[at] = earlier
                break
        else:
            alike.append(at)
    return repeats


def _are_two_rows(one: Listing, other: Listing) -> bool:
    facts = ((one.place.venue, other.place.venue), (one.closes, other.closes))
    return are_sessions(one, other, Leeway.NONE) or any(ours and its and ours != its for ours, its in facts)


class ListingIndex:
    """An index of one list, in which `pairs` looks up another list's events."""

    def __init__(self, listings: Iterable[Listing] = ()) -> None:
        self.listings: list[Listing] = []
        self._by_day: dict[date, list[int]] = defaultdict(list)
        self._by_wording: dict[object, list[int]] = defaultdict(list)
        self._titles_at: dict[str | None, set[str]] = defaultdict(set)
        for listing in listings:
            self.add(listing)

    def add(self, listing: Listing) -> None:
        at = len(self.listings)
        self.listings.append(listing)
        self._by_day[listing.first_day].append(at)
        self._by_wording[_wording(listing)].append(at)
        if listing.url:
            self._by_wording[listing.first_day, listing.url].append(at)
            self._titles_at[listing.url].add(listing.title)

    def on(self, day: date) -> Sequence[int]:
        return self._by_day.get(day, ())

    def pairs(self, others: Sequence[Listing], leeway: Leeway) -> dict[int, int]:
        """For the index of each of `others` that is known, the index of the known one.

        Each is paired once, the best fits first, so that of two sessions each finds its own.
        """
        fits = [
            (fit, -number, -at)
            for number, other in enumerate(others)
            for at in self._near(other)
            if (fit := self._fit(self.listings[at], other, leeway))
        ]
        pairs: dict[int, int] = {}
        taken = set()
        for _, number, at in sorted(fits, reverse=True):
            if -number not in pairs and at not in taken:
                pairs[-number] = -at
                taken.add(at)
        return pairs

    def _near(self, listing: Listing) -> Iterable[int]:
        same_day = self.on(listing.first_day)
        if len(same_day) <= _MOST_COMPARED:
            return same_day
        keys = (_wording(listing), (listing.first_day, listing.url))
        return {at for key in keys for at in self._by_wording.get(key, [])[:_MOST_COMPARED]}

    def _fit(self, one: Listing, other: Listing, leeway: Leeway) -> _Fit | None:
        # An address that events of several titles share, such as an entry form's, is no event's own.
        same_page = bool(one.url) and one.url == other.url and len(self._titles_at[one.url]) == 1
        if not (same_page and leeway) and not is_same_event(one, other, leeway):
            return None
        apart = hours_apart(one, other)
        return (
            same_page,
            likeness(one.title, other.title) + (one.title == other.title),
            -(_WRONG_CLOCK if apart is None else apart).total_seconds(),
            (one.place.venue, one.organiser, one.kinds) == (other.place.venue, other.organiser, other.kinds),
            one.status is other.status,
        )
