"""Events from CSV files and workbooks."""

from itertools import chain

from dogdays.documents import Document
from dogdays.documents.sheets import Sheet, sheets_of
from dogdays.reading.dates import require_told_order
from dogdays.reading.model import Context, Reading
from dogdays.reading.records import read_table


def read_sheets(document: Document, context: Context) -> Reading:
    sheets = [sheet for sheet in sheets_of(document) if any(sheet.rows)]
    readings = [_read_sheet(sheet, context) for sheet in sheets]
    if len(readings) == 1:
        return readings[0]
    for number, reading in enumerate(readings, 1):
        # A sheet's name could be a person's, and problems are stored.
        reading.problems = [f"Sheet {number}: {problem}" for problem in reading.problems]
    return _joined(readings)


def _read_sheet(sheet: Sheet, context: Context) -> Reading:
    reading = read_table(sheet.rows, context, title=sheet.name)
    if reading.listings:
        cells = chain.from_iterable(sheet.rows)
        require_told_order(cells, reading.language, context.country)
    reading.problems = [*sheet.problems, *reading.problems]
    return reading


def _joined(readings: list[Reading]) -> Reading:
    """Sheets without events, such as notes or lists of judges, add only their persons."""
    calendars = [reading for reading in readings if reading.listings]
    if not calendars:
        return Reading(problems=[problem for reading in readings for problem in reading.problems])
    return Reading(
        listings=[listing for reading in calendars for listing in reading.listings],
        problems=[problem for reading in calendars for problem in reading.problems],
        doubt=next((reading.doubt for reading in calendars if reading.doubt), None),
        confidence=min(reading.confidence for reading in calendars),
        layout="+".join(sorted({reading.layout for reading in calendars})),
        language=calendars[0].language,
        publisher=calendars[0].publisher,
        origins=[origin for reading in calendars for origin in reading.origins],
        persons=[person for reading in readings for person in reading.persons],
    )
