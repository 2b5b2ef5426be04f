"""Event nodes to listings."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from dogdays.documents import Document, web_address
from dogdays.events import Listing, Moment, Place, day_of, in_order
from dogdays.problems import Problem, Reason
from dogdays.reading.dates import grammar, resolve
from dogdays.reading.entries import Move, language_of, read_wording, with_moves
from dogdays.reading.model import Context, Reading
from dogdays.reading.recurrence import Window
from dogdays.reading.schema.jsonld import Graph, Node, types_of
from dogdays.reading.schema.moments import iso_moment
from dogdays.reading.schema.properties import place_in, raw_text, stated_status, text_of
from dogdays.reading.schema.schedule import scheduled
from dogdays.sameness import Leeway, ListingIndex, filled, gravest

_INHERITED = ("name", "location", "organizer", "url", "eventStatus")
_PERSONS = ("organizer", "performer", "performers", "director", "instructor", "contributor")
_PROPERTIES = {
    "title": "name",
    "start": "startDate",
    "end": "endDate",
    "organiser": "organizer",
    "url": "url",
    **dict.fromkeys(("venue", "town", "postcode", "country"), "location"),
}


class EventReader:
    """Adds the events of a document's graphs to its reading, each once."""

    def __init__(self, reading: Reading, context: Context, document: Document, declared: str | None) -> None:
        self.reading, self.context, self.document, self.declared = reading, context, document, declared
        self._moves: dict[Listing, Move] = {}
        # The Events Calendar gives times as they were typed, with the offset that WordPress is set to.
        self._as_typed = document.holds(b"plugins/the-events-calendar")
        self._window = Window(context)
        self._last_location: object = None
        self._last_place = Place()

    def add(self, graph: Graph, syntax: str) -> None:
        if not graph.events:
            return
        reading = self.reading
        if not reading.listings:
            texts = (raw_text(node.get(key)) for node in graph.events for key in ("name", "description"))
            reading.language = language_of(texts, self.declared, self.context.country)
        reading.publisher = reading.publisher or text_of(graph.site_name) or None
        found: dict[object, tuple[Listing, dict[str, str]]] = {}
        for number, node in enumerate(_single_events(graph), 1):
            origins: dict[str, str] | None = {} if self.context.explain else None
            listings = self._listings(graph, node, origins)
            if listings is None:
                reading.problems.append(
                    Problem(Reason.NO_DATE, entry=number, title=text_of(node.get("name")))
                )
            named = {key: f"{syntax} event {number}: {part}" for key, part in (origins or {}).items()}
            for listing in listings or ():
                key = (listing.title, listing.start, listing.place, listing.organiser)
                first = found.get(key)
                found[key] = (filled(first[0], listing), first[1]) if first else (listing, named)
        self._keep(list(found.values()))

    def _keep(self, found: list[tuple[Listing, dict[str, str]]]) -> None:
        """A page may say the same in both syntaxes, and seldom to the minute."""
        listings = self.reading.listings
        twins = (
            ListingIndex(listings).pairs([listing for listing, _ in found], Leeway.CLOCK) if listings else {}
        )
        for number, (listing, origins) in enumerate(found):
            if number in twins:
                listings[twins[number]] = filled(listings[twins[number]], listing)
                continue
            listings.append(listing)
            if self.context.explain:
                self.reading.origins.append(origins)
        self.reading.listings = with_moves(listings, self._moves)

    def _listings(self, graph: Graph, node: Node, origins: dict[str, str] | None) -> list[Listing] | None:
        if "eventSchedule" in node:
            spans = scheduled(graph.all(node["eventSchedule"]), self._window)
            self.reading.windowed = self._window.cut_short
            if spans:
                first = self._listing(graph, node, *spans[0], origins)
                return [
                    replace(first, start=start, end=end, uid=None, repeats=len(spans) > 1)
                    for start, end in spans
                ]
        start = self._moment(node.get("startDate"))
        if start is None:
            return None
        end = self._moment(node.get("endDate"))
        return [self._listing(graph, node, start, end, origins)]

    def _listing(
        self, graph: Graph, node: Node, start: Moment, end: Moment | None, origins: dict[str, str] | None
    ) -> Listing:
        language, country = self.reading.language, self.context.country
        title = text_of(node.get("name") or node.get("headline"))
        keywords = node.get("keywords")
        categories = ", ".join(map(text_of, graph.all(keywords)[:9])) if keywords else ""
        description = raw_text(node.get("description"))
        wording = read_wording(
            title, description, categories, start, language, country, explain=origins is not None
        )
        offers = [offer for offer in graph.all(node.get("offers")) if isinstance(offer, dict)]
        status, status_from = stated_status(node, offers)
        opens, deadlines = self._entry_period(offers, start) if offers else (None, ())
        closes = deadlines[-1] if deadlines else None
        if origins is not None:
            origins |= _PROPERTIES | (wording.origins or {})
            origins |= (
                {"status": status_from} if status is gravest(status, wording.status) and status_from else {}
            )
            origins |= {"opens": "offers.validFrom"} if opens and not wording.opens else {}
            origins |= {"closes": "offers.validThrough"} if closes and not wording.closes else {}
        organisers = graph.all(node.get("organizer"))
        self._note_persons(graph, node)
        self.reading.persons += wording.persons
        url = web_address(raw_text(node["url"]), self.document.base) if "url" in node else None
        own_page = url if url and url.partition("#")[0] != self.document.url else None
        listing = Listing(
            wording.title,
            start,
            end,
            wording.kinds,
            self._place(graph, node.get("location") or wording.where),
            _organiser(organisers) or wording.organiser,
            wording.opens or opens,
            wording.closes or closes,
            gravest(status, wording.status),
            url,
            # `@id` is often a mere position on the page, so it names no event from night to night.
            uid=raw_text(node.get("identifier")) or own_page,
            kinds_basis=wording.kinds_basis,
            early_deadlines=wording.early_deadlines if wording.closes else deadlines[:-1],
            programme=wording.programme,
        )
        if wording.move and "eventSchedule" not in node:
            self._moves[listing] = wording.move
        return listing

    def _place(self, graph: Graph, location: Any) -> Place:
        """Most events of a calendar are where the one before was, and comparing is cheaper than reading."""
        if (graph, location) != self._last_location:
            self._last_location = graph, location
            self._last_place = place_in(graph, location, self.context.country, self.reading.language)
        return self._last_place

    def _moment(self, value: Any) -> Moment | None:
        text = raw_text(value).strip()[:80]
        if not text:
            return None
        moment = iso_moment(text)
        if moment is None:
            mentions = grammar(self.reading.language, self.context.country).find(text)
            when = resolve(mentions[0], self.context.today) if mentions else None
            moment = when.start if when else None
        elif self._as_typed and text.endswith("+00:00") and isinstance(moment, datetime):
            moment = moment.replace(tzinfo=None)
        # 1970 is what a template prints for a date that was never set.
        return moment if moment and 1970 < moment.year < 2200 else None

    def _entry_period(self, offers: list[Node], start: Moment) -> tuple[Moment | None, tuple[Moment, ...]]:
        """From the first offer to the last. Shops fill in the event's own day where there is no limit."""
        openings = [self._moment(o.get("validFrom") or o.get("availabilityStarts")) for o in offers]
        closings = [self._moment(o.get("validThrough") or o.get("availabilityEnds")) for o in offers]
        opens = min(filter(None, openings), key=day_of) if all(openings) else None
        deadlines = in_order(filter(None, closings)) if all(closings) else ()
        # Others print the moment of the request, which would change the event every night.
        if (
            isinstance(opens, datetime)
            and abs((opens.date() - self.context.today).days) <= 1
            and opens.second
        ):
            opens = None
        first_day = day_of(start)
        return (
            opens if opens and day_of(opens) < first_day else None,
            deadlines if deadlines and day_of(deadlines[-1]) < first_day else (),
        )

    def _note_persons(self, graph: Graph, node: Node) -> None:
        for key in _PERSONS:
            if key in node:
                self.reading.persons += [text_of(each) for each in graph.all(node[key]) if _is_person(each)]


def _is_person(value: Any) -> bool:
    return isinstance(value, dict) and value.get("@type") != "Organization" and "Person" in types_of(value)


def _organiser(values: list[Any]) -> str | None:
    """Clubs are often marked as persons too, so the privacy filter has the last word."""
    ranked = sorted(values, key=_is_person) if len(values) > 1 else values
    return next((name for name in map(text_of, ranked) if name and not name.startswith("http")), None)


def _single_events(graph: Graph) -> Iterator[Node]:
    """Events with what they inherit from the whole that they are part of. A series is its parts."""
    wholes: dict[int, Node] = {}
    for node in graph.events:
        if "subEvent" in node or "subEvents" in node:
            for part in graph.all(node.get("subEvent") or node.get("subEvents")):
                wholes[id(part)] = node
        if "superEvent" in node:
            for whole in graph.all(node["superEvent"]):
                if isinstance(whole, dict):
                    wholes[id(node)] = whole
    divided = {id(whole) for whole in wholes.values()}
    for node in graph.events:
        if id(node) in divided and ("EventSeries" in types_of(node) or "startDate" not in node):
            continue
        whole = wholes.get(id(node))
        yield {key: whole[key] for key in _INHERITED if key in whole} | node if whole else node
