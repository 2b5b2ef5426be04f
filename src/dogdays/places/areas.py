"""States, provinces, departments and counties, by the names that sources give them."""

import tomllib
from functools import cache
from math import dist
from typing import Any

from msgspec import Struct

from dogdays.places.countries import countries
from dogdays.places.gazetteer import DATA, Town, look_up
from dogdays.places.geometry import Point
from dogdays.places.names import LINKS, key_of, words_of

_COUNTY_KM = 65
_MOST_WORDS = 4  # of one area's name
# Here GeoNames' code for a region is the abbreviation in everyday use.
_CODES_IN_USE = frozenset({"CH", "US"})


class Area(Struct, frozen=True, gc=False):
    """A region, a department or the land around a point."""

    country: str
    name: str
    zone: str | None
    region: str | None = None
    departments: frozenset[str] = frozenset()
    middle: Point | None = None
    loose: bool = False  # a former region or old province, whose clubs also meet beyond its bounds

    def holds(self, town: Town) -> bool:
        district = town.district
        if district.country != self.country:
            return False
        if self.middle:
            return dist(self.middle, town.point) < _COUNTY_KM
        return district.department in self.departments or district.region == self.region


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
        area = Area(country, name, facts.zone, departments=frozenset([number]))
        by_key[key_of(name)] = by_key.setdefault(number, area)
    for name, numbers in _written()["provinces"].get(country, {}).items():
        area = Area(country, name, facts.zone, departments=frozenset(numbers.split()), loose=True)
        by_key.setdefault(key_of(name), area)
    return by_key, regions


def area_named(key: str, country: str | None) -> Area | None:
    return _areas(country)[0].get(key) if country else None


def joint_area(name: str, country: str | None) -> Area | None:
    """For a name made of departments and provinces alone, as associations have them: "Maine Anjou"."""
    words = [word for word in words_of(name) if word not in LINKS]
    departments: set[str] = set()
    while country and words:
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            if (area := area_named("".join(words[:length]), country)) and area.departments:
                departments |= area.departments
                words = words[length:]
                break
        else:
            return None
    if not country or not departments:
        return None
    return Area(country, name, countries()[country].zone, departments=frozenset(departments), loose=True)


def region_of(country: str, code: str) -> Area | None:
    return _areas(country)[1].get(code)
