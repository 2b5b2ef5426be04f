from datetime import date

import pytest

from dogdays.documents import UnreadableError
from dogdays.events import Status
from tests.support.reading import TODAY, days, read_feed, spans, vevent

START = "DTSTART;TZID=Europe/Berlin:20270306T100000"
THREE_WEEKS = vevent(START, "RRULE:FREQ=WEEKLY;COUNT=3")
SECOND = "RECURRENCE-ID;TZID=Europe/Berlin:20270313T100000"


def test_the_day_the_clocks_change_is_one_day():
    series = vevent(
        "DTSTART;VALUE=DATE:20260222", "DTEND;VALUE=DATE:20260223", "RRULE:FREQ=MONTHLY;BYDAY=-1SU"
    )
    reading = read_feed("X-WR-TIMEZONE:Europe/Berlin", series, today=date(2026, 2, 1))
    assert spans(reading)[:3] == [("2026-02-22", None), ("2026-03-29", None), ("2026-04-26", None)]


def test_a_moved_occurrence_shows_on_its_new_day_only():
    reading = read_feed(
        vevent("DTSTART:20211126T190000", "RRULE:FREQ=MONTHLY;BYDAY=-1FR;COUNT=3"),
        vevent("RECURRENCE-ID:20211231T190000", "DTSTART:20211217T190000"),
        today=date(2021, 11, 1),
    )
    assert days(reading) == ["2021-11-26", "2021-12-17", "2022-01-28"]


def test_a_later_deletion_beats_an_earlier_edit():
    reading = read_feed(
        vevent("RECURRENCE-ID;VALUE=DATE:20240819", "DTSTART;VALUE=DATE:20240819", "SEQUENCE:1"),
        vevent("DTSTART:20240812", "RRULE:FREQ=WEEKLY;COUNT=3", "EXDATE;VALUE=DATE:20240819", "SEQUENCE:2"),
        today=date(2024, 8, 1),
    )
    assert days(reading) == ["2024-08-12", "2024-08-26"]


@pytest.mark.parametrize("original", [SECOND, "RECURRENCE-ID:20270313T090000Z", "RECURRENCE-ID:20270313"])
def test_each_occurrence_has_a_uid_that_survives_a_move(original):
    before = read_feed(THREE_WEEKS).listings
    after = read_feed(THREE_WEEKS, vevent(original, "DTSTART;TZID=Europe/Berlin:20270314T120000")).listings
    assert [each.first_day.day for each in after] == [6, 14, 20]
    assert [each.uid for each in after] == [each.uid for each in before]
    assert len({each.uid for each in after}) == 3
    assert all(each.repeats for each in after)


def test_one_occurrence_is_cancelled_and_keeps_the_title():
    listings = read_feed(THREE_WEEKS, vevent(SECOND, "STATUS:CANCELLED", summary=None)).listings
    assert [each.status for each in listings] == [Status.SCHEDULED, Status.CANCELLED, Status.SCHEDULED]
    assert {each.title for each in listings} == {"Agility-Turnier"}


def test_privacy_holds_for_one_occurrence_and_for_a_whole_series():
    edit = SECOND, "DTSTART:20270314"
    assert days(read_feed(THREE_WEEKS, vevent(*edit, "CLASS:PRIVATE"))) == ["2027-03-06", "2027-03-20"]
    assert days(read_feed(vevent(START, "RRULE:FREQ=WEEKLY", "CLASS:PRIVATE"), vevent(*edit))) == []


def test_this_and_all_later_ones_move():
    edit = vevent(SECOND.replace(";", ";RANGE=THISANDFUTURE;"), "DTSTART;TZID=Europe/Berlin:20270314T100000")
    assert days(read_feed(THREE_WEEKS, edit)) == ["2027-03-06", "2027-03-14", "2027-03-21"]


def test_an_edit_whose_series_is_not_in_the_feed():
    assert days(read_feed(vevent(SECOND, "DTSTART:20270314"))) == ["2027-03-14"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("RRULE:FREQ=WEEKLY;UNTIL=20270320T090000Z", [6, 13, 20]),
        ("RRULE:FREQ=WEEKLY;UNTIL=20270320T085959Z", [6, 13]),
        ("RRULE:FREQ=WEEKLY;UNTIL=20270320;", [6, 13, 20]),
        ("RRULE:FREQ=WEEKLY;UNTIL=20270301", []),
        ("RRULE:FREQ=WEEKLY;COUNT=4 EXDATE:20270313T090000Z,20270320T090000Z", [6, 27]),
        ("RRULE:FREQ=WEEKLY;COUNT=3 EXDATE;VALUE=DATE:20270306 EXDATE:", [13, 20]),
        ("RRULE:FREQ=DAILY;COUNT=4 EXRULE:FREQ=WEEKLY;BYDAY=SU", [6, 8, 9]),
        ("RDATE;VALUE=DATE:20270310 RDATE;VALUE=PERIOD:20270311T090000Z/PT2H", [6, 10, 11]),
        ("RRULE:", [6]),
        ("RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", [6]),
        ("RRULE:FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30;COUNT=5", [6]),
    ],
)
def test_added_and_deleted_days(lines, expected):
    assert [each.first_day.day for each in read_feed(vevent(START, *lines.split())).listings] == expected


def test_an_endless_series_is_spelled_out_for_eighteen_months():
    reading = read_feed(vevent("DTSTART:19900115", "RRULE:FREQ=MONTHLY"), since=TODAY)
    assert (days(reading)[0], days(reading)[-1], reading.windowed) == ("2027-01-15", "2028-07-15", True)
    assert not read_feed(THREE_WEEKS).windowed
    assert read_feed(vevent("DTSTART:20300101", "RRULE:FREQ=WEEKLY;COUNT=2")).windowed


def test_the_description_of_a_series_speaks_of_its_first_day_only():
    text = "DESCRIPTION:Meldeschluss 1.3.\\nDas Training am 13.3. ist abgesagt."
    listings = read_feed(vevent(START, "RRULE:FREQ=WEEKLY;COUNT=2", text)).listings
    assert [each.closes for each in listings] == [date(2027, 3, 1), None]
    assert {each.status for each in listings} == {Status.SCHEDULED}


def test_too_many_occurrences_are_refused():
    with pytest.raises(UnreadableError, match="limit of 5,000"):
        read_feed(vevent(START, "RRULE:FREQ=SECONDLY"))
    with pytest.raises(UnreadableError, match="limit of 100,000"):
        read_feed(*(vevent(START, "RRULE:FREQ=HOURLY;INTERVAL=3", uid=f"u{n}") for n in range(30)))
