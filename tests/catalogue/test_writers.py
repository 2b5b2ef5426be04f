"""Several writers at once, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, transaction

from dogdays.catalogue import queries
from tests.support.catalogue import make_listing, make_source, public_events, show


@pytest.mark.django_db(transaction=True)
def test_writers_at_once_double_no_event_and_a_follower_misses_no_change():
    first, second = make_source(), make_source()
    start = Barrier(3)

    def write(source):
        start.wait()
        try:
            for last in range(10, 25):
                with transaction.atomic():
                    show(source, *(make_listing(start=day) for day in range(10, last + 1)), complete=False)
        finally:
            connection.close()

    copy, seen = {}, 0
    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(write, source) for source in (first, second, second)]
        done = False
        while not done:
            done = all(writer.done() for writer in writers)
            for change in queries.changes_since(seen, 100):
                copy[change.id], seen = change.event, change.number
    for writer in writers:
        writer.result()
    assert [len(event.sources) for event in public_events()] == [2] * 15
    assert set(copy.values()) == set(public_events())
