"""schema.org events, as JSON-LD in a page or on its own, as microdata and as RDFa."""

from typing import Any

from dogdays.documents import Document, Format
from dogdays.problems import Problem, Reason
from dogdays.reading.model import Context, Reading
from dogdays.reading.schema.events import EventReader
from dogdays.reading.schema.jsonld import Graph, parse_block
from dogdays.reading.schema.microdata import MICRODATA, RDFA, items_of


def read_schema(document: Document, context: Context) -> Reading:
    reading = Reading(layout="schema.org")
    if not document.holds(b"startDate"):
        return reading
    if document.format is Format.JSON:
        blocks, declared = [document.text] if '"@type"' in document.text else [], None
    else:
        tree = document.tree
        blocks = [script.text() for script in tree.css('script[type*="ld+json" i]')]
        declared = tree.root.attributes.get("lang") if tree.root else None
    reader = EventReader(reading, context, document, declared)
    reader.add(Graph(_values(blocks, reading.problems)), "JSON-LD")
    for markup in () if document.format is Format.JSON else (MICRODATA, RDFA):
        if document.holds(markup.property.encode()) and tree.css_first(f'[{markup.property}*="startDate" i]'):
            reader.add(Graph(items_of(tree, markup)), markup.name)
    reading.structured = bool(reading.listings)
    return reading


def _values(blocks: list[str], problems: list[Problem]) -> list[Any]:
    values = []
    for number, block in enumerate(blocks, 1):
        try:
            values.append(parse_block(block))
        except ValueError:
            if "startDate" in block:
                problems.append(Problem(Reason.BAD_JSON, entry=number))
    return values
