"""One event as several pages or channels of one source show it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from msgspec.structs import replace

from dogdays.events import Listing, Place, Status
from dogdays.lexicon.navigation import split_words

_LIKE = 0.6
_PROPER_LIST = 3
_MOST_COMPARED = 100  # of one day's events; beyond that only equal titles and addresses match


@lru_cache(maxsize=2000)
def _words(text: str) -> frozenset[str]:
    return frozenset(split_words(text))


def likeness(one: str, other: str) -> float:
    """The share of the shorter title's words that the longer one has."""
    first, second = _words(one), _words(other)
    return len(first & second) / (min(len(first), len(second)) or 1)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and likeness(one, other) < _LIKE)


def without_repeats(pages: Iterable[list[Listing]]) -> list[Listing]:
    """The pages of one list. An event across a month's end, or in a box on every page, counts once.

    Twins on one page are kept: a club may hold two shows on one day.
    """
    seen: set[tuple[object, ...]] = set()
    listings = []
    for page in pages:
        keys = [(e.start, e.title, e.place.town, e.organiser, e.url, e.uid) for e in page]
        listings += [listing for listing, key in zip(page, keys, strict=True) if key not in seen]
        seen.update(keys)
    return listings


class _Unmatched:
    """Listings that each match once."""

    def __init__(self, listings: list[Listing]) -> None:
        self._listings = listings
        self._by_day: dict[date, dict[int, None]] = defaultdict(dict)
        self._exact: dict[tuple[object, ...], list[int]] = defaultdict(list)
        for place, listing in enumerate(listings):
            self._by_day[listing.first_day][place] = None
            for key in _exact_keys(listing):
                self._exact[key].append(place)

    def take(self, listing: Listing, loosely: bool) -> int | None:
        free = self._by_day[listing.first_day]
        for key in _exact_keys(listing):
            places = self._exact.get(key, [])
            while places:
                if (place := places.pop()) in free:
                    del free[place]
                    return place
        if not free or len(free) > _MOST_COMPARED:
            return None
        fit, place = max((_fit(self._listings[place], listing, loosely), -place) for place in free)
        if fit < _LIKE:
            return None
        del free[-place]
        return -place


def _exact_keys(listing: Listing) -> list[tuple[object, ...]]:
    by_words = (listing.first_day, listing.title, listing.place.town, listing.organiser)
    return [(listing.first_day, listing.title, listing.url), by_words] if listing.url else [by_words]


def _fit(one: Listing, other: Listing, loosely: bool) -> float:
    if one.url and one.url == other.url:
        return 2 + likeness(one.title, other.title)
    if _differ(one.place.town, other.place.town):
        return 0
    if one.kinds and other.kinds and set(one.kinds).isdisjoint(other.kinds):
        return 0
    fit = likeness(one.title, other.title)
    return fit + _LIKE if loosely and not _differ(one.organiser, other.organiser) else fit


def joined(better: list[Listing], other: list[Listing], loosely: bool = False) -> list[Listing]:
    """Two channels of one calendar. `loosely`, titles may differ: files word them in their own way."""
    if not better or not other:
        return better or other
    listings, unmatched = better[:], _Unmatched(better)
    for listing in other:
        place = unmatched.take(listing, loosely)
        if place is None:
            listings.append(listing)
        else:
            listings[place] = filled(listings[place], listing)
    return listings


def with_file(listed: list[Listing], filed: list[Listing], today: date) -> list[Listing]:
    """A page is kept up to date and a yearly file is not, so the file speaks only where the page does not."""
    coming = [listing.first_day for listing in listed if listing.last_day >= today]
    if len(coming) >= _PROPER_LIST:
        reach = max(coming)
        if sum(today <= listing.first_day <= reach for listing in filed) <= 2 * len(coming):
            return listed + [listing for listing in filed if listing.first_day > reach]
    return joined(listed, filed, loosely=True)


def share_held(feed: list[Listing], page: list[Listing]) -> float:
    """How many of a page's events the feed has too."""
    unmatched = _Unmatched(feed)
    return (
        sum(unmatched.take(listing, loosely=True) is not None for listing in page) / len(page) if page else 1
    )


def filled(listing: Listing, other: Listing) -> Listing:
    """`listing`, with what only `other` says of the same event."""
    start, end = listing.start, listing.end
    same_days = other.first_day == listing.first_day and (end is None or other.last_day == listing.last_day)
    if same_days and not isinstance(start, datetime):
        start, end = other.start, other.end
    return replace(
        listing,
        start=start,
        end=end,
        kinds=listing.kinds or other.kinds,
        place=_place(listing.place, other.place),
        organiser=listing.organiser or other.organiser,
        opens=listing.opens or other.opens,
        closes=listing.closes or other.closes,
        status=max(listing.status, other.status, key=_GRAVITY.index),
        url=listing.url or other.url,
    )


_GRAVITY = (Status.SCHEDULED, Status.FULL, Status.POSTPONED, Status.CANCELLED)


def _place(own: Place, other: Place) -> Place:
    if own.town is None and own.latitude is None:
        return replace(other, venue=other.venue or own.venue) if other.town or other.venue else own
    if _differ(own.town, other.town):
        return own
    exact = other if other.postcode and not own.postcode else own
    return replace(exact, venue=own.venue or other.venue, town=own.town or other.town)
