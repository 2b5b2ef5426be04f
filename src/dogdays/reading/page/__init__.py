"""Web pages: tables, cards, lists, runs of lines, month grids and the pages of single events."""

import re

from msgspec.structs import replace

from dogdays.documents import Document, web_address
from dogdays.reading.data import read_values
from dogdays.reading.fields import looks_like_club
from dogdays.reading.model import Context, Reading
from dogdays.reading.page.flattening import outline_of
from dogdays.reading.page.merging import merged
from dogdays.reading.page.state import embedded_values
from dogdays.reading.records import read_outline
from dogdays.reading.records.outline import Outline
from dogdays.reading.text import read_lines

_TITLE_PARTS = re.compile(r" [-–—|·:»]+ ")
_SHORTEST_ENTRY, _LONGEST_ENTRY = 15, 200
_MOST_ENTRIES = 2000
_FEW = 3  # a page that shows fewer events may have more in its scripts


def read_page(document: Document, context: Context, structured: Reading) -> Reading:
    """`structured` is what the page's schema.org data gave."""
    outline = outline_of(document.tree)
    reading = read_outline(outline, context)
    if typed := _typed_list(document, outline, context):
        reading = typed if len(typed.listings) >= len(reading.listings) and not typed.doubt else reading
    if not structured.listings and (len(reading.listings) < _FEW or reading.doubt):
        values = embedded_values(document.tree)
        hidden = read_values(values, context, outline.sample(), reading.language) if values else reading
        if not hidden.doubt and len(hidden.listings) > (0 if reading.doubt else len(reading.listings)):
            reading = hidden
    if (
        not structured.listings
        and (reading.doubt or not reading.listings)
        and (unseen := _out_of_sight(document))
    ):
        fallback = read_lines(f"{outline.title}\n\n{unseen}", context)
        reading = fallback if fallback.listings and not fallback.doubt else reading
    if document.base != document.url:
        reading.listings = [replace(one, url=web_address(one.url, document.base)) for one in reading.listings]
    reading.publisher = _publisher(document, outline.title, reading.language)
    return merged(structured, reading)


def _out_of_sight(document: Document) -> str:
    """Entry forms list their events in a menu, and pages drawn by scripts for those who have none."""
    nodes = document.tree.css("option, noscript li, noscript p, noscript tr")[:_MOST_ENTRIES]
    texts = (" ".join(node.text(separator=" ").split()) for node in nodes)
    return "\n".join(text for text in texts if _SHORTEST_ENTRY < len(text) < _LONGEST_ENTRY)


def _typed_list(document: Document, outline: Outline, context: Context) -> Reading | None:
    """In preformatted text, spaces may make columns."""
    if sum(line.box.tag == "pre" and bool(line.dates) for line in outline.lines) < 2:
        return None
    blocks = [outline.title, *(block.text() for block in document.tree.css("pre")[:50])]
    return read_lines("\n\n".join(blocks), context)


def _publisher(document: Document, title: str, language: str | None) -> str | None:
    head = document.tree.head
    named = head.css_first('meta[property="og:site_name"]') if head else None
    if named and (name := named.attributes.get("content")):
        return name
    return next(
        (part for part in reversed(_TITLE_PARTS.split(title[:300])) if looks_like_club(part, language)), None
    )
