"""The index follows the database from one search to the next."""

import pytest
from django.utils import timezone

from dogdays.catalogue import queries, removal, staff
from dogdays.catalogue.search import Query, live, searching
from dogdays.events import Kind
from tests.support.catalogue import in_days, make_events, make_listing, make_source, show

pytestmark = pytest.mark.django_db


def titles(**asked):
    query = Query(**asked)
    with searching(query, timezone.now()) as find:
        numbers = find(query).numbers()
    return [event.title for event in queries.events(numbers)]


def test_new_and_changed_events_are_found_at_once():
    source = make_source()
    assert titles() == []
    show(source, make_listing("Frühjahrsturnier", uid="a"))
    assert titles(text="frühjahr") == ["Frühjahrsturnier"]
    show(source, make_listing("Maiturnier", uid="a"))
    assert (titles(text="frühjahr"), titles(text="turnier")) == ([], ["Maiturnier"])


def test_hidden_events_leave_and_come_back():
    [event] = make_events(make_listing("Cup"))
    assert titles() == ["Cup"]
    staff.hide(event.id, timezone.now())
    assert titles() == []
    staff.hide(event.id, timezone.now(), hidden=False)
    assert titles() == ["Cup"]


def test_a_purge_takes_the_words_out_of_memory():
    source = make_source()
    show(source, make_listing("Geheimturnier"))
    make_events(make_listing("Schau", 60, kinds=(Kind.SHOW,)))
    assert titles(text="geheim") == ["Geheimturnier"]
    removal.remove_sources([source.id], timezone.now())
    assert titles() == ["Schau"]
    assert not live._replica.index.words.containing("geheim")


def test_the_past_is_loaded_when_somebody_asks():
    make_events(make_listing("Long ago", -900), make_listing("Last year", -300), make_listing("Soon"))
    assert titles() == ["Soon"]
    assert titles(first=in_days(-400)) == ["Last year", "Soon"]
    assert titles(first=in_days(-9000), last=in_days(-1)) == ["Long ago", "Last year"]


def test_an_event_moved_far_into_the_past_leaves_the_coming_ones():
    [event] = make_events(make_listing("Cup"))
    assert titles() == ["Cup"]
    staff.correct(event.id, {"start": in_days(-500)}, timezone.now())
    assert (titles(), titles(first=in_days(-600))) == ([], ["Cup"])
