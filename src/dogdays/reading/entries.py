"""What the wording of an iCal or schema.org entry says, read before its description is thrown away."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from html import unescape
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from dogdays.documents.charsets import mended
from dogdays.events import NO_PROGRAMME, Basis, Kind, Listing, Moment, Place, Programme, Status, day_of
from dogdays.lexicon import detect_language, fold_aligned, language_of_country
from dogdays.reading.dates import DateRole, When, grammar, resolve
from dogdays.reading.fields import (
    Role,
    entry_period,
    is_placeholder,
    kinds_of,
    named_kinds,
    programme_of,
    split_label,
    status_of,
    status_of_description,
    without_status,
)
from dogdays.reading.finish import tidy
from dogdays.sameness import Leeway, ListingIndex

_LONGEST_TITLE = 400
_LONGEST_DESCRIPTION = 6000
_OPENING_WORDS = 300  # further down, a description speaks of other things than its own event
_MOST_LINES = 30
_LONGEST_NAME = 80
_EDITION = re.compile(r"\d{1,3}(?:\.|st|nd|rd|th|e|ème) ")
_DIGIT = re.compile(r"\d")
_DAY = re.compile(r"(?<!\w)\d\d?(?!\d)")
_BREAK = re.compile(r"<(?:br|/p|/div|/li|/tr|/h\d)\b[^<>]{0,200}>|\\n", re.I)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*+)?>")

_Kinds = tuple[tuple[Kind, ...], Basis]


class Move(Struct, gc=False):
    """As in "Trial: cancelled, new date 6 March"."""

    when: When
    title: str  # without that notice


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
    move: Move | None = None
    kinds_basis: Basis = Basis.STATED
    early_deadlines: tuple[Moment, ...] = ()
    programme: Programme = NO_PROGRAMME  # without the title's, which `finish` adds


def plain(text: str) -> str:
    """Publishing systems leave tags and entities, some escaped twice, in fields meant for text."""
    if "&" in text:
        text = unescape(unescape(text))
    if "<" in text or "\\" in text:
        text = _TAG.sub("", _BREAK.sub("\n", text)).replace("\\'", "'")
    return mended(text).strip()


def language_of(texts: Iterable[str], declared: str | None, country: str | None) -> str | None:
    local = language_of_country(country)
    if declared and declared[:2] == local:
        return local
    return detect_language(" ".join(text[:120] for text in islice(texts, 16)), declared, local) or local


def at_coordinates(place: Place, latitude: str, longitude: str) -> Place:
    try:
        north, east = float(latitude.replace(",", ".")), float(longitude.replace(",", "."))
    except ValueError:
        return place
    # 0, 0 is what forms store when nothing was entered.
    sound = abs(north) <= 90 and abs(east) <= 180 and (north or east)
    return replace(place, latitude=north, longitude=east) if sound else place


@lru_cache(maxsize=2048)
def _told_by_title(title: str, categories: str, language: str | None) -> tuple[Status, _Kinds]:
    """Cached, since titles repeat except for a leading number, as in "3. Training" and "4. Training"."""
    return status_of(title, language), _kinds_in(f"{title} | {categories}" if categories else title, language)


def _kinds_in(text: str, language: str | None) -> _Kinds:
    kinds = kinds_of(text, language)
    return kinds, Basis.GUESS if kinds and named_kinds(text, language).isdisjoint(kinds) else Basis.STATED


def _with_description(in_title: _Kinds, description: str, language: str | None) -> _Kinds:
    """It speaks where the title names nothing, and it may confirm what the title only hints at."""
    kinds, basis = in_title
    if not description or (kinds and basis is Basis.STATED):
        return in_title
    opening = description[:_OPENING_WORDS]
    if not kinds:
        return _kinds_in(opening, language)
    return kinds, Basis.STATED if kinds[0] in named_kinds(opening, language) else basis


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
    title = title if title.isprintable() else tidy(title)
    edition = _EDITION.match(title)
    in_title, told = _told_by_title(title[edition.end() :] if edition else title, categories, language)
    short, status, named = title, in_title, told[0]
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
    kinds, kinds_basis = _with_description(told, description, language)
    dated = title if _DIGIT.search(title, edition.end() if edition else 0) else ""
    if description:
        dated = f"{dated}\n{description}"
    opens, deadlines = entry_period(dated, start, language, country) if dated else (None, ())
    wording = Wording(
        short, kinds, status, opens, deadlines[-1] if deadlines else None, kinds_basis=kinds_basis
    )
    wording.early_deadlines = deadlines[:-1]
    if description or categories:
        wording.programme = programme_of([description, *categories.split(", ")], language)
    if not series and (status is not Status.SCHEDULED or _DAY.search(title, edition.end() if edition else 0)):
        wording.move = _move(title, description, wording, start, language, country)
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


def _move(
    title: str, description: str, wording: Wording, start: Moment, language: str | None, country: str | None
) -> Move | None:
    """A spare date, or a new one in the description, counts only for an event that is off."""
    is_off = wording.status in (Status.CANCELLED, Status.POSTPONED)
    roles = (DateRole.MOVED, DateRole.SPARE) if is_off else (DateRole.MOVED,)
    dates = grammar(language, country)
    for text in (title, description[:_OPENING_WORDS]) if is_off else (title,):
        for mention in dates.find(text) if dates.roles.phrases.occur_in(fold_aligned(text)) else ():
            if mention.role in roles and (when := resolve(mention, day_of(start))):
                if text is not title:
                    return Move(when, wording.title)
                rest = without_status(title[: mention.label_begin] + title[mention.stop :], language)
                return Move(when, rest.replace("()", "").strip(" ,;:!.-–"))
    return None


def with_moves(listings: list[Listing], moves: dict[Listing, Move]) -> list[Listing]:
    """Each event that has been moved is on, at its new date, unless that date has an entry of its own."""
    if not moves:
        return listings
    known = ListingIndex(listing for listing in listings if listing not in moves)
    settled = {}
    for old, move in moves.items():
        new = _moved(old, move)
        settled[old] = replace(old, title=new.title) if known.pairs([new], Leeway.CLOCK) else new
    return [settled.get(listing, listing) for listing in listings]


def _moved(listing: Listing, move: Move) -> Listing:
    listing = replace(listing, title=move.title, status=Status.SCHEDULED)
    start, shift = move.when.start, day_of(move.when.start) - listing.first_day
    if not shift:
        return listing
    if move.when.end or isinstance(start, datetime):
        return replace(listing, start=start, end=move.when.end, opens=None, closes=None)
    end = listing.end and listing.end + shift
    return replace(listing, start=listing.start + shift, end=end, opens=None, closes=None)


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
