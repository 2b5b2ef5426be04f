"""The Events Calendar's REST answers, from /wp-json/tribe/events/v1/events/."""

from dogdays.documents import Document, Format
from dogdays.reading.platforms.values import local_time, node, nodes, parsed
from dogdays.reading.schema.jsonld import Node


def events_of(document: Document) -> list[Node] | None:
    if document.format is not Format.JSON or b'"rest_url"' not in document.body:
        return None
    data = node(parsed(document.text))
    if "events" not in data:
        return None
    return [_event(event) for event in nodes(data["events"]) if not event.get("hide_from_listings")]


def _event(event: Node) -> Node:
    start, end = (local_time(event.get(key), event.get("timezone")) for key in ("start_date", "end_date"))
    if event.get("all_day"):
        start, end = start and start[:10], end and end[:10]
    venue = node(event.get("venue")) or next(iter(nodes(event.get("venue"))), {})
    address = {
        "streetAddress": venue.get("address"),
        "addressLocality": venue.get("city"),
        "postalCode": venue.get("zip"),
        "addressRegion": venue.get("stateprovince"),
        "addressCountry": venue.get("country"),
    }
    geo = {"latitude": venue.get("geo_lat"), "longitude": venue.get("geo_lng")}
    return {
        "name": event.get("title"),
        "startDate": start,
        "endDate": end,
        "url": event.get("url"),
        "description": event.get("description"),
        "keywords": [category.get("name") for category in nodes(event.get("categories"))],
        "location": venue and {"@type": "Place", "name": venue.get("venue"), "address": address, "geo": geo},
        "organizer": [organiser.get("organizer") for organiser in nodes(event.get("organizer"))],
    }
