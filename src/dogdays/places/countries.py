"""Countries: their names, their time zones and their addresses on the web."""

from functools import cache

from msgspec import Struct, json

from dogdays.places.gazetteer import DATA
from dogdays.places.names import key_of


class Region(Struct, frozen=True, gc=False, array_like=True):
    code: str
    names: tuple[str, ...]
    zone: str | None


class Country(Struct, frozen=True, gc=False):
    area_km2: int
    neighbours: frozenset[str]
    zone: str | None  # where nearly everyone keeps the same time
    main_zone: str
    zones: tuple[str, ...]
    regions: tuple[Region, ...]


# Vehicle codes, which stand before postcodes and after towns, and everyday names that CLDR lacks.
_INFORMAL = {
    "AT": "A", "BE": "B", "DE": "D, BRD, GER", "ES": "E", "FR": "F", "HU": "H", "IT": "I", "LU": "L",
    "NO": "N", "PT": "P", "SE": "S", "LI": "FL", "SI": "SLO", "CH": "SUI", "ZA": "RSA", "AE": "UAE",
    "NL": "Holland, The Netherlands, NED", "CZ": "Czech Republic, Česká republika, Tschechische Republik, ČR",
    "GB": "UK, Great Britain, Britain, England, Scotland, Wales, Northern Ireland, Großbritannien, "
    "Grande-Bretagne, Angleterre",
    "US": "United States of America", "RU": "Russian Federation, РФ", "TR": "Turkey", "KR": "Korea",
    "IE": "Republic of Ireland, Éire", "SK": "Slovak Republic",
}  # fmt: skip
# Country domains that are sold to everyone, and so say nothing of where a site is.
_VANITY = frozenset({"ai", "cc", "co", "fm", "gg", "io", "ly", "me", "nu", "sh", "tk", "to", "tv", "ws"})
_DOMAINS = {"uk": "GB", "рф": "RU", "xn--p1ai": "RU"}


@cache
def countries() -> dict[str, Country]:
    return json.decode((DATA / "countries.json").read_bytes(), type=dict[str, Country])


@cache
def _codes() -> dict[str, str]:
    codes = json.decode((DATA / "country_names.json").read_bytes(), type=dict[str, str])
    return codes | {key_of(name): code for code, names in _INFORMAL.items() for name in names.split(",")}


def country_code(text: str) -> str | None:
    """The ISO code for a country's name or code. Codes count only in capitals: "it" and "no" are words."""
    key = key_of(text)
    if len(key) <= 3 and key.isascii() and not text.isupper():
        return None
    return _codes().get(key)


def stated_country(text: str | None) -> str | None:
    """The same for a field that is known to hold a country."""
    if not text or text in countries():
        return text or None
    return _codes().get(key_of(text))


def zone_of_country(country: str | None) -> str | None:
    """The country's time zone, or None where that depends on the place."""
    found = countries().get((country or "").upper())
    return found.zone if found else None


def country_of_zone(zone: str) -> str | None:
    return next((code for code, country in countries().items() if zone in country.zones), None)


def country_of_host(host: str) -> str | None:
    labels = host.partition(":")[0].rstrip(".").lower().split(".")
    if len(labels) < 2 or (labels[-1] in _VANITY and labels[-2] not in ("com", "org", "net")):
        return None
    code = _DOMAINS.get(labels[-1], labels[-1].upper())
    return code if code in countries() else None


def zone_of_site(host: str, country: str | None = None) -> str:
    """The zone in which a site has its night: that of most people in its country, or else UTC."""
    found = countries().get((country or country_of_host(host) or "").upper())
    return found.main_zone if found else "UTC"
