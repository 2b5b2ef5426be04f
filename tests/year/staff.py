"""Staff, who work through the inbox with the site open in their browser."""

from typing import NamedTuple

from dogdays.events import Kind
from dogdays.reading.teaching.examples import Example
from dogdays.sources.models import Source
from dogdays.sync import approving, reviewing
from dogdays.sync.lessons import Lesson, Tried
from dogdays.sync.registering import change_source
from dogdays.web.console.inbox import duplicates
from dogdays.web.console.inbox.deciding import decide_pairs, decide_troubles
from dogdays.web.console.inbox.troubles import Pile, troubles
from tests.year.checks import wrong_fields
from tests.year.expecting import UNREADABLE_TYPOS, row_of

MOST_EXAMPLES = 3


class Item(NamedTuple):
    night: int
    pile: str
    cause: str  # what had happened to the site
    done: str  # what staff did about it
    detail: str


def _cause(site):
    fate = "" if site.fate == "frozen" else site.fate
    return "robots.txt" if site.blocks_us else fate or site.outage or site.layout.name


def _misread(expected, listings, today):
    """The coming rows that these listings lack or get wrong, and whether they hold anything else."""
    rows = {row for row in expected.site.rows.values() if row.day > today}
    wanted, invented = {row for row in rows if row.typo not in UNREADABLE_TYPOS}, False
    for listing in listings:
        if listing.first_day > today:
            row = row_of(listing, [expected])
            same = [each for each in rows if row and each.key == row.key]
            if not same:
                invented = True
            elif not wrong_fields(listing, same):
                wanted -= set(same)
    return sorted(wanted, key=lambda row: row.day), invented


def _example(row, layout):
    closes = row.closes if layout.deadlines and layout.name != "linked cards" else None
    town = row.town if layout.towns else None
    return Example(start=row.day, title=row.title, kind=Kind(row.kind), town=town, closes=closes)


class Staff:
    def __init__(self, expected, calendar):
        self.items = []
        self.troubles, self.pairs = [], []
        self._expected, self._calendar = expected, calendar

    def open_inbox(self, today):
        self.troubles = [trouble for trouble in troubles() if not trouble.aside or self._has_moved(trouble)]
        self.pairs = [pair for pair in duplicates.pairs(today) if not pair.aside]

    def _has_moved(self, trouble):
        """Staff look again at a page that stays missing while its site is back."""
        return "404" in trouble.reason and self._expected[trouble.source_id].site.is_readable

    def work(self, night, now):
        for trouble in self.troubles:
            expected = self._expected[trouble.source_id]
            done = self._settle(trouble, expected, now)
            detail = f"{expected.site}: {trouble.reason}"
            self.items.append(Item(night, trouble.pile.value, _cause(expected.site), done, detail))
        verdicts, keys = {}, self._calendar.keys
        for pair in self.pairs:
            verdict = "same" if keys.get(pair.ids[0], 0) == keys.get(pair.ids[1]) else "different"
            verdicts.setdefault(verdict, []).append(pair)
            detail = " / ".join(
                f"{e.first_day} {e.title}, {e.organiser}, {e.place.town}" for e in pair.events
            )
            self.items.append(Item(night, "duplicates", "two sources", verdict, detail))
        if verdicts:
            decide_pairs(verdicts, now)

    def _settle(self, trouble, expected, now):
        site, source, today = expected.site, Source.objects.get(pk=trouble.source_id), now.date()
        if site.is_readable:
            waiting = approving.waiting_listings(source, now)
            coming = {row.key for row in site.rows.values() if row.day > today}
            is_garbled = all(site.rows[key].typo in UNREADABLE_TYPOS for key in coming)
            if trouble.pile is Pile.DOUBTFUL and _misread(expected, waiting, today) == ([], False):
                return self._decide("approve", trouble, now)
            if trouble.pile is Pile.SHRUNKEN:
                rows = filter(None, (row_of(listing, [expected]) for listing in waiting))
                if not any(row.key in coming and site.rows[row.key].day == row.day for row in rows):
                    return self._decide("approve", trouble, now)
            if "404" in trouble.reason:
                change_source(source, now, address=site.address)
                return "mend the address"
            if not is_garbled:
                return self._teach(source, expected, now) or f"{self._decide('aside', trouble, now)}, unread"
        return self._decide("aside", trouble, now)

    def _decide(self, action, trouble, now):
        decide_troubles(action, [trouble], "kim", now)
        return action

    def _teach(self, source, expected, now):
        _, copies = reviewing.fetch(source, "")
        if not copies:
            return None
        copy, examples = reviewing.opened(source, copies[0]), []
        while True:
            tried = reviewing.attempt(source, copy, Lesson(examples, afresh=bool(examples)), now)
            if not isinstance(tried, Tried):
                return None
            misread, invented = _misread(expected, tried.listings, now.date())
            if not (misread or invented):
                reviewing.publish(source, copy, tried, now)
                return "teach" if examples else "review"
            if not misread or len(examples) == MOST_EXAMPLES:
                return None
            examples = [*examples, _example(misread[0], expected.site.layout)]
