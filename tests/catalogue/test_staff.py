from datetime import datetime

import pytest

from dogdays.catalogue import queries, staff
from dogdays.catalogue.models import Fate
from dogdays.events import Status
from dogdays.events.public import News
from tests.support.catalogue import (
    LYON,
    in_days,
    make_events,
    make_listing,
    make_source,
    night,
    public_events,
    show,
)

pytestmark = pytest.mark.django_db


def test_a_merge_survives_later_changes_and_a_split_undoes_it():
    source = make_source()
    [older] = make_events(make_listing("A"))
    [newer] = make_events(make_listing("B", 31, place=LYON, uid="b"), source=source)
    assert staff.merge([newer.id, older.id], night(1)) == older.id
    show(source, make_listing("B2", 32, place=LYON, uid="b"), now=night(2))
    assert [len(event.sources) for event in public_events()] == [2]
    assert queries.find(newer.id).successor == older.id

    [leaving] = [entry.id for entry in staff.dossier(older.id).entries if entry.origin.id == source.id]
    assert staff.split(older.id, [leaving], night(3)) == newer.id
    assert queries.find(newer.id).sequence > newer.sequence


def test_a_split_survives_and_the_rest_keep_the_id():
    source = make_source()
    [event] = make_events(make_listing("A"), source=source)
    make_events(make_listing("B"))
    oldest = min(entry.id for entry in staff.dossier(event.id).entries)
    new_id = staff.split(event.id, [oldest], night(1))
    show(source, make_listing("A", closes=in_days(9)), now=night(2))
    assert [(each.title, each.id) for each in public_events()] == [("A", new_id), ("B", event.id)]
    assert staff.possible_duplicates(in_days(0)) == []


def test_a_hidden_event_stays_hidden_when_it_changes_or_gains_a_source():
    source = make_source()
    [event] = make_events(make_listing(), source=source)
    staff.hide(event.id, night(1))
    show(source, make_listing(start=37), now=night(2))
    make_events(make_listing(start=37))
    assert public_events() == []
    assert queries.find(event.id) == queries.Removed(event.id, Fate.HIDDEN)
    assert [each.id for each in staff.hidden_events()] == [event.id]
    staff.hide(event.id, night(3), hidden=False)
    assert [(each.id, len(each.sources)) for each in public_events()] == [(event.id, 2)]


def test_a_correction_survives_and_leaves_other_fields_to_the_source():
    source = make_source()
    [event] = make_events(make_listing(), source=source)
    staff.correct(event.id, {"title": "Fuldapokal"}, night(1))
    staff.correct(event.id, {"start": in_days(31)}, night(2))
    show(source, make_listing("Agility", closes=in_days(9)), now=night(3))
    [shown] = public_events()
    assert (shown.title, shown.start, shown.closes) == ("Fuldapokal", in_days(31), in_days(9))
    assert (News.MOVED, None) in [(entry.news, entry.source) for entry in queries.history(event.id)]
    staff.drop_corrections(event.id, night(4))
    assert public_events()[0].title == "Agility"


def test_a_corrected_status_never_hides_a_later_cancellation():
    source = make_source()
    [event] = make_events(make_listing(status=Status.FULL), source=source)
    staff.correct(event.id, {"status": Status.SCHEDULED}, night(1))
    assert public_events()[0].status is Status.SCHEDULED
    show(source, make_listing(status=Status.CANCELLED), now=night(2))
    assert public_events()[0].status is Status.CANCELLED


@pytest.mark.parametrize(
    "values", [{"title": ""}, {"uid": "a"}, {"end": in_days(3)}, {"start": datetime(2030, 1, 1, 9)}]
)
def test_a_senseless_correction_is_refused(values):
    [event] = make_events(make_listing())
    with pytest.raises(staff.StaffError):
        staff.correct(event.id, values, night(1))
    assert public_events() == [event]


def test_a_ruling_on_an_event_that_is_gone_is_refused():
    with pytest.raises(staff.StaffError, match="no longer exists"):
        staff.hide("00000000", night(0))


@pytest.mark.parametrize("decide", [staff.merge, lambda ids, now: staff.keep_apart([ids], now)])
def test_a_possible_duplicate_is_offered_until_it_is_decided(decide):
    [one] = make_events(make_listing(organiser="HSV Fuldaaue"))
    [other] = make_events(make_listing(organiser="Hundefreunde Fuldaaue"))
    assert staff.possible_duplicates(in_days(0)) == [(one, other)]
    assert staff.possible_duplicates(in_days(31)) == []
    decide([one.id, other.id], night(1))
    assert staff.possible_duplicates(in_days(0)) == []
