from itertools import pairwise

import pytest
from msgspec.structs import replace

from dogdays.catalogue import queries, staff
from dogdays.catalogue.queries import listings_of
from dogdays.catalogue.unread import BadRow
from dogdays.events import Basis, Kind, Status
from dogdays.events.public import News
from tests.support.catalogue import in_days, make_listing, make_source, night, public_events, show

pytestmark = pytest.mark.django_db


def trials(*days):
    return [make_listing(start=day) for day in days]


@pytest.fixture
def source():
    source = make_source()
    show(source, *trials(20, 30, 40, 50), now=night(0))
    return source


def test_missing_twice_is_no_longer_listed_and_not_cancelled(source):
    lost = public_events()[1]
    first = show(source, *trials(20, 40, 50), now=night(1))
    assert (first.healthy, first.pending, first.gone, len(public_events())) == (True, True, 0, 4)
    second = show(source, *trials(20, 40, 50), now=night(2))
    assert (second.pending, second.gone, len(public_events()), len(listings_of(source.id))) == (
        False,
        1,
        3,
        3,
    )
    event = queries.find(lost.id)
    assert (event.listed, event.status, event.news) == (False, Status.SCHEDULED, News.UNLISTED)
    assert queries.confirmed_at(lost.id) == night(0)

    show(source, *trials(20, 30, 40, 50), now=night(3))
    event = queries.find(lost.id)
    assert (event.listed, event.news, queries.confirmed_at(lost.id)) == (True, News.RELISTED, night(3))


def test_the_two_readings_must_be_in_a_row_and_on_different_nights(source):
    for number, days in [(1, (20, 40, 50)), (1, (20, 40, 50)), (2, (20, 30, 40, 50)), (3, (20, 40, 50))]:
        show(source, *trials(*days), now=night(number))
        assert len(public_events()) == 4


@pytest.mark.parametrize("days", [(), (20,)])
def test_an_empty_or_halved_reading_removes_nothing_and_is_flagged(source, days):
    before = public_events()
    for number in (1, 2, 3):
        outcome = show(source, *trials(*days), now=night(number))
        assert not outcome.healthy
        assert "kept" in outcome.reason
    assert public_events() == before


def test_what_a_halved_reading_adds_does_not_vouch_for_it():
    source, notes = make_source(), [make_listing(f"Notiz {day}", day) for day in (60, 61)]
    show(source, *trials(10, 20, 30, 40, 50), now=night(0))
    assert not any(show(source, *trials(10, 20), *notes, now=night(n)).healthy for n in (1, 2, 3))
    assert len(public_events()) == 7


def test_a_cancellation_in_a_halved_reading_counts(source):
    assert not show(source, make_listing(start=20, status=Status.CANCELLED), now=night(1)).healthy
    assert [event.status for event in public_events()] == [Status.CANCELLED] + [Status.SCHEDULED] * 3


def test_an_incomplete_reading_removes_nothing(source):
    for number in (1, 2, 3):
        assert show(source, *trials(20), now=night(number), complete=False).healthy
    assert [queries.confirmed_at(event.id) for event in public_events()] == [night(3)] + [night(0)] * 3


def test_staff_accept_a_list_that_really_shrank(source):
    assert show(source, *trials(20), now=night(1)).doubted == 3
    assert staff.doubted_by_source([source.id], in_days(1))[source.id] == trials(30, 40, 50)
    assert staff.accept_shrinking([source.id], night(1)) == 3
    assert show(source, *trials(20), now=night(2)).healthy
    assert len(public_events()) == 1


def test_past_events_that_drop_off_stay(source):
    for number in (45, 46, 47):
        assert show(source, *trials(50), now=night(number)).healthy
    assert len(public_events()) == 4


@pytest.mark.parametrize("titled", [lambda n: "Agility-Turnier", lambda n: f"Turnier {n}"])
def test_an_event_pushed_off_the_end_of_a_window_stays(titled):
    source = make_source()
    window = [make_listing(titled(n), start=n) for n in range(10, 40)]
    show(source, *window, now=night(0))
    last = public_events()[-1]
    for number in (1, 2, 3):
        outcome = show(source, make_listing(titled(8), start=8), *window[:-1], now=night(number), capped=True)
        assert (outcome.healthy, outcome.pending) == (True, False)
    assert len(public_events()) == 31
    assert public_events()[-1] == last


def test_it_goes_once_the_window_has_passed_over_it(source):
    show(source, *trials(5, 20, 30, 40), now=night(1), capped=True)
    for number in (6, 7):
        show(source, *trials(20, 30, 40, 140), now=night(number), capped=True)
    assert [event.start for event in public_events()] == [in_days(n) for n in (5, 20, 30, 40, 140)]


def test_a_last_event_that_is_simply_taken_off_goes(source):
    for number in (1, 2):
        show(source, *trials(20, 30, 40), now=night(number))
    assert len(public_events()) == 3


def test_an_upload_is_the_whole_list_at_once(source):
    assert show(source, *trials(20), now=night(1), handed=True).gone == 3
    assert show(source, now=night(20), handed=True).gone == 1
    assert public_events() == []


def test_an_event_stays_listed_while_any_source_lists_it(source):
    portal = make_source("Portal")
    show(portal, make_listing(start=30), now=night(0))
    show(source, *trials(20, 40, 50), now=night(1), handed=True)
    assert [credit.name for credit in public_events()[1].sources] == ["Portal"]


def test_taking_a_cancelled_event_off_the_page_does_not_reinstate_it(source):
    show(make_source("Portal"), make_listing(start=30), now=night(0))
    show(source, *trials(20, 40, 50), replace(make_listing(start=30), status=Status.CANCELLED), now=night(1))
    show(source, *trials(20, 40, 50), now=night(2), handed=True)
    assert (public_events()[1].status, public_events()[1].status_by) == (Status.CANCELLED, source.name)


def strangers(*days):
    return [make_listing(f"Poker {day}", day, kinds=(Kind.IGP,), kinds_basis=Basis.GUESS) for day in days]


def test_a_cancellation_counts_while_a_replaced_list_waits(source):
    cancelled = make_listing(start=20, status=Status.CANCELLED)
    assert show(source, cancelled, *strangers(61, 62, 63), now=night(1)).replaced
    assert [event.status for event in public_events()] == [Status.CANCELLED] + [Status.SCHEDULED] * 3


def test_a_strange_list_waits_even_if_not_all_pages_were_reached(source):
    assert show(source, *strangers(61, 62, 63), now=night(1), complete=False).replaced


def test_a_single_stranger_goes_on_waiting_when_the_old_events_are_past(source):
    assert all(show(source, *strangers(90), now=night(number)).replaced for number in (1, 45, 60))


@pytest.mark.parametrize("number", [45, 60])
def test_a_new_season_about_dogs_does_not_wait(source, number):
    season = [make_listing(title, 300 + n, kinds=(Kind.HOOPERS,)) for n, title in enumerate(["Cup", "Pokal"])]
    socials = [make_listing(title, 320, kinds=()) for title in ("Sommerfest", "Grillabend")]
    assert show(source, *season, *socials, now=night(number)).new == 4


def test_an_event_stays_while_its_row_is_bad_though_another_is_mended(source):
    bad_rows = [tuple(map(BadRow, sums)) for sums in [(1,), (2,), (2,), (2, 3), (2,), (), ()]]
    for number, (before, bad) in enumerate(pairwise(bad_rows), 1):
        show(source, *trials(20, 30, 40), now=night(number), bad_rows=bad, bad_rows_before=before)
        assert len(public_events()) == (4 if number < 6 else 3)


def test_strangers_on_a_calendar_that_was_empty_wait():
    assert show(make_source(), *strangers(61, 62, 63), was_empty=True).replaced
    assert show(make_source(), *trials(61, 62, 63), was_empty=True).new == 3


def test_a_part_of_a_strange_list_waits_like_the_whole():
    source = make_source()
    show(source, *trials(-5), now=night(-10))
    assert show(source, *strangers(61, 62), complete=False, was_replaced=True).replaced
