"""What a visitor may expect of one site's events, worked out from the site alone."""

from collections import defaultdict
from datetime import timedelta

from rapidfuzz.fuzz import partial_ratio, ratio

_LONGEST_REST = timedelta(days=7)  # after three bad nights, a source is tried at least weekly
UNREADABLE_TYPOS = ("date", "year")


class Expected:
    """For each event, the rows that the calendar may be showing. None among them: it may be missing.

    After a good night that is the page's own row and no other. While the site is down or waits for staff,
    it is any row since the last good night.
    """

    def __init__(self, site, stories):
        self.site, self._stories = site, stories
        self.rows = {}
        self.ever = defaultdict(set)  # by day
        self.stopped = False  # by an objection
        self._absent = set()  # on the last good night
        self._bad_nights, self._rests_until = 0, None

    def after_night(self, today, waits):
        site = self.site
        if self.stopped or site.blocks_us:
            return
        if site.is_readable and site.asked_on == today:
            self._bad_nights, self._rests_until = 0, None
        elif not site.is_readable:
            self._bad_nights += 1
            self._rests_until = today + _LONGEST_REST if self._bad_nights >= 3 else None
        good = site.is_readable and not waits and not (self._rests_until and today < self._rests_until)
        # An event that vanishes may be the row that cannot be read.
        garbled = any(row.typo in UNREADABLE_TYPOS for row in site.rows.values())
        for key, row in site.rows.items():
            known = self.rows.setdefault(key, [None])
            if row not in known:
                known.append(row)
                self.ever[row.day].add(row)
                self._stories[key].append((today, site.host, site.layout.name, site.outage, waits, row))
            if good and row.typo not in UNREADABLE_TYPOS:
                self.rows[key] = [row]
        absent = self.rows.keys() - site.rows.keys()
        for key in absent:
            known = self.rows[key]
            if good and not garbled and key in self._absent:
                del self.rows[key]
            elif None not in known:
                known.append(None)
                self._stories[key].append((today, site.host, "drops it"))
        self._absent = absent if good and not garbled else self._absent & absent


def row_of(entry, sources):
    """The row, of all that these have shown for its day, which a listing or public event stands for."""
    town = "" if getattr(entry, "town_inferred", False) else entry.place.town or ""
    club = entry.organiser or ""
    own_clubs = [each.site.clubs[0] for each in sources if each.site.role == "club"]

    def likeness(row):
        of_club = 100 if row.club in own_clubs else partial_ratio(row.club.place, club)
        is_shown = any(row in each.rows.get(row.key, ()) for each in sources)
        return ratio(row.title, entry.title) + ratio(row.town, town) / 2 + of_club + is_shown, row.key

    return max(
        (row for each in sources for row in each.ever.get(entry.first_day, ())), key=likeness, default=None
    )
