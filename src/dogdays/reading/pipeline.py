"""The one way from a document to listings that may be stored."""

from importlib import import_module

from dogdays.documents import Document, Format, UnreadableError
from dogdays.reading.finish import finish
from dogdays.reading.model import Context, Reading
from dogdays.reading.platforms import read_platform
from dogdays.reading.schema import read_schema
from dogdays.reading.schema.gaps import needs_the_page

# Loaded on first use, so that a feed does not pay for the PDF libraries.
_READERS = {
    Format.ICAL: ("ical", "read_ical"),
    Format.JSON: ("data", "read_json"),
    Format.CSV: ("sheets", "read_sheets"),
    Format.WORKBOOK: ("sheets", "read_sheets"),
    Format.WORD: ("word", "read_word"),
    Format.PDF: ("scans", "read_pdf"),
    Format.PICTURE: ("scans", "read_picture"),
    Format.TEXT: ("text", "read_text"),
    Format.HTML: ("page", "read_page"),
}


def read(document: Document, context: Context) -> Reading:
    """The document's events, located and free of persons. Raises UnreadableError."""
    if context.recipe:
        context = import_module("dogdays.reading.recipes").with_defaults_of_recipe(context)
    return finish(raw_reading(document, context), context, document.url)


def raw_reading(document: Document, context: Context) -> Reading:
    if context.recipe:
        return _call("recipes", "read_with_recipe", document, context)
    if platform := read_platform(document, context):
        return platform
    if document.format not in _READERS:
        raise UnreadableError("This is an XML file, not a calendar: use the calendar's page or iCal feed.")
    module, function = _READERS[document.format]
    if document.format is Format.HTML:
        data = read_schema(document, context)
        return _call(module, function, document, context, data) if needs_the_page(data, document) else data
    if document.format is Format.JSON and (structured := read_schema(document, context)).listings:
        return structured
    return _call(module, function, document, context)


def _call(module: str, function: str, *arguments: object) -> Reading:
    reading: Reading = getattr(import_module(f"dogdays.reading.{module}"), function)(*arguments)
    return reading
