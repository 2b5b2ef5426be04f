"""The values of an event's properties, in all the shapes that publishers give them."""

from typing import Any

from msgspec.structs import replace

from dogdays import places
from dogdays.events import Place, Status
from dogdays.reading.entries import at_coordinates, plain
from dogdays.reading.fields import place_of
from dogdays.reading.schema.jsonld import Graph, Node, term, types_of

_STATUSES = {
    "eventcancelled": Status.CANCELLED,
    "eventcanceled": Status.CANCELLED,
    "cancelled": Status.CANCELLED,
    "canceled": Status.CANCELLED,
    "eventpostponed": Status.POSTPONED,
    "postponed": Status.POSTPONED,
}
_LONGEST_LINE = 400


def raw_text(value: Any) -> str:
    """The first text of a value that may be a list, a typed value or a named thing."""
    for _ in range(6):
        if isinstance(value, str):
            return value
        if isinstance(value, list):
            value = value[0] if value else None
        elif isinstance(value, dict):
            value = value.get("@value") or value.get("name")
        else:
            break
    return str(value) if type(value) in (int, float) else ""


def text_of(value: Any) -> str:
    return plain((value if type(value) is str else raw_text(value))[:_LONGEST_LINE]) if value else ""


def stated_status(node: Node, offers: list[Node]) -> tuple[Status, str]:
    """The status and the property that gives it. A rescheduled event has its new date, so it is on."""
    if (stated := node.get("eventStatus")) and (status := _STATUSES.get(term(stated).lower())):
        return status, "eventStatus"
    if offers and all(term(offer.get("availability")).lower() == "soldout" for offer in offers):
        return Status.FULL, "offers.availability"
    # Many systems print a remaining capacity of 0 when none was ever set.
    total = raw_text(node.get("maximumAttendeeCapacity"))
    if total not in ("", "0") and raw_text(node.get("remainingAttendeeCapacity")) == "0":
        return Status.FULL, "remainingAttendeeCapacity"
    return Status.SCHEDULED, ""


def place_in(graph: Graph, location: Any, country: str | None, language: str | None) -> Place:
    for value in graph.all(location):
        if isinstance(value, dict):
            if value.get("@type") == "Place" or "VirtualLocation" not in types_of(value):
                return _place(graph, value, country, language)
        elif (line := text_of(value)) and not line.startswith("http"):
            return place_of(line, country, language)
    return Place()


def _place(graph: Graph, node: Node, country: str | None, language: str | None) -> Place:
    name = text_of(node.get("name"))
    address = next(iter(graph.all(node.get("address"))), node)
    parts = address if isinstance(address, dict) else {"streetAddress": address}
    town, postcode = text_of(parts.get("addressLocality")), text_of(parts.get("postalCode"))
    region = text_of(parts.get("addressRegion"))
    stated = text_of(parts.get("addressCountry"))
    code = places.stated_country(stated) if stated else None
    if town:
        venue = name if name != town else ""
        place = Place(venue or None, town, postcode or None, region or None, code)
    else:
        line = text_of(parts.get("streetAddress")) or (text_of(parts) if parts is not node else "")
        found = place_of(
            line if line.startswith(name) else f"{name}, {line}".strip(", "), code or country, language
        )
        place = replace(
            found,
            postcode=postcode or found.postcode,
            region=region or found.region,
            country=code or found.country,
        )
    if "geo" in node or "latitude" in node:
        geo = next((each for each in graph.all(node.get("geo")) if isinstance(each, dict)), node)
        return at_coordinates(place, raw_text(geo.get("latitude")), raw_text(geo.get("longitude")))
    return place
