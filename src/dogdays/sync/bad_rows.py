"""Which earlier events a file with unreadable rows must leave standing. Pure.

Any event that the file lacks may be one of those rows, unless the file shows it on another day.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from zlib import crc32

from dogdays.catalogue.unread import BadRow
from dogdays.events import Listing
from dogdays.problems import Problem


def bad_rows_of(problems: Iterable[Problem]) -> tuple[BadRow, ...]:
    """Without their row numbers, which change whenever the list does."""
    return tuple(
        BadRow(crc32(f"{problem.reason} {problem.title}".encode()), problem.title)
        for problem in problems
        if problem.is_fault
        for _ in range(problem.count or 1)
    )


def named_by(
    faults: Iterable[Problem], stored: Sequence[Listing], listed: Sequence[Listing]
) -> list[Listing]:
    """The stored events that have a bad row's title.

    If the row of "Spring trial" has a bad date, that event stays, even beside a new "Spring trial" in May.
    """
    unread = Counter(fault.title.casefold() for fault in faults)
    before, after = _without(stored, listed), _by_title(_without(listed, stored))
    return [
        listing
        for title, namesakes in _by_title(before).items()
        for listing in _farthest(namesakes, after[title], unread[title])
    ]


def not_moved(missing: Sequence[Listing], fresh: Sequence[Listing]) -> list[Listing]:
    """If three "Club trial"s are missing and one is new, one has moved and the other two are returned."""
    after = _by_title(fresh)
    return [
        listing
        for title, namesakes in _by_title(missing).items()
        for listing in _farthest(namesakes, after[title], len(namesakes) - len(after[title]))
    ]


def _without(listings: Sequence[Listing], others: Sequence[Listing]) -> list[Listing]:
    known = {(other.title.casefold(), other.first_day) for other in others}
    return [listing for listing in listings if (listing.title.casefold(), listing.first_day) not in known]


def _by_title(listings: Iterable[Listing]) -> dict[str, list[Listing]]:
    groups = defaultdict(list)
    for listing in listings:
        groups[listing.title.casefold()].append(listing)
    return groups


def _farthest(listings: list[Listing], fresh: list[Listing], count: int) -> list[Listing]:
    """The `count` listings farthest in time from any `fresh` one, and so the least likely to have moved."""
    days = sorted(listing.first_day for listing in fresh)

    def distance(listing: Listing) -> int:
        at = bisect(days, listing.first_day)
        return min((abs(day - listing.first_day).days for day in days[max(at - 1, 0) : at + 1]), default=0)

    return nlargest(count, listings, key=distance)
