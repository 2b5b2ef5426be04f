"""States, provinces, departments and counties, by the names that sources give them."""

import tomllib
from functools import cache
from math import dist
from typing import Any

from msgspec import Struct

from dogdays.places.countries import countries
from dogdays.places.gazetteer import DATA, Town, look_up
from dogdays.places.geometry import Point
from dogdays.places.names import key_of

_COUNTY_KM = 65
# Here GeoNames' code for a region is the abbreviation in everyday use.
_CODES_IN_USE = frozenset({"CH", "US"})


class Area(Struct, frozen=True, gc=False):
    """A region, a department or the land around a point."""

    country: str
    name: str
    zone: str | None
    region: str | None = None
    department: str | None = None
    middle: Point | None = None

    def holds(self, town: Town) -> bool:
        district = town.district
        if district.country != self.country:
            return False
        if self.middle:
            return dist(self.middle, town.point) < _COUNTY_KM
        return district.department == self.department or district.region == self.region


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads((DATA / "areas.toml").read_text(encoding="utf-8"))


def _largest(name: str, country: str) -> Town:
    return max((town for town, _ in look_up(key_of(name), country)), key=lambda town: town.population)


@cache
def _areas(country: str) -> tuple[dict[str, Area], dict[str, Area]]:
    """A country's areas by key, and its regions by code."""
    facts = countries()[country]
    names = {region.code: list(region.names) for region in facts.regions}
    zones = {region.code: region.zone for region in facts.regions}
    for town, written in _written()["regions"].get(country, {}).items():
        code = _largest(town, country).district.region
        names[code] = written.split(", ") + names.get(code, [])
    by_key, regions = {}, {}
    for code, spellings in names.items():
        regions[code] = area = Area(country, spellings[0], zones.get(code) or facts.zone, region=code)
        for name in [*spellings, code] if country in _CODES_IN_USE else spellings:
            by_key[key_of(name)] = area
    for town, written in _written()["counties"].get(country, {}).items():
        spellings = written.split(", ")
        area = Area(country, spellings[0], facts.zone, middle=_largest(town, country).point)
        by_key |= dict.fromkeys(map(key_of, spellings), area)
    for department in filter(None, _written()["departments"].get(country, "").split(",")):
        number, name = department.split(maxsplit=1)
        by_key[key_of(name)] = by_key.setdefault(number, Area(country, name, facts.zone, department=number))
    return by_key, regions


def area_named(key: str, country: str | None) -> Area | None:
    return _areas(country)[0].get(key) if country else None


def region_of(country: str, code: str) -> Area | None:
    return _areas(country)[1].get(code)
