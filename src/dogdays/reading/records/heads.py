"""Which row of a table holds its column heads, and what each column is for."""

import re
from collections.abc import Sequence

from msgspec import Struct

from dogdays.reading.fields import Role
from dogdays.reading.records.marking import event_dates, letters_beside
from dogdays.reading.records.outline import EMPTY, STRONG, Cell, Row
from dogdays.reading.records.speech import Speech

_LONGEST_EVENT = 7  # days, as a rule
_SAMPLE = 60  # rows that are enough to tell what a column holds
_MAY_HOLD_THE_DATE = (None, Role.DATE, Role.DAY, Role.TIME, Role.WEEKDAY, Role.MONTH, Role.TITLE)
_LETTERS_BESIDE_A_DATE = 14
_YEAR = re.compile(r"20[1-4]\d")
_CODES = re.compile(r"(?:[A-Z\d]{1,4}+(?:\W++|$))+")


class Head(Struct, frozen=True, gc=False):
    text: str = ""
    role: Role | None = None


def filled(row: Row) -> list[Cell]:
    """The row's cells that hold text, each once."""
    return list(dict.fromkeys([cell for cell in row if cell.lines]))


def cell_at(row: Row, column: int) -> Cell:
    return row[column] if column < len(row) else EMPTY


def heads_of(row: Row, speech: Speech, first: bool) -> list[Head] | None:
    """The row as column heads, if it is that. Further down a table, it has to name the date."""
    cells = filled(row)
    if len(cells) < 2 or any(cell.dates for cell in cells):
        return None
    roles = [role for cell in cells if (role := speech.role[cell.text])]
    if roles and _is_month(cells[0].text, speech) and len(roles) * 2 >= len(cells) - 1:
        return [
            Head("", Role.DAY) if cell is cells[0] else Head(cell.text, speech.role[cell.text])
            for cell in row
        ]
    bold = all(cell.lines[0].ink.marks & STRONG for cell in cells)
    dated = Role.DATE in roles or Role.DAY in roles
    if dated:
        enough = len(roles) >= 2 or first or bold
    else:
        enough = first and (len(roles) >= max(2, len(cells) / 2) or (bold and bool(roles)))
    return (
        [Head(cell.text, speech.role[cell.text] if cell.lines else None) for cell in row] if enough else None
    )


def date_column(rows: Sequence[Row], heads: Sequence[Head], speech: Speech, least: float = 1) -> int | None:
    """The column that most rows have their date in. Heads break the tie, and rule out deadlines."""
    best, most = None, 0.0
    sample = rows[:: len(rows) // _SAMPLE + 1]
    for column, head in enumerate(heads):
        if head.role not in _MAY_HOLD_THE_DATE:
            continue
        named = head.role in (Role.DATE, Role.DAY)
        count = sum(_datedness(cell_at(row, column), named, speech) for row in sample)
        if (named or count > least) and (weight := count * (3 if named else 1)) > most:
            best, most = column, weight
        elif best is not None and count > 1 and weight == most and _are_deadlines(sample, best, column):
            best = column
    return best


def _datedness(cell: Cell, named: bool, speech: Speech) -> float:
    if not cell.lines:
        return 0
    dated = [(line, found) for line in cell.lines if line.dates and (found := event_dates(line))]
    if dated and not named and dated[0][1][0].weak and "." in cell.text and dated[0][1][0].first.day < 24:
        return 0.4  # it may as well be a time
    if dated:
        beside = sum(letters_beside(line, line.dates) for line in cell.lines)
        return 1 + (len(dated) > 1) / 10 if named or beside <= _LETTERS_BESIDE_A_DATE else 0
    text = cell.text
    if len(text) > 30 or not speech.grammar.days(text):
        return 0
    return 0.9 if named or not text.isdigit() else 0.3


def by_content(rows: Sequence[Row], heads: list[Head], dates: int, speech: Speech) -> list[Head]:
    """Roles for the columns whose heads gave none: months, and last days right of the first."""
    heads = heads[:]
    sample = rows[:_SAMPLE]
    for column, head in enumerate(heads):
        if column == dates:
            heads[column] = Head(head.text, Role.DATE if head.role is not Role.TITLE else None)
        elif head.role is Role.TITLE and _hold_codes([cell_at(row, column) for row in sample]):
            heads[column] = Head(head.text, Role.KIND)
        elif head.role in (None, Role.DATE, Role.DAY):
            cells = [cell for row in sample if len(filled(row)) > 1 and (cell := cell_at(row, column)).lines]
            if cells and all(_is_month(cell.text, speech) for cell in cells):
                heads[column] = Head(head.text, Role.MONTH)
            elif cells and all(_YEAR.fullmatch(cell.text) for cell in cells):
                heads[column] = Head(head.text, Role.YEAR)
            elif dates < column <= dates + 2 and cells and _are_last_days(sample, dates, column):
                heads[column] = Head(head.text, Role.END)
    return heads


def _hold_codes(cells: list[Cell]) -> bool:
    """As "AG, OB": disciplines, whatever the head calls them."""
    texts = [cell.text for cell in cells if cell.lines]
    return len(texts) > 3 and sum(bool(_CODES.fullmatch(text[:80])) for text in texts) >= 0.7 * len(texts)


def _is_month(text: str, speech: Speech) -> bool:
    return len(text) < 20 and bool(speech.grammar.month(text.rstrip(" 0123456789")))


def _are_deadlines(rows: Sequence[Row], column: int, later: int) -> bool:
    gaps = _gaps(rows, column, later)
    return bool(gaps) and all(_LONGEST_EVENT < gap < 150 for gap in gaps)


def _are_last_days(rows: Sequence[Row], column: int, later: int) -> bool:
    gaps = _gaps(rows, column, later)
    return bool(gaps) and sum(0 <= gap <= _LONGEST_EVENT for gap in gaps) >= 0.7 * len(gaps)


def _gaps(rows: Sequence[Row], column: int, later: int) -> list[int]:
    pairs = [
        (first[0].first, last[0].first)
        for row in rows
        if cell_at(row, column) is not cell_at(row, later)
        and (first := cell_at(row, column).dates)
        and (last := cell_at(row, later).dates)
    ]
    return [((b.month or 0) - (a.month or 0)) % 12 * 31 + b.day - a.day for a, b in pairs]


def transposed(rows: Sequence[Row], speech: Speech) -> list[Row] | None:
    """The table turned over, if its heads run down the first column and each further column is an event."""
    if not 2 <= len(rows) <= 30:
        return None
    roles = [speech.role[row[0].text] if row[0].lines and not row[0].dates else None for row in rows]
    if Role.DATE not in roles or sum(role is not None for role in roles) < 2:
        return None
    above = (cell for row in rows[: roles.index(Role.DATE) or 1] for cell in row[1:])
    if any(speech.role[cell.text] is Role.DATE for cell in above if cell.lines and not cell.dates):
        return None
    if sum(bool(cell.dates) for cell in filled(rows[roles.index(Role.DATE)])) < 2:
        return None
    return [[cell_at(row, column) for row in rows] for column in range(max(map(len, rows)))]


def is_label_list(rows: Sequence[Row], speech: Speech) -> bool:
    """Labels on the left and their values on the right, as on a detail page."""
    pairs = [row for row in rows[:_SAMPLE] if len(filled(row)) == 2 and row[0].lines]
    labels = [
        row
        for row in pairs
        if not row[0].dates and speech.role[row[0].text] and not speech.kinds[row[0].text]
    ]
    return len(labels) >= max(2, len(rows[:_SAMPLE]) * 0.4)
