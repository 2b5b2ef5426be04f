"""Wix Events, whose list stands in the page as JSON."""

from dogdays.documents import Document, Format
from dogdays.documents.json_paths import find
from dogdays.reading.platforms.values import local_time, node, parsed
from dogdays.reading.schema.jsonld import Node

_CANCELLED = (3, "CANCELED")


def events_of(document: Document) -> list[Node] | None:
    if document.format is not Format.HTML or not document.holds(b'"scheduling"'):
        return None
    scripts = (script.text() for script in document.tree.css('script[type="application/json"]'))
    found = [
        node(e) for text in scripts if '"scheduling"' in text for e in find(parsed(text), "$..events[*]")
    ]
    events = [event for event in found if "config" in node(event.get("scheduling"))]
    if not events:
        return None
    pages = {link.href.partition("?")[0].rpartition("/")[2]: link.href for link in document.links}
    return [_event(e, pages) for e in events if not node(e["scheduling"]["config"]).get("scheduleTbd")]


def _event(event: Node, pages: dict[str, str]) -> Node:
    when, place = node(event["scheduling"]["config"]), node(event.get("location"))
    point = node(place.get("coordinates"))
    location = {
        "@type": "Place",
        "name": place.get("name"),
        "address": place.get("address"),
        "geo": {"latitude": point.get("lat"), "longitude": point.get("lng")},
    }
    return {
        "name": event.get("title"),
        "startDate": local_time(when.get("startDate"), when.get("timeZoneId")),
        "endDate": None
        if when.get("endDateHidden")
        else local_time(when.get("endDate"), when.get("timeZoneId")),
        "url": pages.get(str(event.get("slug"))),
        "identifier": event.get("id"),
        "description": event.get("description"),
        "eventStatus": "EventCancelled" if event.get("status") in _CANCELLED else None,
        "location": None if place.get("tbd") else location,
    }
