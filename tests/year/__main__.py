"""Runs the year for many seeds, and says what went wrong and how much work staff had.

python -m tests.year 1 50
"""

import argparse
import os
import time
from collections import Counter

import django

SOURCES = 800
SETTLING_NIGHTS = 7  # what comes up in the first week is the work of adding a source


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.year", description=__doc__.partition("\n")[0])
    parser.add_argument("first", type=int, help="seed")
    parser.add_argument("last", type=int, nargs="?")
    parser.add_argument("--nights", type=int, default=400)
    parser.add_argument("--items", action="store_true", help="print each inbox item")
    parser.add_argument(
        "--only", nargs="+", default=(), metavar="WORD", help="read only hosts with such a word"
    )
    return parser.parse_args()


def _years(seeds, nights, only):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from tests.year.simulation import Simulation

    database = connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    for seed in seeds:
        started = time.process_time()
        yield seed, Simulation(seed, nights, only).run(), time.process_time() - started
        call_command("flush", interactive=False, verbosity=0)
    connection.creation.destroy_test_db(database, verbosity=0)


def main():
    arguments = _arguments()
    seeds = range(arguments.first, (arguments.last or arguments.first) + 1)
    items, failed, at_first, sources, weeks = Counter(), [], 0, 0, 0.0
    for seed, year, seconds in _years(seeds, arguments.nights, arguments.only):
        later = [item for item in year.staff.items if item.night >= SETTLING_NIGHTS]
        print(
            f"Seed {seed}: {len(year.faults)} faults, {len(later)} inbox items,"
            f" {len(year.calendar.events)} events ({len(year.calendar.confused)} not judged),"
            f" {year.requests} requests, {year.subscriber.mails} mails,"
            f" {seconds:.0f} s of CPU",
            flush=True,
        )
        for night, day, fault in year.faults.values():
            print(f"  night {night}, {day}: {fault.kind}: {fault.detail}")
            for line in year.stories.pop(year.calendar.keys.get(fault.about, fault.about), ()):
                print("     ", *filter(None, line))
        for item in year.staff.items if arguments.items else ():
            print(f"  inbox {item.night}: {': '.join(item[1:])}")
        failed += [seed] if year.faults else []
        items.update(item[1:4] for item in later)
        at_first += len(year.staff.items) - len(later)
        sources += len(year.sites)
        weeks += len(year.sites) * (year.nights - SETTLING_NIGHTS) / 7
    print(f"\n{len(seeds) - len(failed)} of {len(seeds)} seeds passed.", *failed and ("Failed:", *failed))
    print(f"Inbox items in the first week, for 100 new sources: {100 * at_first / sources:.0f}")
    print(f"Inbox items a week after that, for {SOURCES} sources: {SOURCES * items.total() / weeks:.1f}")
    for (pile, cause, done), count in items.most_common():
        print(f"{SOURCES * count / weeks:6.1f}  {pile}: {cause}: {done}")
    return bool(failed)


if __name__ == "__main__":
    raise SystemExit(main())
