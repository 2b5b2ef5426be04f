from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from msgspec.structs import replace

from dogdays.catalogue import queries, staff
from dogdays.catalogue.models import Fate
from dogdays.catalogue.recording import SourceReading, record
from dogdays.catalogue.removal import remove_listings, remove_personal, remove_sources
from dogdays.catalogue.scrubbing import scrub_files
from dogdays.events import Personal, Status
from dogdays.sources.models import Role
from tests.support.catalogue import (
    KASSEL,
    in_days,
    make_events,
    make_listing,
    make_source,
    night,
    public_events,
    show,
)

pytestmark = pytest.mark.django_db


def stored_text():
    models = apps.get_app_config("catalogue").get_models()
    return repr([list(model.objects.values_list()) for model in models]).lower()


def test_a_purge_leaves_tombstones_and_recomputes_what_others_list():
    leaving, portal = make_source("Zyxwel Club"), make_source("Portal", Role.PORTAL)
    place = replace(KASSEL, venue="Zyxwelhalle")
    show(leaving, make_listing("Zyxwelpokal", place=place), make_listing("Zyxwelcup", 90), now=night(0))
    shared, own = public_events()
    show(portal, make_listing(), now=night(1))
    moved = make_listing("Zyxwelcup", 90, place=replace(KASSEL, town="Zyxwelhausen"))
    show(leaving, make_listing("Zyxwelpokal", place=place, status=Status.CANCELLED), moved, now=night(2))
    staff.correct(shared.id, {"title": "Zyxwel-Pokal", "closes": in_days(9)}, night(3))
    epoch = queries.position()[0]

    removal = remove_sources([leaving.id], night(4))

    [event] = public_events()
    assert (removal.removed, removal.still_listed) == (2, [event])
    assert (event.id, event.title, event.status) == (shared.id, "Agility-Turnier", Status.SCHEDULED)
    assert event.closes == in_days(9)
    assert {entry.source for entry in queries.history(event.id)} == {"Portal", None}
    assert queries.find(own.id) == queries.Removed(own.id, Fate.PURGED)
    assert queries.position()[0] != epoch
    assert "zyxwel" not in stored_text()


def test_an_id_that_was_merged_shares_the_purge():
    source = make_source()
    older, newer = make_events(make_listing(start=30), make_listing(start=31), source=source)
    staff.merge([older.id, newer.id], night(1))
    remove_sources([source.id], night(2))
    assert queries.find(newer.id) == queries.Removed(newer.id, Fate.PURGED)


def test_a_part_of_a_source_is_purged():
    source = make_source()
    show(source, make_listing("A", page="https://club.example/a/"), make_listing("B", 40))
    assert remove_listings([source.id], lambda listing: bool(listing.page), night(1)).removed == 1
    assert [event.title for event in public_events()] == ["B"]


def test_personal_wording_shows_until_it_is_withdrawn():
    source = make_source()
    personal = Personal(title="Seminar mit Quirin Zyxwel", venue="Hof Zyxwel", organiser="Berta Zyxwel")
    show(source, make_listing("Seminar", personal=personal), now=night(0))
    show(source, make_listing("Seminar", 37, personal=personal), now=night(1))
    [event] = public_events()
    assert Personal(event.title, event.place.venue, event.organiser) == personal
    assert remove_personal([source.id], night(2)) == 1
    assert [(each.id, each.title) for each in public_events()] == [(event.id, "Seminar")]
    assert "zyxwel" not in stored_text()


@pytest.mark.django_db(transaction=True)
def test_no_byte_is_left_in_the_database_files():
    if connection.vendor != "sqlite":
        pytest.skip("the files are SQLite's")
    sources = [make_source() for _ in range(12)]
    for number in range(4):
        readings = [
            SourceReading(
                source.id,
                [
                    make_listing(
                        ("Zyxwelpokal" if n % 2 else "Turnier") + " groß" * (day * number % 5),
                        day,
                        organiser=f"Verein {n + 2}",
                    )
                    for day in range(10, 50 + 10 * number)
                ],
            )
            for n, source in enumerate(sources)
        ]
        record(readings, night(number))
    for source in sources[1::2]:
        remove_sources([source.id], night(5))
    scrub_files()
    database = Path(connection.settings_dict["NAME"])
    content = b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
    assert b"Turnier" in content
    assert content.count(b"Zyxwel") == 0
