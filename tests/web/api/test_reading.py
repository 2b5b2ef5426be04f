import pytest
from django.utils import timezone

from dogdays.catalogue import removal
from dogdays.events import Status
from dogdays.web.api import schemas
from dogdays.web.calendar.filters import NAMES
from tests.support.calendar import season
from tests.support.catalogue import make_events, make_listing, make_source, night, show

pytestmark = pytest.mark.django_db


def test_answers_are_what_openapi_says(client):
    event = season()["Frühjahrsturnier"]
    page, one = client.get("/api/v1/events").json(), client.get(f"/api/v1/events/{event.id}").json()
    schemas.EventPage.model_validate(page)
    schemas.EventWithHistory.model_validate(one)
    schemas.ChangePage.model_validate(client.get("/api/v1/changes").json())
    schemas.Refusal.model_validate(client.get("/api/v1/changes?limit=0").json())
    assert page["events"][0].keys() == schemas.Event.model_fields.keys()
    assert one.keys() == schemas.EventWithHistory.model_fields.keys()
    assert one["sources"][0]["name"] == "Turnierportal"


def test_openapi_describes_every_filter(client):
    operation = client.get("/api/v1/openapi.json").json()["paths"]["/api/v1/events"]["get"]
    assert {parameter["name"] for parameter in operation["parameters"]} == {*NAMES, "after", "limit"}


def test_a_cursor_is_not_upset_by_new_events(client):
    season()
    first = client.get("/api/v1/events?kind=agility&limit=2").json()
    make_events(make_listing("Earlier", 3))
    second = client.get(first["next"]).json()
    titles = [event["title"] for event in first["events"] + second["events"]]
    assert titles == ["Frühjahrsturnier", "Leine-Cup", "Hafenturnier"]
    assert (first["total"], second["next"]) == (3, None)


def test_changes_keep_a_copy_right_removals_included(client):
    kept, purged = make_source(), make_source()
    show(kept, make_listing("Cup", uid="a"))
    show(purged, make_listing("Prüfung", 80))
    page = client.get("/api/v1/events").json()
    copy, since = {event["id"]: event for event in page["events"]}, page["since"]
    show(kept, make_listing("Cup", uid="a", status=Status.FULL), make_listing("Neu", 50), now=night(1))
    removal.remove_sources([purged.id], timezone.now())
    more = True
    while more:
        answer = client.get("/api/v1/changes", {"since": since, "limit": 2}).json()
        copy |= {change["id"]: change["event"] for change in answer["changes"]}
        since, more = answer["since"], answer["more"]
    assert list(filter(None, copy.values())) == client.get("/api/v1/events").json()["events"]
    assert client.get("/api/v1/changes", {"since": since}).json() == {
        "changes": [],
        "since": since,
        "more": False,
    }
    assert "Prüfung" not in client.get("/api/v1/changes").content.decode()
