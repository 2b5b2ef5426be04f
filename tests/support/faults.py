"""Looking into an installation while it is made to fail."""

import os
import resource
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing, contextmanager, suppress
from datetime import date

import psutil
import psycopg

from tests.support.nights import event, in_days, page
from tests.support.services import wait_for


def sql(installation, statement):
    if url := installation.env.get("DOGDAYS_DATABASE_URL"):
        database = psycopg.connect(url, autocommit=True)
    else:
        database = sqlite3.connect(installation.home / "dogdays.sqlite3", isolation_level=None, timeout=60)
    with closing(database):
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def next_night(installation, clubs):
    """As if a day had passed."""
    sql(installation, "UPDATE sources_site SET due_at = NULL, free_at = 0")
    for club in clubs:
        club.hits.clear()


def calendar(number, events=2, edition=0):
    """A page whose events no other number shares. Their entries close `edition` days from today."""
    facts = {"club": f"Hundefreunde {number} e.V.", "offers": {"validThrough": str(in_days(edition))}}
    return page(*(event(10 + 3 * each, **facts) for each in range(events)))


def add_clubs(installation, sites, count, events=2):
    clubs = [sites({"/": calendar(number, events)}) for number in range(count)]
    installation("add", "--country", "DE", *(club.url() for club in clubs))
    return clubs


def editions(installation):
    """For each source's link, the edition of each of its events."""
    found = {}
    for each in installation.export():
        (source,) = each["sources"]
        found.setdefault(source["url"].partition("#")[0], []).append(
            (date.fromisoformat(each["closes"]) - date.today()).days
        )
    return found


def asked_twice(clubs):
    return [(c.host, path) for c in clubs for path, times in Counter(c.paths()).items() if times > 1]


def limited(**limits):
    """Options for a process under resource limits, such as FSIZE=1000."""

    def limit():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return {"preexec_fn": limit}


class Family(subprocess.Popen):
    """A command in a session of its own, by which all that it starts can be found."""

    def members(self):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, ProcessLookupError):
                if os.getsid(process.pid) == self.pid and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def kill_all(self):
        """As a power cut does."""
        for process in self.members():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def leaves_no_orphans(self):
        self.wait()
        return wait_for(lambda: not self.members(), 20)


@contextmanager
def started(installation, *words, **options):
    line, options = installation.line(*words), {"stdout": subprocess.DEVNULL} | options
    with Family(line, env=installation.env, text=True, start_new_session=True, **options) as family:
        try:
            yield family
        finally:
            family.kill_all()
