"""Which of tonight's listings are which of the same source's stored ones. Pure.

No single field can be trusted: titles are edited, dates move, and some sources number their UIDs by
row or invent them anew. So the surest evidence is used first, each time on what is still unpaired.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from datetime import date, timedelta

from msgspec import structs
from rapidfuzz.fuzz import token_set_ratio

from dogdays.catalogue.entries import Entry, Presence
from dogdays.catalogue.merging.agreement import (
    Agreement,
    places_agree,
)
from dogdays.catalogue.merging.likeness import kinds_of_listings_agree
from dogdays.catalogue.namesakes import (
    announces_move,
    are_namesakes,
    fit_on_same_day,
    fit_reported,
    other_club,
    series_of,
)
from dogdays.events import Listing, Status
from dogdays.events.public import PublicEvent

_SAME_SEASON_DAYS = 200  # any further, and it is next year's edition
_NEARBY_DAYS = 45
_MOST_PAIRS = 2_500  # compared under one key; past that, the key says nothing

PublicEvents = Callable[[Collection[int]], Mapping[int, PublicEvent]]  # by event number
Key = Callable[[Listing], Hashable]
Fit = Callable[[Listing, Listing], float]  # of the stored and tonight's; 0 rules the pair out


class Pairing:
    def __init__(
        self, stored: Sequence[Entry], listings: Sequence[Listing], today: date, events_of: PublicEvents
    ) -> None:
        self.pairs: list[tuple[Entry, Listing]] = []
        self.missing = sorted(stored, key=lambda entry: (entry.gone, entry.id))
        self.fresh = list(listings)
        self._stored, self._listings, self._today = stored, listings, today
        self._unread = {id(entry.listing) for entry in stored if entry.notes.presence is Presence.UNREAD}
        self._postponed = {id(entry.listing) for entry in stored if entry.listing.status is Status.POSTPONED}
        self._equal(lambda new: new)
        self._equal(lambda new: structs.replace(new, uid=None, page=None, read_at=None))
        self._equal(lambda new: (new.title, new.start, new.place, new.organiser, new.uid))
        self._equal(lambda new: (new.title, new.start, new.place, new.organiser, new.kinds, new.url))
        self._equal(lambda new: (new.title, new.start, new.place, new.organiser))
        self._uids_count_rows = self._do_uids_count_rows()
        if not self._uids_count_rows:
            self._best(lambda new: new.uid, self._fit_by_uid)
        self._best(lambda new: new.url and (new.url, new.first_day), fit_on_same_day)
        self._best(lambda new: (new.first_day, new.organiser, new.place.town), fit_on_same_day)
        self._best(lambda new: (new.first_day, new.title), fit_on_same_day)
        self._best(lambda new: new.first_day, fit_on_same_day)
        earliest = today - timedelta(_SAME_SEASON_DAYS if self.fresh else _NEARBY_DAYS)
        recent = {entry.event for entry in self.missing if entry.listing.first_day >= earliest}
        self._public = events_of(recent) if recent else {}
        self._follow_reports()

    def _do_uids_count_rows(self) -> bool:
        """Whether an unchanged event has taken over another's UID."""
        taken = {new.uid for entry, new in self.pairs if new.uid != entry.listing.uid} - {None}
        return bool(taken) and any(entry.listing.uid in taken for entry in self._stored)

    def public_day(self, entry: Entry) -> date:
        """Of a missing entry's event, which another source may have moved."""
        return self._public.get(entry.event, entry.listing).first_day

    def _follow_reports(self) -> None:
        """Another source has moved the event, and now this one shows it there too, however late."""
        moved_to = {}
        for entry in self.missing:
            day, event = self.public_day(entry), self._public.get(entry.event)
            moved_to[id(entry.listing)] = None if day == entry.listing.first_day else day
            if event and event.status is Status.POSTPONED:
                self._postponed.add(id(entry.listing))
        self._best(lambda listing: moved_to.get(id(listing), listing.first_day), fit_reported)

    def follow_moves(self, capped: bool, staying: Collection[int]) -> None:
        """Pair by likeness across dates and towns. Only a whole list shows that the old is really gone.

        `staying` are the ids of entries that are still on the page, in a row that cannot be read.
        """
        revived = self._release_revived()
        lately = self._today - timedelta(_NEARBY_DAYS)
        free = [
            entry
            for entry in self.missing
            if entry.id not in staying
            and (entry.listing.first_day >= lately or self._may_move(entry.listing))
        ]
        for gone in (False, True):
            self.missing = [entry for entry in free if entry.gone is gone]
            if self.missing and self.fresh:
                self._pair_moves(capped)
        unpaired = set(map(id, self.fresh))
        self._take([(entry, listing) for entry, listing in revived if id(listing) in unpaired])

    def _release_revived(self) -> list[tuple[Entry, Listing]]:
        """An event may move to the day of a namesake that went long ago, which does not bring that back."""
        going = {series_of(e.listing) for e in self.missing if not e.gone and self._may_move(e.listing)}
        revived = [(entry, new) for entry, new in self.pairs if entry.gone and series_of(new) in going]
        released = {entry.id for entry, _ in revived}
        self.pairs = [(entry, new) for entry, new in self.pairs if entry.id not in released]
        self.fresh += [listing for _, listing in revived]
        return revived

    def _pair_moves(self, capped: bool) -> None:
        stored = [entry.listing for entry in self._stored if self._may_move(entry.listing)]
        tonight = [listing for listing in self._listings if self._may_move(listing)]

        def pair_unique(key: Key) -> None:
            before, after = Counter(map(key, stored)), Counter(map(key, tonight))
            self._best(key, self._fit_moved, lambda value: bool(value) and before[value] == 1 == after[value])

        pair_unique(_own_page)
        self._best(self._of_club, self._fit_announced)
        pair_unique(series_of)
        self._best(lambda new: new.first_day, self._fit_relocated)
        among_namesakes = self._fit_moved_among_namesakes(capped)
        self._best(series_of, among_namesakes)
        self._best(self._of_club, self._fit_reworded(stored, tonight, among_namesakes))
        self._best(self._of_club, self._fit_across_today)

    def _of_club(self, listing: Listing) -> Hashable:
        """A club's own page may or may not name the club."""
        return (self._stored[0].origin.portal and listing.organiser,)

    def _equal(self, key: Key) -> None:
        if not self.missing or not self.fresh:
            return
        waiting: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in reversed(self.missing):
            waiting[key(entry.listing)].append(entry)
        found = [(waiting.get(key(listing)), listing) for listing in self.fresh]
        self._take([(entries.pop(), listing) for entries, listing in found if entries])

    def _best(self, key: Key, fit: Fit, wanted: Callable[[Hashable], bool] = bool) -> None:
        if not self.missing or not self.fresh:
            return
        blocks: dict[Hashable, tuple[list[Entry], list[Listing]]] = defaultdict(lambda: ([], []))
        for listing in self.fresh:
            if wanted(value := key(listing)):
                blocks[value][1].append(listing)
        for entry in self.missing:
            if block := blocks.get(key(entry.listing)):
                block[0].append(entry)
        self._take([pair for block in blocks.values() for pair in _best_pairs(*block, fit)])

    def _take(self, pairs: list[tuple[Entry, Listing]]) -> None:
        self.pairs += pairs
        entries, listings = {entry.id for entry, _ in pairs}, {id(listing) for _, listing in pairs}
        self.missing = [entry for entry in self.missing if entry.id not in entries]
        self.fresh = [listing for listing in self.fresh if id(listing) not in listings]

    def _may_move(self, listing: Listing) -> bool:
        """Today's events have not begun in the small hours. An unreadable row may have had any date."""
        is_postponed = listing.status is Status.POSTPONED or id(listing) in self._postponed
        return listing.first_day >= self._today or is_postponed or id(listing) in self._unread

    def _shift(self, old: Listing, new: Listing) -> int:
        """In days. A mistyped year that is mended, as 2072 to 2027, counts as one."""
        was, day = old.first_day, new.first_day
        if was > day > self._today and (was.month, was.day) == (day.month, day.day):
            return 1
        return abs((day - was).days)

    def _fit_by_uid(self, old: Listing, new: Listing) -> float:
        shift = self._shift(old, new)
        if shift and not self._may_move(old):
            # What took place stays, even if its UID is used again.
            return float(shift <= _NEARBY_DAYS and old.title == new.title and not self._may_move(new))
        place = places_agree(old.place, new.place)
        changed = [
            shift > 0,
            token_set_ratio(old.title, new.title) < 60,
            place is Agreement.DIFFERENT,
            kinds_of_listings_agree(old, new) is Agreement.DIFFERENT,
            other_club(old, new),
        ]
        return 0 if sum(changed) > 2 + (not shift) else 6 - sum(changed)

    def _fit_moved(self, old: Listing, new: Listing) -> float:
        nearness = self._nearness(old, new)
        return nearness and nearness * fit_on_same_day(old, new)

    def _nearness(self, old: Listing, new: Listing) -> float:
        shift = self._shift(old, new)
        if not self._may_move(old) or not self._may_move(new) or old.repeats or new.repeats:
            return 0
        return 0 if shift > _SAME_SEASON_DAYS and id(old) not in self._postponed else 1 / (1 + shift)

    def _fit_relocated(self, old: Listing, new: Listing) -> float:
        """On a portal, the same title in another town is another club's event."""
        same_club = old.organiser and old.organiser == new.organiser
        if not same_club and (self._stored[0].origin.portal or other_club(old, new)):
            return 0
        return are_namesakes(old, new) * (1 + (old.title == new.title) + (old.start == new.start))

    def _fit_announced(self, old: Listing, new: Listing) -> float:
        """A move that comes with a note in the title."""
        if not (announces_move(old, new) and (nearness := self._nearness(old, new))):
            return 0
        return nearness + (places_agree(old.place, new.place) is not Agreement.DIFFERENT)

    def _fit_across_today(self, old: Listing, new: Listing) -> float:
        """A day that is mended only once it is past, or a move that we see only after the old day."""
        shift = self._shift(old, new)
        if not 0 < shift <= _NEARBY_DAYS or old.repeats or new.repeats:
            return 0
        is_mended = new.first_day < min(old.first_day, self._today) and series_of(old) == series_of(new)
        return (is_mended or announces_move(old, new)) / shift

    def _fit_reworded(self, stored: list[Listing], tonight: list[Listing], among_namesakes: Fit) -> Fit:
        """A move that comes with another wording, or with another town."""

        def is_alone(old: Listing, new: Listing) -> bool:
            return all(
                sum(are_namesakes(one, each) and not other_club(one, each) for each in side) == 1
                for one, side in ((new, stored), (old, tonight))
            )

        public = {id(e.listing): self._public[e.event].place for e in self.missing if e.event in self._public}

        def fit(old: Listing, new: Listing) -> float:
            if (
                not (nearness := self._nearness(old, new))
                or not are_namesakes(old, new)
                or other_club(old, new)
            ):
                return 0
            towns = (old.place, public.get(id(old), old.place))  # another source may have relocated it
            in_town = any(places_agree(town, new.place) is not Agreement.DIFFERENT for town in towns)
            if is_alone(old, new) and (in_town or self._fit_relocated(old, new)):
                return nearness + in_town
            return in_town and among_namesakes(old, new)

        return fit

    def _fit_moved_among_namesakes(self, capped: bool) -> Fit:
        """One of a club's three "Agility trial"s moves. If several do, some may be dropped and added."""
        uids_hold = not self._uids_count_rows and any(
            new.uid and entry.listing.uid == new.uid for entry, new in self.pairs
        )
        last_kept = max((new.first_day for _, new in self.pairs), default=date.min)

        dropped = [
            entry.listing for entry in self.missing if not entry.gone and self._may_move(entry.listing)
        ]
        going, coming = Counter(map(series_of, dropped)), Counter(map(series_of, self.fresh))

        def is_alone(old: Listing, new: Listing) -> bool:
            """Each by its own wording, which a note or a typo may have changed."""
            before, after = series_of(old), series_of(new)
            others = 0 if before == after else coming[before] + going[after]
            return going[before] == 1 == coming[after] and not others

        def fit(old: Listing, new: Listing) -> float:
            if id(old) in self._postponed:
                return self._fit_moved(old, new)
            pushed_off = capped and new.first_day < last_kept <= old.first_day
            too_far = self._shift(old, new) > _NEARBY_DAYS and not is_alone(old, new)
            if pushed_off or too_far or (uids_hold and old.uid and new.uid):
                return 0
            return self._fit_moved(old, new)

        return fit


def _best_pairs(entries: list[Entry], listings: list[Listing], fit: Fit) -> Iterable[tuple[Entry, Listing]]:
    if len(entries) * len(listings) > _MOST_PAIRS:
        return
    fits = [
        (-fit(entry.listing, listing), row, column)
        for row, entry in enumerate(entries)
        for column, listing in enumerate(listings)
    ]
    rows, columns = set(), set()
    for score, row, column in sorted(fits):
        if score and row not in rows and column not in columns:
            rows.add(row)
            columns.add(column)
            yield entries[row], listings[column]


def _own_page(listing: Listing) -> Hashable:
    return listing.url
