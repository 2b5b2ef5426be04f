"""A first recipe from what the general reader saw, to be corrected by hand."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from dogdays.documents import Document, Format, web_address
from dogdays.events import Listing, Status, day_of
from dogdays.lexicon import fold
from dogdays.reading.dates import grammar
from dogdays.reading.fields import kinds_of, status_of
from dogdays.reading.model import Context, Reading
from dogdays.reading.page import read_page
from dogdays.reading.pipeline import raw_reading
from dogdays.reading.recipes import read_with_recipe
from dogdays.reading.recipes.selecting import data_of, json_text, records_of, row_of, text_of

_SAMPLE = 40
_MOST_PARTS = 80
_NAME = re.compile(r"[A-Za-z_][A-Za-z_-]*")
_ORDER = ("date", "end", "title", "kind", "venue", "town", "organiser", "opens", "closes", "status", "link")
_BLANK = """\
# {why}
# Write where each event stands, and where its parts stand inside it.
events = "table tr"

[fields]
date = "td:nth-child(1)"
title = "td:nth-child(2)"
"""
_DEFAULTS = """
[defaults]
# kind = "agility"
# club = ""
# town = ""
"""

Parts = dict[str, str]  # of one record: selector to text


def draft(document: Document, context: Context, address: str | None = None) -> str:
    """Holds selectors only, nothing of the page's text. `address` is a template for its months."""
    context = replace(context, recipe=None, explain=True)
    # schema.org data tells nothing about where things stand in the visible page.
    is_page = document.format is Format.HTML
    reading = read_page(document, context, Reading()) if is_page else raw_reading(document, context)
    named = Counter(origins.get("record") for origins in reading.origins)
    events = next((selector for selector, _ in named.most_common() if selector), None)
    records = _records(document, events) if events else []
    fields = _Matcher(reading, context, document.base or "https://file.example/").fields(records)
    if not events or "date" not in fields:
        why = "The general reader saw no events here."
        if reading.listings:
            why = f"No draft can follow the layout of the {len(reading.listings)} events that were found."
        return _BLANK.format(why=why) + _DEFAULTS
    lines = [f"events = {_quoted(events)}"]
    if heading := _heading(document, reading, context):
        lines.append(f"heading = {_quoted(heading)}")
    lines += ["", "[fields]", *(f"{name} = {_quoted(fields[name])}" for name in _ORDER if name in fields)]
    found = len(read_with_recipe(document, replace(context, recipe="\n".join(lines))).listings)
    head = [f"# This draft finds {found} events; the general reader finds {len(reading.listings)}."]
    if address:
        head.append(f"address = {_quoted(address)}")
    return "\n".join([*head, *lines, _DEFAULTS])


def _quoted(text: str) -> str:
    return json.dumps(text.strip(), ensure_ascii=False)


def _records(document: Document, events: str) -> list[Parts]:
    if events.startswith("$"):
        found = [record for data in data_of(document, "") for record in records_of(data, events)]
        return [{path: json_text(r, "date", (path,)) for path in _paths(r, "")} for r in found[:_SAMPLE]]
    if document.format is not Format.HTML:
        return []
    return [dict(_parts(node, document.base)) for node in document.tree.css(events)[:_SAMPLE]]


def _paths(value: object, path: str) -> Iterator[str]:
    if not isinstance(value, dict):
        yield path.lstrip(".") or "$"
    elif path.count(".") < 3:
        for key, inner in list(value.items())[:_MOST_PARTS]:
            if "'" not in key:
                yield from _paths(inner, f"{path}.{key}" if key.isidentifier() else f"{path}['{key}']")


def _parts(record: LexborNode, base: str) -> Iterator[tuple[str, str]]:
    """The selectors that reach something inside a record, the plainest first."""
    selectors = []
    for node in record.css("*")[1:_MOST_PARTS]:
        names = [name for name in (node.attrs.get("class") or "").split() if _NAME.fullmatch(name)]
        selectors += [f".{name}" for name in names[:3]]
        if node.parent and node.parent.mem_id == record.mem_id:
            place = [child.mem_id for child in record.iter() if child.is_element_node].index(node.mem_id) + 1
            selectors.append(f"{node.tag}:nth-child({place})")
        if node.tag not in ("td", "th", "div", "span") and _NAME.fullmatch(node.tag or ""):
            selectors += [node.tag or "", *(["time@datetime"] if node.tag == "time" else [])]
    for selector in sorted(dict.fromkeys(selectors), key=lambda text: ":" in text):
        yield selector, row_of(record, {"text": (selector,)}, base)["text"]
    yield ".", text_of(record)
    for selector in ("a", *selectors):
        if link := row_of(record, {"link": (selector,)}, base)["link"]:
            yield f"{selector}@href" if selector == "a" else f"{selector} ", link  # kept apart from its text


def _heading(document: Document, reading: Reading, context: Context) -> str | None:
    """The rank of headings that name months or years."""
    if document.format is not Format.HTML:
        return None
    dates = grammar(reading.language, context.country)
    ranks: Counter[str] = Counter()
    for node in document.tree.css("h1, h2, h3, h4, caption"):
        if period := dates.period(text_of(node)):
            ranks[node.tag or ""] += 10 if period.month else 1
    return max(ranks, key=ranks.__getitem__, default=None)


class _Matcher:
    """Finds for each field the selector that most often holds its value, and least besides."""

    def __init__(self, reading: Reading, context: Context, base: str) -> None:
        self._listings = reading.listings[: 4 * _SAMPLE]
        self._language, self._base = reading.language, base
        self._grammar = grammar(reading.language, context.country)

    def fields(self, records: list[Parts]) -> dict[str, str]:
        votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for parts in records:
            if listing := self._listing_in(parts):
                for selector, text in parts.items():
                    for name, fit in self._fits(listing, text):
                        votes[name][selector] += fit
        fields: dict[str, str] = {}
        for name in filter(votes.__contains__, _ORDER):
            best = max(votes[name], key=votes[name].__getitem__)
            # A part that holds two fields is named once: the record logic takes it apart.
            if best not in fields.values() and (best != "." or name == "date"):
                fields[name] = best
        return fields

    def _listing_in(self, parts: Parts) -> Listing | None:
        words = set(re.findall(r"\w+", fold(" ".join(parts.values()))))

        def shared(listing: Listing) -> float:
            said = f"{listing.title} {listing.place.town or ''} {listing.organiser or ''}"
            own = re.findall(r"\w+", fold(said))
            day = listing.first_day
            has_day = bool({str(day.day), f"{day.day:02}"} & words) or any(
                w.startswith(f"{day.day:02}t") for w in words
            )
            return sum(word in words for word in own) / (len(own) or 1) + has_day

        best = max(self._listings, key=shared, default=None)
        return best if best and shared(best) >= 1 else None

    def _fits(self, listing: Listing, text: str) -> Iterator[tuple[str, float]]:
        if not text:
            return
        if listing.url and web_address(text, self._base) == web_address(listing.url, self._base):
            yield "link", 1
            return
        folded, place = fold(text), listing.place
        texts = {
            "title": listing.title,
            "venue": place.venue,
            "town": place.town,
            "organiser": listing.organiser,
        }
        for name, value in texts.items():
            if value and fold(value) in folded:
                yield name, 1 + len(value) / len(text)
        last = listing.last_day if listing.last_day != listing.first_day else None
        days = {"date": listing.start, "end": last, "opens": listing.opens, "closes": listing.closes}
        for name, moment in days.items():
            if moment and (share := self._share_of_day(text, day_of(moment), bare=name == "date")):
                yield name, 1 + share
        if (
            len(text) < 30
            and listing.status is not Status.SCHEDULED
            and status_of(text, self._language) is listing.status
        ):
            yield "status", 1 + 1 / len(text)
        if len(text) < 30 and listing.kinds and kinds_of(text, self._language)[:1] == listing.kinds[:1]:
            yield "kind", 1 + 1 / len(text)

    def _share_of_day(self, text: str, day: date, bare: bool) -> float:
        for mention in self._grammar.find(text) or (self._grammar.days(text) if bare else []):
            if mention.first.day == day.day and mention.first.month in (None, day.month):
                return (mention.stop - mention.begin) / len(text) + (mention.first.month is not None)
        return 0
