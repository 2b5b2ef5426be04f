"""Whether a page's schema.org data may leave something out, so that its visible text has to be read too."""

import re
from datetime import UTC, datetime
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation

from dogdays.documents import Document
from dogdays.events import Listing
from dogdays.lexicon import listed, understood
from dogdays.reading.model import Reading

FEW = 4  # this many are an event's own page, or a box of teasers beside the real list
_NOTICES = ("cancelled", "postponed", "full", "full_alone")


def needs_the_page(structured: Reading, document: Document) -> bool:
    """Whether the visible text may know more. A long list with places is mostly complete as it is."""
    listings = structured.listings
    if len(listings) <= FEW or structured.problems:
        return True
    if any(not (one.place.town or one.place.postcode or one.place.venue) for one in listings):
        return True
    body = document.tree.body
    words = _telling_words(structured.language, deadlines=not all(one.closes for one in listings))
    text = body.text() if body else ""
    return bool(words.find_matches_as_indexes(text.encode(errors="replace").lower())) or _prints_utc(
        listings, text
    )


def _prints_utc(listings: list[Listing], text: str) -> bool:
    """Whether the page seems to show the very hour that its data calls UTC."""
    start = next((one.start for one in listings if isinstance(one.start, datetime) and one.start.hour), None)
    if start is None or start.tzinfo is not UTC:
        return False
    hours = "|".join(str(hour) for hour in {start.hour, start.hour % 12 or 12})
    minutes = f"[:.h]{start.minute:02}" + ("" if start.minute else r"|\s?(?i:uhr|h|[ap]m)\b")
    return any(
        not text[max(found.start() - 2, 0) : found.start()].rstrip("0").endswith(tuple("T123456789:"))
        for found in re.finditer(f"(?:{hours})(?:{minutes})", text)
    )


@cache
def _telling_words(language: str | None, deadlines: bool) -> BytesAhoCorasick:
    """As bytes, whose case is folded many times faster. That leaves accents alone, so both are listed."""
    languages = understood(language)
    lists = [("status", key) for key in _NOTICES] + [("date_roles", "closes")] * deadlines
    words = [word.strip("*") for section, key in lists for word in listed(languages, section, key)]
    spellings = (
        spelling for word in words if len(word) > 3 for spelling in (word, word.capitalize(), word.upper())
    )
    return BytesAhoCorasick(
        {spelling.encode().lower() for spelling in spellings}, implementation=Implementation.DFA
    )
