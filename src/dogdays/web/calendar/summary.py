"""The filters in words: a heading, a chip for each, and what to widen when nothing is found."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from dogdays.catalogue.search import Circle, Query, Selection
from dogdays.web.calendar import labels
from dogdays.web.calendar.conventions import Conventions
from dogdays.web.calendar.facets import radii
from dogdays.web.calendar.filters import NAMES, Filters

Find = Callable[[Query], Selection]


class Change(NamedTuple):
    """A step away from the present filters."""

    label: str
    address: dict[str, object]  # for `Filters.address`
    query: Query


def _dates(query: Query, conventions: Conventions) -> str:
    if query.first and query.last:
        return conventions.days(query.first, query.last)
    if query.first:
        return _("From %(day)s") % {"day": conventions.day(query.first)}
    return _("Until %(day)s") % {"day": conventions.day(query.last)} if query.last else ""


def _nearness(filters: Filters, km: float, conventions: Conventions) -> str:
    return _("%(distance)s around %(place)s") % {
        "distance": conventions.distance(km),
        "place": filters.spots[0].name,
    }


def _each_of(query: Query, name: str, field: str, label_of: Callable[[Any], object]) -> Iterator[Change]:
    chosen = getattr(query, field)
    for value in chosen:
        rest = tuple(other for other in chosen if other != value)
        yield Change(str(label_of(value)), {name: rest}, replace(query, **{field: rest}))


def chips(filters: Filters, conventions: Conventions, part: Query | None = None) -> Iterator[Change]:
    """Each active filter by its name, with the step that takes it away."""
    query = part or filters.query
    if query.text:
        yield Change(_("“%(text)s”") % {"text": query.text}, {"q": None}, replace(query, text=""))
    yield from _each_of(query, "kind", "kinds", labels.KINDS.__getitem__)
    yield from _each_of(query, "country", "countries", labels.country_name)
    yield from _each_of(query, "entries", "entries", labels.ENTRIES.__getitem__)
    yield from _each_of(query, "hide", "hidden", labels.HIDDEN.__getitem__)
    if query.circle:
        label = _nearness(filters, query.circle.km, conventions)
        yield Change(label, {"near": None, "radius": None}, replace(query, circle=None))
    if dates := _dates(query, conventions):
        yield Change(dates, {"from": None, "to": None}, replace(query, first=None, last=None))
    if query.club:
        yield Change(_("Club: %(club)s") % {"club": query.club}, {"club": None}, replace(query, club=""))
    if query.routine:
        yield Change(str(labels.ROUTINE), {"routine": None}, replace(query, routine=False))


def description(filters: Filters, conventions: Conventions) -> str:
    """Names a subscription."""
    return " · ".join(chip.label for chip in chips(filters, conventions)) or _("Dog events")


def heading(filters: Filters) -> str:
    query = filters.query
    what = " & ".join(str(labels.KINDS[kind]) for kind in query.kinds) if 0 < len(query.kinds) < 3 else ""
    if query.circle:
        return _("%(what)s near %(place)s") % {
            "what": what or _("Dog events"),
            "place": filters.spots[0].name,
        }
    if len(query.countries) == 1:
        return f"{what or _('Dog events')} · {labels.country_name(query.countries[0])}"
    return what or _("Find your next dog event")


def wider(filters: Filters, find: Find, conventions: Conventions) -> list[tuple[Change, int]]:
    """Steps that would find something, with how much."""
    query = filters.query
    steps: list[Change] = []
    if (circle := query.circle) and find(replace(query, circle=None)):
        larger = (
            Change(_nearness(filters, km, conventions), {"radius": text}, wide)
            for text, km in radii(conventions).items()
            if km > circle.km and find(wide := replace(query, circle=replace(circle, km=km)))
        )
        steps += filter(None, [next(larger, None)])
        for spot in filters.spots[1:]:
            there = replace(query, circle=Circle(spot.latitude, spot.longitude, circle.km))
            steps.append(Change(f"{spot.name}, {spot.area}", {"near": spot.pinned}, there))
    for chip in chips(filters, conventions):
        steps.append(chip._replace(label=_("Without: %(filter)s") % {"filter": chip.label}))
    steps.append(Change(str(labels.ROUTINE), {"routine": "1"}, replace(query, routine=True)))
    return _fruitful(steps, find) or _fruitful(_only_one(filters, conventions), find)


def _fruitful(steps: Iterable[Change], find: Find) -> list[tuple[Change, int]]:
    return [(step, count) for step in steps if (count := len(find(step.query)))]


def _only_one(filters: Filters, conventions: Conventions) -> Iterator[Change]:
    """For when no single filter is to blame: what or where, without all the rest."""
    query = filters.query
    parts = {
        ("q",): Query(text=query.text, kind_names=query.kind_names),
        ("kind",): Query(kinds=query.kinds, kind_names=query.kind_names),
        ("country",): Query(countries=query.countries, kind_names=query.kind_names),
        ("near", "radius"): Query(circle=query.circle, kind_names=query.kind_names),
    }
    for names, part in parts.items():
        if label := " · ".join(chip.label for chip in chips(filters, conventions, part)):
            others: dict[str, object] = {name: None for name in NAMES if name not in names}
            yield Change(_("Only: %(filter)s") % {"filter": label}, others, part)
