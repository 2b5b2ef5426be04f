"""An address line taken apart: venue, postcode, town, region and country."""

import re
from functools import cache

from dogdays.events import Place
from dogdays.lexicon import language_of_country, listed, understood
from dogdays.places import country_code, is_town
from dogdays.places.areas import area_named
from dogdays.places.names import key_of
from dogdays.reading.fields.names import is_placeholder, looks_like_club, looks_like_street, looks_like_venue

_LONGEST_LINE = 300
_PARTS = re.compile(r"\s*(?:[,;|\n•·]|\s[-–—]\s(?![^()]{1,40}\)))\s*")
_NO_NAME = re.compile(r"https?://|www\.|-?\d+\.\d+$")  # a link or a coordinate
_CODE_THEN_TOWN = re.compile(
    r"""(?:^|(?<=\s))(?:(?P<country>[A-Z]{1,3})\s?-\s?)?
        (?P<code>\d{4}\s?[A-Z]{2}(?=\s[A-Z'][a-z]|\s[A-Z]{3})|\d{2}-\d{3}|\d{4}-\d{3}|\d{3}\s\d{2}|\d{4,6})
        \s+(?P<town>(?:'[st][\s-])?[^\W\d_]\D*?)(?:\s(?i:cedex))?(?:\s\d{1,2})?$""",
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
_TOWN_THEN_REGION = re.compile(rf"(\D*\S)\s+(?:\(({_REGION_CODE.pattern})\)|({_REGION_CODE.pattern}))")
_TOWN_FIRST = frozenset({"US", "CA", "AU", "GB", "NZ", "ZA"})  # there, a leading number is a house's
_VEHICLE_CODES = {"D": "DE", "A": "AT", "F": "FR", "B": "BE", "I": "IT", "L": "LU", "E": "ES", "FL": "LI"}


@cache
def _venue_in_town(language: str | None) -> re.Pattern[str]:
    words = "|".join(map(re.escape, listed(understood(language), "names", "in")))
    return re.compile(rf"(?:(.+)\s)?(?:{words})\s+([^\Wa-z\d]\D*)")


def place_of(text: str, country: str | None = None, language: str | None = None) -> Place:
    """A lone name is taken for a town, unless it has a word such as "hall" or "club" in it."""
    return _Address(text[:_LONGEST_LINE], country, language or language_of_country(country)).place()


class _Address:
    """Takes from the parts of a line what it can tell, from the country inwards."""

    def __init__(self, line: str, country: str | None, language: str | None) -> None:
        self.country, self.language = country, language
        parts = _PARTS.split(line.strip())
        self.parts = [
            part for part in parts if not _NO_NAME.match(part) and not is_placeholder(part, language)
        ]
        self.town: str | None = None
        self.postcode: str | None = None
        self.region: str | None = None
        self.stated_country: str | None = None

    def place(self) -> Place:
        self._take_country()
        self._take_postcode()
        if self.town is None:
            self._take_regions()
            self._take_town()
        venue = min(self.parts, key=self._is_street) if self.parts[1:] else next(iter(self.parts), None)
        return Place(venue, self.town, self.postcode, self.region, self.stated_country)

    def _is_region(self, name: str) -> bool:
        return bool(_REGION_CODE.fullmatch(name) or area_named(key_of(name), self.country))

    def _is_street(self, part: str) -> bool:
        if _HOUSE_NUMBER.search(part):
            return True
        return looks_like_street(part, self.language) and not looks_like_venue(part, self.language)

    def _is_site(self, part: str) -> bool:
        language = self.language
        return looks_like_venue(part, language) or looks_like_club(part, language) or self._is_street(part)

    def _take_country(self) -> None:
        # Two letters may be a state's code, and Georgia is a state's name.
        name = self.parts[-1] if len(self.parts) > 1 else ""
        code = country_code(name) if len(name) > 2 or name == "UK" else None
        if code and (code == self.country or not area_named(key_of(name), self.country)):
            self.country = self.stated_country = code
            self.parts.pop()

    def _take_postcode(self) -> None:
        for index, part in reversed(list(enumerate(self.parts))):
            if part.isalpha():
                continue
            if self.country not in _TOWN_FIRST and (match := _CODE_THEN_TOWN.search(part)):
                if len(prefix := _VEHICLE_CODES.get(match["country"], match["country"] or "")) == 2:
                    self.country = self.stated_country = self.stated_country or prefix
                self.postcode = match["code"]
                self._name_town(match["town"])
                self.parts[index : index + 1] = filter(None, [part[: match.start()].strip()])
                return
            if match := _TOWN_THEN_CODE.fullmatch(part):
                self.postcode, self.region = match["code"], match["region"]
                self.parts[index:] = filter(None, [match["town"]])
                return

    def _take_regions(self) -> None:
        """Berlin is a region too, so a name counts as one only after a town."""
        parts = self.parts
        if len(parts) > 1 and parts[0].isdigit() and self._is_region(parts[0]):
            self.region = parts.pop(0)
        while len(parts) > 1 and self._is_region(parts[-1]):
            if is_town(parts[-1], self.country) and not self._is_town(parts[-2]):
                break
            self.region = parts.pop()

    def _is_town(self, part: str) -> bool:
        """Even with a venue word in it, as Overland Park has."""
        with_region = _TOWN_THEN_REGION.fullmatch(part) or _BRACKETED.fullmatch(part)
        return is_town(with_region[1] if with_region else part, self.country)

    def _take_town(self) -> None:
        names = [part for part in self.parts if not self._is_site(part) or self._is_town(part)]
        if names:
            proper = [name for name in names if not name[:1].islower()] or names
            town = next(filter(self._is_town, reversed(proper)), proper[-1]) if proper[1:] else proper[0]
            inside = _venue_in_town(self.language).fullmatch(town)
            self._name_town(inside[2] if inside and not inside[1] else town)
            self.parts = [part for part in self.parts if part not in names[names.index(town) :]]
            return
        for index, part in enumerate(self.parts):
            match = _venue_in_town(self.language).fullmatch(part) or _BRACKETED.fullmatch(part)
            if match and match[1] and not self._is_site(match[2]) and not _REGION_CODE.fullmatch(match[2]):
                self._name_town(match[2])
                self.parts[index] = match[1]
                return

    def _name_town(self, name: str) -> None:
        """Takes the department or province out of "Ambert (63)" and "Milano MI"."""
        match = _TOWN_THEN_REGION.fullmatch(name)
        if match and (match[2] or (is_town(match[1], self.country) and not is_town(name, self.country))):
            name, self.region = match[1], match[2] or match[3]
        self.town = name.strip(" .")
