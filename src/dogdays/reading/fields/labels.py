"""What a column head, a label or a JSON key announces."""

import re
from enum import StrEnum
from functools import cache, lru_cache

from dogdays.lexicon import entries, fold, listed, spellings, understood


class Role(StrEnum):
    DATE = "date"
    END = "end"
    TIME = "time"
    END_TIME = "end_time"
    YEAR = "year"
    MONTH = "month"
    DAY = "day"
    DURATION = "duration"
    WEEKDAY = "weekday"
    TITLE = "title"
    KIND = "kind"
    VENUE = "venue"
    ADDRESS = "address"
    TOWN = "town"
    POSTCODE = "postcode"
    REGION = "region"
    COUNTRY = "country"
    LATITUDE = "latitude"
    LONGITUDE = "longitude"
    ORGANISER = "organiser"
    OPENS = "opens"
    CLOSES = "closes"
    ENTRY_PERIOD = "entry_period"
    STATUS = "status"
    PERSON = "person"
    LINK = "link"
    ID = "id"
    DESCRIPTION = "description"
    POSTED = "posted"
    IGNORE = "ignore"


_DATE_ROLES = ("opens", "opens_alone", "closes", "closes_alone", "posted")
_LONGEST_LABEL = 60
_MOST_WORDS = 5
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]+")
_BRACKETS = re.compile(r"\([^()]*\)")
_LABELLED = re.compile(r"\W{0,4}([^:：\n]{2,45}?)\s?[:：](?!//)\s*(.*)", re.S)
_MANY_DIGITS = re.compile(r"\d\D*\d")
# Where a label has several known words, the first of these roles wins: "judge's name" is a person.
_PRECEDENCE = (
    *(Role.PERSON, Role.IGNORE, Role.POSTED, Role.CLOSES, Role.OPENS, Role.LINK, Role.ID, Role.LATITUDE),
    *(
        Role.LONGITUDE,
        Role.DURATION,
        Role.STATUS,
        Role.END_TIME,
        Role.END,
        Role.DATE,
        Role.TIME,
        Role.WEEKDAY,
        Role.DAY,
    ),
    *(Role.MONTH, Role.YEAR, Role.TOWN, Role.POSTCODE, Role.COUNTRY, Role.REGION, Role.ADDRESS, Role.VENUE),
    *(Role.DESCRIPTION, Role.KIND, Role.ORGANISER, Role.ENTRY_PERIOD, Role.TITLE),
)
_PAIRS = {
    frozenset({Role.END, Role.TIME}): Role.END_TIME,
    frozenset({Role.ENTRY_PERIOD, Role.END}): Role.CLOSES,
    frozenset({Role.ENTRY_PERIOD, Role.END, Role.DATE}): Role.CLOSES,
    frozenset({Role.ENTRY_PERIOD, Role.DATE}): Role.OPENS,
    frozenset({Role.ORGANISER, Role.ADDRESS}): Role.IGNORE,
    frozenset({Role.ORGANISER, Role.ID}): Role.IGNORE,
    frozenset({Role.VENUE, Role.ID}): Role.IGNORE,
    frozenset({Role.KIND, Role.ID}): Role.IGNORE,
    frozenset({Role.ORGANISER, Role.LINK}): Role.IGNORE,
    frozenset({Role.VENUE, Role.LINK}): Role.IGNORE,
}


def _key(folded: str) -> str:
    return "".join(_WORD.findall(folded))


@cache
def _labels(language: str | None) -> tuple[dict[str, Role], set[str]]:
    languages = understood(language)
    roles: dict[str, Role] = {}
    named = [*entries(languages, "labels"), *entries(languages, "date_roles", *_DATE_ROLES)]
    for phrase, role in named:
        for spelling in spellings(phrase):
            roles.setdefault(_key(spelling), Role(role.removesuffix("_alone")))
    padding = [*listed(languages, "entries", "label_padding"), *listed(languages, "dates", "filler", "and")]
    return roles, {form for word in padding for form in spellings(word)}


@lru_cache(maxsize=4096)
def _role(text: str, language: str | None) -> Role | None:
    roles, padding = _labels(language)
    words = _WORD.findall(fold(_HUMP.sub(" ", text)))
    if role := roles.get("".join(words)):
        return role
    if "(" in text and (bare := _BRACKETS.sub("", text)) != text:
        return _role(bare, language)
    if len(words) > _MOST_WORDS:
        return None
    found: list[Role] = []
    position = 0
    while position < len(words):
        for stop in range(len(words), position, -1):
            if role := roles.get("".join(words[position:stop])):
                found.append(role)
                position = stop
                break
        else:
            if words[position] not in padding and len(words[position]) > 1:
                # With an unknown word it may be any text, but a person's label must not be missed.
                if text.isidentifier() and not text.istitle() and len(words) == 2:  # "headJudge"
                    known = {roles.get(word) for word in words}
                    return next((role for role in (Role.PERSON, Role.ORGANISER) if role in known), None)
                return Role.PERSON if found[:1] == [Role.PERSON] and len(words) <= 3 else None
            position += 1
    if "/" in text and found and Role.PERSON not in found[:1]:
        return Role.TOWN if set(found) == {Role.POSTCODE, Role.TOWN} else found[0]
    return _PAIRS.get(frozenset(found)) or min(found, key=_PRECEDENCE.index, default=None)


def role_of_label(text: str, language: str | None = None) -> Role | None:
    """None unless the whole text is a label: "Meldeschluss", "Datum / Uhrzeit", "startDate", "venue_name"."""
    if len(text) > _LONGEST_LABEL or _MANY_DIGITS.search(text):
        return None
    return _role(text, language)


def split_label(line: str, language: str | None = None) -> tuple[Role, str] | None:
    """The role and the value of a line such as "Ort: Kassel"."""
    match = _LABELLED.match(line) if ":" in line or "：" in line else None
    role = role_of_label(match[1], language) if match else None
    return (role, match[2].strip()) if match and role else None
