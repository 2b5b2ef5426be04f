"""Two things happen to an event at once, or to two namesakes."""

import pytest
from msgspec.structs import replace

from dogdays.catalogue.unread import BadRow
from dogdays.events import Kind, Status
from dogdays.sources.models import Role
from tests.support.catalogue import LYON, in_days, make_listing, make_source, night, public_events, show

pytestmark = pytest.mark.django_db
OTHERS = [make_listing("Obedience-Prüfung", days, kinds=(Kind.OBEDIENCE,)) for days in (300, 310, 320)]


def shows(source, number, *listings, **how):
    return show(source, *listings, *OTHERS, now=night(number), **how)


def trials():
    return {event.id: event for event in public_events() if event.first_day < in_days(300)}


def days():
    return {id_: (event.first_day - in_days(0)).days for id_, event in trials().items()}


@pytest.fixture
def club():
    return make_source("HSV Fuldaaue")


@pytest.fixture
def federation():
    return make_source("Verband Mitte", Role.PORTAL)


@pytest.mark.parametrize("typed", ["Hooers-Turnier", "Hoopers-Turner mit Jugendwertung"])
def test_a_move_with_a_typo_keeps_the_id(club, typed):
    shows(club, 0, make_listing("Hoopers-Turnier", 30, kinds=(Kind.HOOPERS,)))
    [id_] = days()
    shows(club, 1, make_listing(typed, 44, kinds=()))
    assert days() == {id_: 44}


def test_a_title_that_grows_into_another_kind_keeps_the_id(club):
    shows(club, 0, make_listing("Obedience", kinds=(Kind.OBEDIENCE,)))
    [id_] = days()
    shows(club, 1, make_listing("Rally Obedience", kinds=(Kind.RALLY,)))
    assert [(event.id, event.title) for event in trials().values()] == [(id_, "Rally Obedience")]


def test_a_mistyped_title_merges_with_a_longer_one(club, federation):
    shows(club, 0, make_listing("Raly-Obedience-Turnier", kinds=(Kind.OBEDIENCE,)))
    shows(federation, 0, make_listing("Rally-Obedience-Turnier mit Jugendwertung", kinds=(Kind.RALLY,)))
    assert len(trials()) == 1


def test_the_row_that_says_new_date_has_moved_and_not_a_nearer_namesake(club):
    shows(club, 0, make_listing(start=40))
    [id_] = days()
    shows(club, 1, make_listing("Agility-Turnier (neuer Termin!)", 20), make_listing(start=47))
    assert days()[id_] == 20


@pytest.mark.parametrize(("withdrawn", "old", "new"), [(30, 44, 30), (51, 30, 44)])
def test_a_move_to_or_near_a_withdrawn_namesakes_day_stays_with_the_shown_event(club, withdrawn, old, new):
    shows(club, 0, *(make_listing(start=day) for day in sorted((withdrawn, old))))
    shows(club, 1, make_listing(start=old))
    shows(club, 2, make_listing(start=old))
    [id_] = days()
    shows(club, 3, make_listing(start=new))
    assert days() == {id_: new}


@pytest.mark.parametrize(
    ("seen_on", "title", "day"), [(25, "Agility-Turnier", 23), (33, "Agility-Turnier (neuer Termin!)", 37)]
)
def test_a_move_from_or_to_a_past_day_keeps_the_id(club, seen_on, title, day):
    shows(club, 0, make_listing(start=30))
    [id_] = days()
    shows(club, seen_on, make_listing(title, day))
    assert days() == {id_: day}


def test_an_unmarked_row_after_a_past_namesake_is_a_new_event(club):
    shows(club, 0, make_listing(start=30))
    shows(club, 33, make_listing(start=37))
    assert sorted(days().values()) == [30, 37]


def test_what_another_source_called_postponed_may_come_back_long_after(club, federation):
    shows(club, 0, make_listing(start=10))
    shows(federation, 0, make_listing(start=10, status=Status.POSTPONED))
    [id_] = days()
    shows(club, 30, make_listing(start=120))
    assert days() == {id_: 120}


def test_a_source_that_lags_stays_with_the_event_when_a_third_one_joins(club, federation):
    shows(club, 0, make_listing(start=30))
    shows(federation, 0, make_listing(start=30))
    [id_] = days()
    shows(club, 1, make_listing(start=60))
    shows(make_source("Turnierportal", Role.PORTAL), 2, make_listing(start=60))
    assert days() == {id_: 60}
    assert len(trials()[id_].sources) == 3


def test_a_source_that_lagged_is_not_named_once_it_drops_the_row(club, federation):
    shows(club, 0, make_listing(start=10))
    shows(federation, 0, make_listing(start=10))
    shows(club, 1, make_listing(start=40))
    shows(federation, 12)
    shows(federation, 13)
    [event] = trials().values()
    assert [credit.name for credit in event.sources] == ["HSV Fuldaaue"]


def test_a_withdrawn_listing_gives_way_to_a_new_one_of_its_source(club, federation):
    unplaced = replace(make_listing(start=30), place=replace(LYON, town=None, latitude=None, country=None))
    shows(club, 0, unplaced)
    shows(federation, 0, make_listing(start=30))
    for number in (1, 2):
        shows(club, number)
        shows(federation, number)
    shows(federation, 3, make_listing("Agility-Cup", 50, place=LYON))
    shows(club, 3, replace(unplaced, start=in_days(50)))
    assert list(days().values()) == [50]


def test_a_cancelled_row_that_is_typed_onto_a_namesakes_day_cancels_only_itself(club, federation):
    first, second = (make_listing(start=day, closes=in_days(day - 10)) for day in (30, 37))
    shows(club, 0, first, second)
    shows(federation, 0, first, second)
    kept = max(days(), key=days().get)
    shows(federation, 1, replace(first, start=in_days(37), status=Status.CANCELLED), second)
    assert trials()[kept].status is Status.SCHEDULED


def test_a_bad_row_with_another_events_title_keeps_no_withdrawn_event(club):
    shows(club, 0, make_listing(start=30))
    bad = (BadRow(1, "Obedience-Prüfung"),)
    shows(club, 1, bad_rows=bad)
    shows(club, 2, bad_rows=bad, bad_rows_before=bad)
    assert days() == {}


@pytest.mark.parametrize("announced_on", [1, 2])
def test_an_event_whose_row_is_bad_has_not_moved_to_a_new_namesake(club, announced_on):
    shows(club, 0, make_listing(start=30))
    [id_], bad = days(), (BadRow(1, "Agility-Turnier"),)
    shows(club, 1, *[make_listing(start=100)] * (announced_on == 1), bad_rows=bad)
    shows(club, 2, make_listing(start=100), bad_rows=bad, bad_rows_before=bad)
    assert (days()[id_], sorted(days().values())) == (30, [30, 100])


def test_uids_that_count_rows_move_no_event(club):
    def numbered(*listings):
        return [replace(listing, uid=str(row)) for row, listing in enumerate(listings)]

    stays = make_listing("Hoopers-Cup", 50, kinds=(Kind.HOOPERS,))
    shows(club, 0, *numbered(make_listing("Agility-Pokal", 40, place=LYON), stays))
    id_ = min(days(), key=days().get)
    shows(club, 1, *numbered(make_listing(start=20), make_listing("Agility-Pokal", 47, place=LYON), stays))
    assert days()[id_] == 47


def test_a_move_into_the_town_that_another_source_has_reported_keeps_the_id(club, federation):
    shows(club, 0, make_listing(start=30))
    shows(federation, 0, make_listing(start=30), make_listing(start=90))
    id_ = min(days(), key=days().get)
    shows(club, 1, make_listing(start=30, place=LYON))
    shows(federation, 2, make_listing(start=44, place=LYON), make_listing(start=90))
    assert (days()[id_], len(days())) == (44, 2)


def test_a_mistyped_discipline_is_not_the_clubs_other_trial_of_that_day(club, federation):
    shows(federation, 0, make_listing("Begleithundprüfung", kinds=(Kind.COMPANION,)))
    shows(club, 0, make_listing("Obeience-Prüfung", kinds=()))
    assert len(trials()) == 2


def test_a_long_past_hides_no_move(club):
    past = [make_listing(f"Prüfung {number}", -50 - number) for number in range(300)]
    shows(club, 0, *past, make_listing(start=30))
    id_ = max(days(), key=days().get)
    new = [make_listing(f"Hoopers-Cup {number}", 100 + number, kinds=(Kind.HOOPERS,)) for number in range(10)]
    shows(club, 1, make_listing("Agility-Turnier (neuer Termin!)", 44), *new)
    assert days()[id_] == 44
