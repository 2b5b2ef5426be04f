"""An address line taken apart: venue, postcode, town, region and country."""

import re
from functools import cache

from babel import Locale

from dogdays.events import Place
from dogdays.lexicon import fold, language_of_country, listed, understood
from dogdays.places import is_town
from dogdays.reading.fields.names import is_placeholder, looks_like_club, looks_like_street, looks_like_venue

_LONGEST_LINE = 300
_PARTS = re.compile(r"\s*(?:[,;|\n•·]|\s[-–—/]\s)\s*")
_CODE_THEN_TOWN = re.compile(
    r"""(?:^|(?<=\s))(?:(?P<country>[A-Z]{1,3})\s?-\s?)?
        (?P<code>\d{4}\s?[A-Z]{2}(?=\s[A-Z'][a-z]|\s[A-Z]{3})|\d{2}-\d{3}|\d{4}-\d{3}|\d{3}\s\d{2}|\d{4,6})
        \s+(?P<town>(?:'[st][\s-])?[^\W\d_]\D*?)(?:\s\d{1,2})?$""",
    re.X,
)
_TOWN_THEN_CODE = re.compile(
    r"""(?P<town>\D*?)\s*\(?(?:\b(?P<region>[A-Z]{2,3})\s+)?
        \b(?P<code>\d{4,5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]?\s?\d[A-Z]{2}|[A-Z]\d[A-Z]\s?\d[A-Z]\d)\)?""",
    re.X,
)
_BRACKETED = re.compile(r"(.*\S)\s*\(([^()]+)\)")
_HOUSE_NUMBER = re.compile(
    r"^\d{1,5}\s?[a-zA-Z]?\b.*[^\W\d]{3}|[^\W\d]{2}\.?\s?\d{1,4}\s?[a-zA-Z]?(?:[-/]\d+)?$"
)
_REGION_CODE = re.compile(r"[A-Z]{2,3}|\d{2,3}|2[AB]")
_TRAILING_REGION = re.compile(r"(.*[a-z])\s+([A-Z]{2,3})")
_REGION_AFTER_TOWN = frozenset({"US", "CA", "AU"})
_VEHICLE_CODES = {"D": "DE", "A": "AT", "F": "FR", "B": "BE", "I": "IT", "L": "LU", "E": "ES", "FL": "LI"}
_COUNTRY_NAMES = {"usa": "US", "uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB"}


@cache
def _countries(language: str | None) -> dict[str, str]:
    return _COUNTRY_NAMES | {
        fold(name): code
        for known in understood(language)
        for code, name in Locale(known).territories.items()
        if code.isalpha()
    }


@cache
def _venue_in_town(language: str | None) -> re.Pattern[str]:
    words = "|".join(map(re.escape, listed(understood(language), "names", "in")))
    return re.compile(rf"(?:(.+)\s)?(?:{words})\s+([^\Wa-z\d]\D*)")


def place_of(text: str, country: str | None = None, language: str | None = None) -> Place:
    """A lone name is taken for a town, unless it has a word such as "hall" or "club" in it."""
    language = language or language_of_country(country)
    parts = [
        part for part in _PARTS.split(text[:_LONGEST_LINE].strip()) if not is_placeholder(part, language)
    ]
    found: dict[str, str] = {}
    if len(parts) > 1 and (code := _countries(language).get(fold(parts[-1]))):
        name = parts.pop()
        found = {"region": name} if (country, code) == ("US", "GE") else {"country": code}  # Georgia
    parts = [part for part in _take_postcode(parts, found, country) if part]
    if "town" not in found:
        country = found.get("country", country)
        parts = _take_town(_take_region(parts, found, country), found, country, language)
    streets = [part for part in parts if _is_street(part, language)]
    venue = next((part for part in parts if part not in streets), None) or next(iter(streets), None)
    return Place(venue, found.get("town"), found.get("code"), found.get("region"), found.get("country"))


def _take_postcode(parts: list[str], found: dict[str, str], country: str | None) -> list[str]:
    """The parts that are left once the postcode, and the town beside it, are taken."""
    for index in reversed(range(len(parts))):
        part = parts[index]
        # Where the town comes first, a leading number is a house's.
        if country not in (*_REGION_AFTER_TOWN, "GB", "NZ", "ZA") and (match := _CODE_THEN_TOWN.search(part)):
            found["code"] = match["code"]
            _name_town(match["town"], found)
            if len(prefix := _VEHICLE_CODES.get(match["country"], match["country"] or "")) == 2:
                found.setdefault("country", prefix)
            return [*parts[:index], part[: match.start()].strip(), *parts[index + 1 :]]
        if match := _TOWN_THEN_CODE.fullmatch(part):
            found |= {name: value for name, value in match.groupdict().items() if value}
            return parts[:index]
    return parts


def _take_region(parts: list[str], found: dict[str, str], country: str | None) -> list[str]:
    if len(parts) > 1 and _REGION_CODE.fullmatch(parts[-1]):
        found.setdefault("region", parts[-1])
        return parts[:-1]
    match = _TRAILING_REGION.fullmatch(parts[-1]) if parts and country in _REGION_AFTER_TOWN else None
    if match and is_town(match[1], country):
        found["region"] = match[2]
        return [*parts[:-1], match[1]]
    return parts


def _take_town(
    parts: list[str], found: dict[str, str], country: str | None, language: str | None
) -> list[str]:
    # A name with a venue word in it may still be a town, as Overland Park is.
    names = [part for part in parts if not _is_site(part, language) or is_town(part, country)]
    if names:
        town = names[-1]
        if len(names) > 1 and not is_town(town, country) and is_town(names[-2], country):
            town = names[-2]
            found.setdefault("region", names[-1])
        inside = _venue_in_town(language).fullmatch(town)
        _name_town(inside[2] if inside and not inside[1] else town, found)
        return [part for part in parts if part not in (town, names[-1])]
    for index, part in enumerate(parts):
        match = _venue_in_town(language).fullmatch(part) or _BRACKETED.fullmatch(part)
        if match and match[1] and not _is_site(match[2], language) and not _REGION_CODE.fullmatch(match[2]):
            _name_town(match[2], found)
            return [*parts[:index], match[1], *parts[index + 1 :]]
    return parts


def _name_town(name: str, found: dict[str, str]) -> None:
    """Takes the department or province out of "Ambert (63)"."""
    match = _BRACKETED.fullmatch(name)
    if match and _REGION_CODE.fullmatch(match[2]):
        name, found["region"] = match.groups()
    found["town"] = name.strip(" .")


def _is_street(part: str, language: str | None) -> bool:
    return bool(_HOUSE_NUMBER.search(part)) or (
        looks_like_street(part, language) and not looks_like_venue(part, language)
    )


def _is_site(part: str, language: str | None) -> bool:
    return _is_street(part, language) or looks_like_venue(part, language) or looks_like_club(part, language)
