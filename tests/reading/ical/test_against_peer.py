"""Generated series must give the same instants as the recurring-ical-events library."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.reading import feed, read_feed, vevent

WEEKS = st.sets(st.integers(0, 30), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.sampled_from(["Europe/Berlin", "America/Los_Angeles", "Australia/Sydney"]),
    st.dates(date(2027, 1, 20), date(2027, 10, 1)),
    st.sampled_from([1, 9, 23]),
    st.sampled_from(["DAILY;INTERVAL=7", "WEEKLY", "WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU"]),
    st.sampled_from(["COUNT=20", "UNTIL=20271201T120000Z"]),
    WEEKS,
    WEEKS,
)
def test_deleted_and_moved_occurrences(zone, day, hour, rule, end, deleted, moved):
    start = datetime(day.year, day.month, day.day, hour, 5, tzinfo=ZoneInfo(zone))

    def local(name, days):
        return f"{name};TZID={zone}:{start + timedelta(days=days):%Y%m%dT%H%M%S}"

    def in_utc(name, days):
        return f"{name}:{(start + timedelta(days=days)).astimezone(UTC):%Y%m%dT%H%M%SZ}"

    entries = [
        vevent(local("DTSTART", 0), f"RRULE:FREQ={rule};{end}", *(in_utc("EXDATE", 7 * n) for n in deleted)),
        *(vevent(in_utc("RECURRENCE-ID", 7 * n), local("DTSTART", 7 * n + 2.25)) for n in moved),
    ]
    peer = recurring_ical_events.of(icalendar.Calendar.from_ical(feed(*entries))).between(2027, 2029)
    ours = read_feed(*entries).listings
    assert sorted(each.start.timestamp() for each in ours) == sorted(
        e["DTSTART"].dt.timestamp() for e in peer
    )
