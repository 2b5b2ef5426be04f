"""Which of a source's missing events may still be on its page, in a row that cannot be read. Pure."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dogdays.catalogue.entries import Entry, Presence
from dogdays.catalogue.merging.wording import title_of
from dogdays.events import Listing

_Numbered = tuple[int, int]  # a checksum and a count, so that a second row with the same fault is a new one


class BadRow(NamedTuple):
    checksum: int
    title: str = ""  # as far as it could be read


def _numbered(rows: Sequence[BadRow]) -> dict[_Numbered, str]:
    return {(row.checksum, n): row.title for row, count in Counter(rows).items() for n in range(count)}


def _is_titled(entry: Entry, title: str) -> bool:
    own, its = title_of(entry.listing.title).words, title_of(title).words
    return own <= its or its <= own


class UnreadRows:
    def __init__(
        self,
        tonight: Sequence[BadRow],
        before: Sequence[BadRow],
        stored: Sequence[Entry],
        listings: Sequence[Listing],
    ) -> None:
        self._rows, old = _numbered(tonight), _numbered(before)
        self._new = {row: title for row, title in self._rows.items() if row not in old}
        # A bad row's title may be misread too, unless a good row has had the same.
        self._titles = {each.title for each in (*listings, *(e.listing for e in stored))} if self._new else ()

    def still_hides(self, entry: Entry) -> bool:
        return entry.notes.presence is Presence.UNREAD and any(
            row in self._rows for row in entry.notes.unread
        )

    def new_rows_of(self, entry: Entry) -> tuple[_Numbered, ...]:
        """It went missing on the night that these rows turned bad, so it may be one of them."""
        if entry.notes.presence not in (Presence.SHOWN, Presence.UNREAD):
            return ()
        return tuple(sorted(row for row, title in self._new.items() if self._may_be(entry, title)))

    def _may_be(self, entry: Entry, title: str) -> bool:
        return not title or title not in self._titles or _is_titled(entry, title)

    def still_shown(self, missing: Sequence[Entry]) -> set[int]:
        """The ids of those that alone have a bad row's title, and so have not moved to a new namesake.

        A portal has so many rows of one title that a row which turns bad is more often a new event's.
        """
        suspects: dict[_Numbered, list[int]] = defaultdict(list)
        for entry in missing if self._rows else ():
            rows = entry.notes.unread if self.still_hides(entry) else ()
            for row in rows or (() if entry.origin.portal else self.new_rows_of(entry)):
                if (title := self._rows.get(row)) and _is_titled(entry, title):
                    suspects[row].append(entry.id)
        return {ids[0] for ids in suspects.values() if len(ids) == 1}
