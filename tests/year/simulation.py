"""Nights in a row: the sites change, dogdays reads them, the calendar is checked, and staff go to work."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from urllib.parse import urlsplit

import time_machine
from django.conf import settings
from django.db import connection

from dogdays.sources.ledger import Provenance
from dogdays.sources.models import Source
from dogdays.sync import ledger_actions
from dogdays.sync.night import sync
from dogdays.sync.registering import NewSource, add_sources
from tests.support.traces import stored_anywhere
from tests.year.checks import Calendar, Fault
from tests.year.expecting import Expected
from tests.year.sites import sites_of
from tests.year.staff import Item, Staff
from tests.year.stand_ins import LIMITS, in_one_process
from tests.year.subscriber import Subscriber
from tests.year.truth import Truth
from tests.year.wording import JUDGE

NIGHTS = 400
_LEDGER = ("sources_ledgerentry", "sources_site")  # an objection has to name its site


class Simulation:
    def __init__(self, seed, nights=NIGHTS, only=()):
        """With `only`, just the sites with one of these words in their host name are read."""
        self._random, self.nights, self._only = Random(seed), nights, only
        self.today = date(2027, 1, 1) + timedelta(days=self._random.randrange(365))
        self.truth = Truth(self._random, self.today)
        self.sites = sites_of(self.truth, self._random, self.today)
        self.faults = {}  # by kind and subject: the night, and the first report
        self.expected = {}  # by source id
        self.stories = defaultdict(list)  # by the key of an event: what the sites and the calendar have shown
        self.calendar = Calendar(self.expected, self.stories)
        self.staff = Staff(self.expected, self.calendar)
        self.subscriber = None
        self.night = self.requests = 0
        self._purged, self._source_ids = [], {}
        # Three clubs want out, each in its own way.
        leaving = self._random.sample([site for site in self.sites if site.role == "club"], 3)
        when = self._random.sample(range(NIGHTS // 4, NIGHTS), 3)
        self._leaving = list(zip(when, leaving, (self._block, self._object, self._purge), strict=True))

    def run(self):
        with time_machine.travel(0, tick=False) as self._clock, in_one_process(self._answer):
            self._register(self._at(0))
            while self.night < self.nights:
                self.one_day()
            self._note(self._traces())
        return self

    def one_day(self):
        self._at(2)
        sync(settings.DOGDAYS, limits=LIMITS)
        self.staff.open_inbox(self.today)
        waiting = {trouble.source_id for trouble in self.staff.troubles}
        # A page that has moved with no redirect is a bad night like any other.
        waiting.update(Source.objects.filter(reason__contains="404").values_list("pk", flat=True))
        for source_id, expected in self.expected.items():
            expected.after_night(self.today, source_id in waiting)
        self._note(self.calendar.faults(self.today, [set(pair.ids) for pair in self.staff.pairs]))
        if self.subscriber:
            self._note(self.subscriber.faults(self._at(8)))
        else:
            self.subscriber = Subscriber(self.calendar, self._at(8))
        if self.today.weekday() < 5:
            self.staff.work(self.night, self._at(10))
        for night, site, leave in self._leaving:
            if night == self.night and site in self._source_ids:
                leave(self._source_ids[site])
        self.night += 1
        self.today += timedelta(days=1)
        self.truth.live(self.today)
        for site in self.sites:
            site.live(self.today)

    def _at(self, hour):
        now = datetime.combine(self.today, time(hour), UTC)
        self._clock.move_to(now.timestamp())
        return now

    def _note(self, faults):
        for fault in faults:
            self.faults.setdefault(fault[:2], (self.night, self.today, fault))

    def _register(self, now):
        """Half come from a directory, with home page, name and town. The others with their calendar."""
        for site in self.sites:
            new = NewSource(site.address, site.language.country)
            if site.role == "club" and self._random.random() < 0.5:
                new = NewSource(f"https://{site.host}/", new.country, site.name, site.clubs[0].town)
            if any(word in site.host for word in self._only or [""]):
                (added,) = add_sources([new], now)
                self._source_ids[site] = added.source.pk
                self.expected[added.source.pk] = Expected(site, self.stories)

    def _answer(self, url, headers):
        self.requests += 1
        _, host, path, query, _ = urlsplit(url)
        (site,) = (site for site in self.sites if host in site.hosts)
        stopped = site in self._purged or any(e.stopped and e.site is site for e in self.expected.values())
        if stopped or (site.blocks_us and path != "/robots.txt"):
            self._note([Fault("request after an objection", host, url)])
        return site.answer(url, host, f"{path}?{query}" if query else path, headers, self.today)

    def _block(self, source_id):
        self.expected[source_id].site.blocks_us = True

    def _asked(self, source_id, action):
        """The operator names the address that visitors know."""
        site = self.expected[source_id].site
        self.staff.items.append(Item(self.night, "requests", "objection", "uphold", str(site)))
        action(f"https://{site.host}/", Provenance("e-mail from the board"), self._at(11))

    def _object(self, source_id):
        self._asked(source_id, ledger_actions.object_to)
        self.expected[source_id].stopped = True

    def _purge(self, source_id):
        self._asked(source_id, ledger_actions.purge)
        self._purged.append(self.expected.pop(source_id).site)
        self._note(self._traces())

    def _traces(self):
        for word in (JUDGE.split()[-1], *(site.clubs[0].secret for site in self._purged)):
            if stored_anywhere(word):
                yield Fault("left of a purge" if word not in JUDGE else "person stored", word, word)
        with connection.cursor() as cursor:
            for table in set(connection.introspection.table_names(cursor)).difference(_LEDGER):
                cursor.execute(f'SELECT * FROM "{table}"')
                rows = repr(cursor.fetchall())
                for host in (host for site in self._purged for host in site.hosts if host in rows):
                    yield Fault("left of a purge", host, f"{host} in {table}")
