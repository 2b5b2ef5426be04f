"""The public calendar, followed as a client of its API would, against what the sites have shown."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from dogdays.catalogue import queries
from dogdays.catalogue.models import Fate
from tests.year.expecting import row_of


class Fault(NamedTuple):
    kind: str
    about: object  # a fault is told once, however many nights it lasts
    detail: str


def told(event):
    facts = (
        event.first_day,
        event.title,
        event.place.town,
        event.organiser,
        event.status.value,
        "+".join(event.kinds),
        event.closes,
    )
    return f"{event.id} ({', '.join(map(str, facts))}) by {[credit.name for credit in event.sources]}"


def _is_its_title(title, row):
    """A short title may do without "with junior classes", and a long one may keep a note."""
    name = row.title.removesuffix(row.club.language.added).strip()
    if row.club.secret not in title:  # the invented word may pass for a teacher's name
        name = name.replace(row.club.secret, "").strip()
    return partial_ratio(name.lower(), title.lower()) >= 90 and len(title) >= len(name) - 2


def wrong_fields(entry, rows):
    """Those in which a listing or event says what none of the rows does. A field may stay empty."""
    town, closes = entry.place.town, entry.closes and str(entry.closes)[:10]
    said = {
        "title": any(_is_its_title(entry.title, row) for row in rows),
        "end": any(row.length == (entry.last_day - entry.first_day).days + 1 or row.typo for row in rows),
        "kind": any(row.kind in entry.kinds or row.typo == "title" for row in rows) or not entry.kinds,
        "town": not town
        or getattr(entry, "town_inferred", False)
        # Without its s, a "Loose Lead Workshop" is in Looe.
        or any(row.town == town or row.typo == "town" or (row.typo and town in row.title) for row in rows),
        "closes": not closes or any(str(row.closes) == closes or row.typo in ("year", "day") for row in rows),
        "status": any(row.status == entry.status.value for row in rows),
    }
    return [field for field, right in said.items() if not right]


def _may_be_its_new_date(row, former, sources):
    """If a trial leaves its day, unmarked, and a like one is announced, nobody can tell that from a move."""

    def has_left(rows):
        shown = rows.get(former.key)
        return not shown or (shown.day != former.day and not shown.noted and shown.title == row.title)

    is_like = (row.club, row.kind) == (former.club, former.kind)
    return is_like and any(row.key in each.site.rows and has_left(each.site.rows) for each in sources)


def _typed_onto_namesakes(site):
    """A mistyped day on which the club holds a like event makes the two one, to anybody."""
    for row in site.rows.values():
        for other in row.club.events.values() if row.typo == "day" else ():
            if other.key != row.key and other.kind == row.kind and abs((other.day - row.day).days) < 2:
                yield from (row.key, other.key)


def _seems_held(event, row):
    """Its day went by before any page said otherwise, so an unmarked row for a later day is a new event."""
    is_over = event.first_day < date.today() < row.day
    return is_over and event.status.value != "postponed" and not row.noted


class Calendar:
    def __init__(self, expected, stories):
        self.events = {}  # by id
        self.keys = {}  # by id: the true event that it stands for
        self.successors = {}  # by the id of a merged event
        self._expected = expected  # by source id
        self._stories = stories
        self._change = 0
        self._coming, self._rows = {}, {}
        self._ids = defaultdict(set)  # by key
        self.confused = set()  # the keys of like events that no page tells apart, and that are not judged

    def faults(self, today, waiting_pairs):
        """`waiting_pairs` are the possible duplicates in the inbox."""
        self.confused.update(
            key for each in self._expected.values() for key in _typed_onto_namesakes(each.site)
        )
        faults = list(self._faults(today, waiting_pairs))
        return [fault for fault in faults if self.keys.get(fault.about, fault.about) not in self.confused]

    def _faults(self, today, waiting_pairs):
        yield from self._follow_changes(today)
        self._coming = {id_: event for id_, event in self._coming.items() if event.first_day > today}
        listed = defaultdict(list)
        for event in self._coming.values():
            if event.listed and event.id in self.keys:
                listed[self.keys[event.id]].append(event)
                yield from self._untrue(event)
        yield from self._duplicates(listed, waiting_pairs)
        yield from self._lost(listed, today)

    def _follow_changes(self, today):
        changes = queries.changes_since(self._change, 100_000)
        self._change = changes[-1].number if changes else self._change
        for change in changes:
            if change.event is None:
                self.events.pop(change.id, None)
                self._coming.pop(change.id, None)
        for change in sorted(changes, key=lambda change: change.id not in self.keys):
            if event := change.event:
                before = self.events.get(event.id)
                self.events[event.id] = self._coming[event.id] = event
                if before and before.listed and before.last_day < today and not event.listed:
                    yield Fault("lost", event.id, f"{told(event)} is past, and was unlisted")
                yield from self._identify(event)
        for removed in (change.removed for change in changes if change.removed and change.id in self.keys):
            key = self.keys[removed.id]
            self._ids[key].discard(removed.id)
            self.successors[removed.id] = removed.successor
            if removed.fate is Fate.MERGED and self.keys.get(removed.successor, key) != key:
                yield Fault("wrong merge", key, f"#{key} went into {told(self.events[removed.successor])}")

    def _identify(self, event):
        sources = [self._expected[credit.source_id] for credit in event.sources]
        is_withdrawn = not event.listed and event.id in self.keys  # a namesake may have taken its day
        if (row := self._rows[self.keys[event.id]] if is_withdrawn else row_of(event, sources)) is None:
            yield Fault("phantom", event.id, f"{told(event)} is on no page")
            return
        if (before := self.keys.setdefault(event.id, row.key)) != row.key:
            self.keys[event.id] = row.key
            self._ids[before].discard(event.id)
            if _may_be_its_new_date(row, self._rows[before], sources):
                self.confused |= {before, row.key}
            else:
                yield Fault("unstable id", before, f"{told(event)} was #{before}, and is now {row}")
        elif event.id not in self._ids[row.key]:
            # A source that never agreed with the others on day and town may have an id of its own.
            own = {credit.source_id for credit in event.sources}
            for other in (self.events[id_] for id_ in self._ids[row.key] if id_ in self.events):
                if own & {credit.source_id for credit in other.sources} and not _seems_held(other, row):
                    yield Fault("unstable id", row.key, f"{row} was {told(other)}, and is now {told(event)}")
        self._ids[row.key].add(event.id)
        self._rows[row.key] = row
        self._stories[row.key].append((date.today(), "public:" if event.listed else "unlisted:", told(event)))

    def _untrue(self, event):
        key = self.keys[event.id]
        allowed = [self._expected[credit.source_id].rows.get(key, [None]) for credit in event.sources]
        for credit, known in zip(event.sources, allowed, strict=True):
            # Who has cancelled or postponed an event is still named after taking it off the page.
            shown = (row for rows in self._expected[credit.source_id].ever.values() for row in rows)
            if (
                known == [None]
                and credit.name != event.status_by
                and not any(row.key == key and row.status == "postponed" for row in shown)
            ):
                yield Fault("phantom", key, f"{told(event)} has left {self._expected[credit.source_id].site}")
                return
        rows = [row for known in allowed for row in known if row]
        sure = [known[0] for known in allowed if len(known) == 1 and known[0]]
        latest = max((row.moves for row in sure if not row.typo), default=0)
        current = [row for row in rows if row.moves >= latest or row.typo]
        wrong = wrong_fields(event, rows) if rows else []
        if rows and not any(row.day == event.first_day for row in current):
            wrong.append("day")
        elif rows and "town" in wrong_fields(event, current) and self._states_towns(event, latest):
            wrong.append("town")
        states = {row.status for row in sure if row.day == event.first_day}
        if states - {"scheduled"} and event.status.value == "scheduled":
            wrong.append("status")
        if event.status_by and event.status.value == "cancelled" and [None] in allowed:
            wrong = [field for field in wrong if field != "status"]
        for field in dict.fromkeys(wrong):
            sites = [str(self._expected[credit.source_id].site) for credit in event.sources]
            yield Fault(f"wrong {field}", key, f"{told(event)} against {list(map(str, rows))} of {sites}")

    def _states_towns(self, event, moves):
        """Whether a source that knows of the last move names the town."""
        sources = (self._expected[credit.source_id] for credit in event.sources)
        key = self.keys[event.id]
        return any(
            each.site.layout.towns and all(row and row.moves >= moves for row in each.rows.get(key, [None]))
            for each in sources
        )

    def _duplicates(self, listed, waiting_pairs):
        for key, (first, *others) in listed.items():
            for other in others:
                towns = {event.place.town for event in (first, other) if not event.town_inferred} - {None}
                agree = first.first_day == other.first_day and len(towns) < 2
                if agree and {first.id, other.id} not in waiting_pairs:
                    yield Fault("duplicate", key, f"{told(first)} and {told(other)}")

    def _lost(self, listed, today):
        for source_id, expected in self._expected.items():
            for key, known in expected.rows.items():
                if None in known or any(row.day <= today or row.typo == "year" for row in known):
                    continue
                if known[-1].typo == "date" and known[-1].day != known[0].day:
                    continue  # moved to a day that nobody can read, so the only known day is false
                if not any(c.source_id == source_id for event in listed.get(key, ()) for c in event.sources):
                    shown = [told(self.events[id_]) for id_ in self._ids[key]]
                    if not any(self.events[id_].first_day <= today for id_ in self._ids[key]):
                        yield Fault("lost", key, f"{known[-1]} of {expected.site}; public: {shown}")
