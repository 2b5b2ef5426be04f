"""Events from CSV files and workbooks."""

import re
from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from dogdays.documents import Document
from dogdays.documents.sheets import Sheet, sheets_of
from dogdays.events import Basis, Kind, Status
from dogdays.lexicon import language_of_country
from dogdays.problems import Problem, Reason
from dogdays.reading.dates import grammar, require_told_order
from dogdays.reading.fields import Role, role_of_label
from dogdays.reading.model import Context, Reading, SheetRow
from dogdays.reading.records import read_table

_DATE_ROLES = (Role.DATE, Role.END, Role.OPENS, Role.CLOSES)
_SERIAL = re.compile(r"[45]\d{4}(?:[.,]\d{1,15})?")  # the years 2009 to 2064
_COMPACT = re.compile(r"(20\d\d)([01]\d)([0-3]\d)")
_ROWS_WITH_HEADS = 200
_KINDS = frozenset(Kind)
_DAY_ZERO = datetime(1899, 12, 30)


def read_sheets(document: Document, context: Context) -> Reading:
    sheets = {number: sheet for number, sheet in enumerate(sheets_of(document), 1) if any(sheet.rows)}
    readings = {number: _read_sheet(sheet, context) for number, sheet in sheets.items()}
    if len(readings) == 1:
        return readings.popitem()[1]
    for number, reading in readings.items():
        reading.problems = [replace(problem, sheet=number) for problem in reading.problems]
        reading.rows = [SheetRow(place.row, number) for place in reading.rows]
    return _joined(readings)


def has_only_heads(document: Document, context: Context) -> bool:
    """Whether each sheet ends with its column heads."""
    sheets = [sheet.rows for sheet in sheets_of(document) if any(sheet.rows)]
    found = [(_heads(rows, context).row, rows) for rows in sheets]
    return bool(found) and all(row and not any(rows[row:]) for row, rows in found)


def _read_sheet(sheet: Sheet, context: Context) -> Reading:
    heads = _heads(sheet.rows, context)
    _restore_dates(sheet.rows, heads.roles)
    reading = read_table(sheet.rows, context, sheet.name)
    if reading.listings:
        cells = chain.from_iterable(sheet.rows)
        require_told_order(cells, reading.language, context.country)
    _apply_kind_names(reading, sheet, heads.column(Role.KIND))
    problems = [*sheet.problems, *reading.problems]
    if context.handed and heads.row:
        named = _undated(reading, sheet, heads, context)
        problems = [one for one in problems if not (named and one.reason is Reason.NO_DATES)] + named
    titles = heads.column(Role.TITLE)
    problems = [_titled(problem, sheet, titles) for problem in problems] + _apply_row_marks(
        reading, sheet, titles
    )
    reading.problems = sorted(problems, key=lambda problem: problem.row)
    return reading


class _Heads(NamedTuple):
    row: int  # 0 if none names a date and one thing more
    roles: dict[int, Role]  # by column

    def column(self, role: Role) -> int | None:
        return next((column for column, own in self.roles.items() if own is role), None)


def _heads(rows: list[list[str]], context: Context) -> _Heads:
    """A title such as "Dates" may stand above the row of heads, which outranks it."""
    language = language_of_country(context.country)
    roles: dict[int, Role] = {}
    for number, row in enumerate(rows[:_ROWS_WITH_HEADS], 1):
        labels = {
            column: role
            for column, cell in enumerate(row)
            if cell[:1].isalpha() and (role := role_of_label(cell) or role_of_label(cell, language))
        }
        if len(labels) > 1 and Role.DATE in labels.values():
            return _Heads(number, labels | {at: role for at, role in roles.items() if at not in labels})
        roles = labels | roles
    return _Heads(0, roles)


def _undated(reading: Reading, sheet: Sheet, heads: _Heads, context: Context) -> list[Problem]:
    """What became of the rows with a title but no date, where the table's reader has said nothing."""
    if reading.listings and not reading.rows:
        return []
    titles, dates = heads.column(Role.TITLE), heads.column(Role.DATE)
    taken, told = {place.row for place in reading.rows}, {problem.row for problem in reading.problems}
    is_period = grammar(reading.language, context.country).period
    problems = []
    for number, row in enumerate(sheet.rows[heads.row :], heads.row + 1):
        if number in told or not (title := _cell(row, titles)):
            continue
        if _cell(row, dates):
            problems += [] if taken else [Problem(Reason.NO_DATE, number)]
        elif number in taken:
            problems.append(Problem(Reason.DATE_FROM_ABOVE, number))
        elif not is_period(title):
            problems.append(Problem(Reason.HEADING if taken else Reason.NO_DATE, number))
    return problems


def _restore_dates(rows: list[list[str]], heads: dict[int, Role]) -> None:
    """A cell that has lost its format shows a date as 46459; under a date's head it can be nothing else."""
    columns = [column for column, role in heads.items() if role in _DATE_ROLES]
    for row in rows:
        for column in columns:
            cell = _cell(row, column)
            if _SERIAL.fullmatch(cell):
                minutes = round(float(cell.replace(",", ".")) * 24 * 60)
                row[column] = f"{_DAY_ZERO + timedelta(minutes=minutes):%Y-%m-%d %H:%M}"
            elif compact := _COMPACT.fullmatch(cell):
                row[column] = "-".join(compact.groups())


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _titled(problem: Problem, sheet: Sheet, titles: int | None) -> Problem:
    if problem.title or problem.reason is Reason.PRIVATE or not 0 < problem.row <= len(sheet.rows):
        return problem
    return replace(problem, title=_cell(sheet.rows[problem.row - 1], titles))


def _apply_kind_names(reading: Reading, sheet: Sheet, column: int | None) -> None:
    """A kind's own name, such as "fair", says too little in a title but is plain in this column."""
    for at, (number, _) in enumerate(reading.rows):
        names = re.split(r"\s*[,;]\s*", _cell(sheet.rows[number - 1], column).lower())
        if _KINDS.issuperset(names):
            kinds = tuple(map(Kind, dict.fromkeys(names)))
            reading.listings[at] = replace(reading.listings[at], kinds=kinds, kinds_basis=Basis.STATED)


def _apply_row_marks(reading: Reading, sheet: Sheet, titles: int | None) -> list[Problem]:
    """A row whose title or most of whose cells are struck through is cancelled. A filter hides rows too."""
    remarks = []
    for at, (number, _) in enumerate(reading.rows):
        if number in sheet.marks.hidden:
            remarks.append(Problem(Reason.HIDDEN, number))
        if number not in sheet.marks.struck:
            continue
        filled = {column for column, cell in enumerate(sheet.rows[number - 1]) if cell}
        struck = filled & sheet.marks.struck[number]
        if titles not in struck and 2 * len(struck) <= len(filled):
            remarks += [Problem(Reason.PARTLY_STRUCK, number)] if struck else []
        elif reading.listings[at].status is not Status.POSTPONED:
            reading.listings[at] = replace(reading.listings[at], status=Status.CANCELLED)
            remarks.append(Problem(Reason.STRUCK, number))
    return list(dict.fromkeys(remarks))


def _joined(numbered: dict[int, Reading]) -> Reading:
    """Sheets without events, such as lists of judges, add only their persons. Notes often hold a date too."""
    readings = numbered.values()
    calendars = [reading for reading in readings if reading.listings]
    notes = []
    if sure := [reading for reading in calendars if not reading.doubt]:
        calendars = sure
        notes = [
            Problem(Reason.NO_CALENDAR, sheet=number)
            for number, reading in numbered.items()
            if reading.listings and reading.doubt
        ]
    if not calendars:
        return Reading(problems=[problem for reading in readings for problem in reading.problems])
    kept = [reading for reading in readings if not reading.listings or not (sure and reading.doubt)]
    return Reading(
        listings=[listing for reading in calendars for listing in reading.listings],
        rows=[row for reading in calendars for row in reading.rows] if all(r.rows for r in calendars) else [],
        problems=[problem for reading in kept for problem in reading.problems] + notes,
        doubt=next((reading.doubt for reading in calendars if reading.doubt), None),
        confidence=min(reading.confidence for reading in calendars),
        layout="+".join(sorted({reading.layout for reading in calendars})),
        language=calendars[0].language,
        publisher=calendars[0].publisher,
        origins=[origin for reading in calendars for origin in reading.origins],
        stretches=[one for reading in calendars for one in reading.stretches],
        persons=[person for reading in readings for person in reading.persons],
    )
