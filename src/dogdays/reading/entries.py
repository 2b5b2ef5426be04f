"""What the wording of an iCal or schema.org entry says, read before its description is thrown away."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import unescape
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from dogdays.events import Kind, Moment, Place, Status
from dogdays.lexicon import detect_language, language_of_country
from dogdays.reading.fields import (
    Role,
    entry_dates,
    is_placeholder,
    kinds_of,
    split_label,
    status_of,
    status_of_description,
    without_status,
)

_LONGEST_TITLE = 400
_LONGEST_DESCRIPTION = 6000
_OPENING_WORDS = 300  # further down, a description speaks of other things than its own event
_MOST_LINES = 30
_LONGEST_NAME = 80
_EDITION = re.compile(r"\d{1,3}(?:\.|st|nd|rd|th|e|ème) ")
_DIGIT = re.compile(r"\d")
_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h\d)\b[^<>]{0,200}>|\\n", re.I)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*+)?>")


class Wording(Struct, gc=False):
    title: str
    kinds: tuple[Kind, ...]
    status: Status
    opens: Moment | None
    closes: Moment | None
    organiser: str | None = None
    where: str = ""
    persons: tuple[str, ...] = ()
    origins: dict[str, str] | None = None


def plain(text: str) -> str:
    """Publishing systems leave tags and entities, some escaped twice, in fields meant for text."""
    if "&" in text:
        text = unescape(unescape(text))
    if "<" in text or "\\" in text:
        text = _TAG.sub("", _BREAK.sub("\n", text)).replace("\\'", "'")
    return text.strip()


def language_of(texts: Iterable[str], declared: str | None, country: str | None) -> str | None:
    local = language_of_country(country)
    if declared and declared[:2] == local:
        return local
    return detect_language(" ".join(text[:120] for text in islice(texts, 16)), declared) or local


def at_coordinates(place: Place, latitude: str, longitude: str) -> Place:
    try:
        north, east = float(latitude.replace(",", ".")), float(longitude.replace(",", "."))
    except ValueError:
        return place
    # 0, 0 is what forms store when nothing was entered.
    sound = abs(north) <= 90 and abs(east) <= 180 and (north or east)
    return replace(place, latitude=north, longitude=east) if sound else place


@lru_cache(maxsize=2048)
def _told_by_title(title: str, categories: str, language: str | None) -> tuple[Status, tuple[Kind, ...]]:
    """A club's titles come back through the year, but for the number in front."""
    return status_of(title, language), kinds_of(f"{title} | {categories}" if categories else title, language)


def read_wording(
    title: str,
    description: str,
    categories: str,
    start: Moment,
    language: str | None,
    country: str | None,
    *,
    series: bool = False,
    explain: bool = False,
) -> Wording:
    title, description = title[:_LONGEST_TITLE], plain(description[:_LONGEST_DESCRIPTION])
    edition = _EDITION.match(title)
    in_title, named = _told_by_title(title[edition.end() :] if edition else title, categories, language)
    short, status = title, in_title
    if status is not Status.SCHEDULED and "20" in title:
        status = status_of(title[edition.end() :] if edition else title, language, start.year)
    if status is not Status.SCHEDULED:
        short = without_status(title, language)
        if 2 * len(short.split()) < len(title.split()) and not named:
            short = title  # what is left would name nothing
    elif description:
        status = status_of_description(description, language, start.year)
        # "No training on 1 May" in the description of a series does not call off all of it.
        if series and status is not Status.FULL:
            status = Status.SCHEDULED
    kinds = named or (kinds_of(description[:_OPENING_WORDS], language) if description else ())
    dated = title if _DIGIT.search(title, edition.end() if edition else 0) else ""
    if _DIGIT.search(description):
        dated = f"{dated}\n{description}"
    opens, closes = entry_dates(dated, start, language, country) if dated else (None, None)
    wording = Wording(short, kinds, status, opens, closes)
    if ":" in description:
        _read_labelled_lines(description, wording, language)
    if explain:
        wording.origins = {
            "kinds": "words in the title or categories" if named else "words in the description",
            "status": "words in the title" if in_title is status else "words in the description",
            "opens": "words in the title or description",
            "closes": "words in the title or description",
        }
    return wording


def _read_labelled_lines(description: str, wording: Wording, language: str | None) -> None:
    """Feeds have no field for a club, so people type "Ausrichter: ..." into the description."""
    for line in description.split("\n", _MOST_LINES)[:_MOST_LINES]:
        role, value = split_label(line.strip(), language) or (None, "")
        if not value or len(value) > _LONGEST_NAME:
            continue
        if role is Role.ORGANISER and not is_placeholder(value, language):
            wording.organiser = wording.organiser or value
        elif role in (Role.VENUE, Role.TOWN):
            wording.where = wording.where or value
        elif role is Role.PERSON:
            wording.persons += (value,)
