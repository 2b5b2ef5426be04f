"""A Squarespace events page as `?format=json`."""

from dogdays.documents import Document, Format
from dogdays.reading.platforms.values import local_time, node, nodes, parsed
from dogdays.reading.schema.jsonld import Node


def events_of(document: Document) -> list[Node] | None:
    if document.format is not Format.JSON or b'"website"' not in document.body:
        return None
    data = node(parsed(document.text))
    if "collection" not in data or not {"upcoming", "items"} & data.keys():
        return None
    items = [item for key in ("upcoming", "items", "past") for item in nodes(data.get(key))]
    return [_event(item, node(data.get("website")).get("timeZone")) for item in items if "startDate" in item]


def _event(item: Node, zone: object) -> Node:
    place = node(item.get("location"))
    # Its coordinates are left out: without an address they point at New York.
    lines = (place.get(key) for key in ("addressLine1", "addressLine2", "addressCountry"))
    address = ", ".join(line for line in lines if isinstance(line, str) and line)
    return {
        "name": item.get("title"),
        "startDate": local_time(item.get("startDate"), zone),
        "endDate": local_time(item.get("endDate"), zone),
        "url": item.get("fullUrl"),
        "description": item.get("excerpt") or item.get("body"),
        "keywords": item.get("categories"),
        "location": {"@type": "Place", "name": place.get("addressTitle"), "address": address},
    }
