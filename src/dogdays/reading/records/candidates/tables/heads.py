"""Which row of a table holds its column heads, and what each column is for."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from dogdays.events import Status
from dogdays.reading.fields import Role
from dogdays.reading.records.candidates.marking import event_dates, letters_beside
from dogdays.reading.records.candidates.mistyped import is_mistyped
from dogdays.reading.records.candidates.tables.date_columns import (
    Column,
    are_deadlines,
    are_last_days,
    are_stamps,
    roles_before,
)
from dogdays.reading.records.language import LanguageContext
from dogdays.reading.records.outline import EMPTY, STRONG, Cell, Row

_SAMPLE = 60  # rows that are enough to tell what a column holds
_MAY_HOLD_THE_DATE = (None, Role.DATE, Role.DAY, Role.TIME, Role.WEEKDAY, Role.MONTH, Role.TITLE)
_NUMERIC = (Role.DATE, Role.DAY, Role.END, Role.TIME, Role.ID, Role.YEAR, Role.DURATION, Role.OPENS)
_LETTERS_BESIDE_A_DATE = 14
_FIRST_ROWS = 10
_LONG_WORD = re.compile(r"[^\W\d_]{5}")
_DIGIT = re.compile(r"\d")
ROMAN_MONTH = re.compile(r"[\d–-]{1,5}[. ]{1,2}[IVX]")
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


def heads_of(row: Row, language: LanguageContext, first: bool) -> list[Head] | None:
    """The row as column heads, if it is that. Further down a table, it has to name the date."""
    cells = filled(row)
    if len(cells) < 2 or any(cell.dates for cell in cells):
        return None
    roles = [role for cell in cells if (role := language.role[cell.text])]
    if roles and _is_month(cells[0].text, language) and len(roles) * 2 >= len(cells) - 1:
        return [
            Head("", Role.DAY) if cell is cells[0] else Head(cell.text, language.role[cell.text])
            for cell in row
        ]
    if _are_pairs(cells):
        return None
    bold = all(cell.lines[0].style.marks & STRONG for cell in cells)
    dated = Role.DATE in roles or Role.DAY in roles
    if dated:
        enough = len(roles) >= 2 or first or bold
    else:
        enough = first and (len(roles) >= max(2, len(cells) / 2) or (bold and bool(roles)))
    return (
        [Head(cell.text, language.role[cell.text] if cell.lines else None) for cell in row]
        if enough
        else None
    )


def _are_pairs(cells: list[Cell]) -> bool:
    """Labels that are bold or end in a colon, each with its plain value beside it."""
    if len(cells) not in (4, 6):
        return False
    is_label = [bool(cell.lines[0].style.marks & STRONG) or cell.text[-1:] == ":" for cell in cells]
    return all(is_label[::2]) and not any(is_label[1::2]) and not cells[0].dates


def _holds_values(cells: list[Cell]) -> bool:
    return len(cells) == 2 or _are_pairs(cells)


def date_column(
    rows: Sequence[Row], heads: Sequence[Head], language: LanguageContext, least: float = 1
) -> int | None:
    """The column that most rows have their date in. Heads break the tie, and rule out deadlines."""
    sample = rows[:: len(rows) // _SAMPLE + 1]
    weights = {}
    for column, head in enumerate(heads):
        if head.role not in _MAY_HOLD_THE_DATE:
            continue
        named = head.role in (Role.DATE, Role.DAY)
        count = sum(_datedness(cell_at(row, column), named, language) for row in sample)
        if count and (named or count > least):
            is_day = not named and sum(map(bool, _dates_of(sample, column))) < count / 2
            is_day = is_day and any(_holds_months(sample, at, language) for at in (column - 1, column + 1))
            weights[column] = count * (3 if named or is_day else 1)
    if len(weights) < 2:
        return next(iter(weights), None)
    dates = {column: _dates_of(sample, column) for column in weights}
    weights = {column: weight / (4 if are_stamps(dates[column]) else 1) for column, weight in weights.items()}
    best = max(weights, key=weights.__getitem__)
    for column, weight in weights.items():
        if weight > max(1, 0.85 * weights[best]) and are_deadlines(dates[best], dates[column]):
            best = column
    return best


def _datedness(cell: Cell, named: bool, language: LanguageContext) -> float:
    if not cell.lines:
        return 0
    dated = [(line, found) for line in cell.lines if line.dates and (found := event_dates(line))]
    if dated and not named and dated[0][1][0].weak and "." in cell.text and dated[0][1][0].first.day < 24:
        return 0.4  # it may as well be a time
    if dated:
        beside = sum(letters_beside(line, line.dates) for line in cell.lines)
        return 1 + (len(dated) > 1) / 10 if named or beside <= _LETTERS_BESIDE_A_DATE else 0
    text = cell.text
    if len(text) > 30:
        return 0
    if is_mistyped(cell.lines[0], language):
        return 1
    if not (days := language.grammar.days(text)):
        return 1.2 if ROMAN_MONTH.match(text) and len(text) < 11 else 0
    if days[0].first.weekday is not None:
        return 1.2  # deadlines are seldom written so
    return 0.9 if named or not text.isdigit() else 0.3


def by_content(rows: Sequence[Row], heads: list[Head], dates: int, language: LanguageContext) -> list[Head]:
    """Roles for the columns whose heads gave none: months, last days right of the first, and deadlines."""
    heads = heads[:]
    # A row of heads that nobody understood is still among them.
    sample = [row for row in rows[:_SAMPLE] if _DIGIT.search(cell_at(row, dates).text)] or rows[:_SAMPLE]
    events = _dates_of(sample, dates)
    unknown: dict[int, Column] = {}
    for column, head in enumerate(heads):
        if column == dates:
            heads[column] = Head(head.text, Role.DATE if head.role is not Role.TITLE else None)
        elif head.role is Role.TITLE and _hold_codes([cell_at(row, column) for row in sample]):
            heads[column] = Head(head.text, Role.KIND)
        elif head.role is Role.REGION and any(
            language.status[cell_at(row, column).text] is not Status.SCHEDULED for row in sample
        ):
            heads[column] = Head(head.text, Role.STATUS)  # "state"
        elif head.role is Role.VENUE and _hold_kinds([cell_at(row, column) for row in sample], language):
            heads[column] = Head(head.text, Role.KIND)  # in America, a "venue" is whose rules apply
        elif head.role in _NUMERIC and _hold_words([cell_at(row, column) for row in sample], language):
            heads[column] = Head(head.text)  # "Termin" is a date, or what is on that day
        elif head.role in (None, Role.DATE, Role.DAY):
            cells = [cell for row in sample if len(filled(row)) > 1 and (cell := cell_at(row, column)).lines]
            if cells and all(_is_month(cell.text, language) for cell in cells):
                heads[column] = Head(head.text, Role.MONTH)
            elif cells and all(_YEAR.fullmatch(cell.text) for cell in cells):
                heads[column] = Head(head.text, Role.YEAR)
            elif dates < column <= dates + 2 and cells and are_last_days(events, _dates_of(sample, column)):
                heads[column] = Head(head.text, Role.END)
            elif not head.role and sum(map(_is_only_a_date, cells)) > 0.6 * len(cells):
                unknown[column] = _dates_of(sample, column)
    if unknown and all(head.role is not Role.CLOSES for head in heads):
        for column, role in roles_before(events, unknown).items():
            heads[column] = Head(heads[column].text, role)
    return heads


def _is_only_a_date(cell: Cell) -> bool:
    line = cell.lines[0]
    return bool(line.dates and event_dates(line)) and letters_beside(line, line.dates) <= 3


def _hold_codes(cells: list[Cell]) -> bool:
    """As "AG, OB": disciplines, whatever the head calls them."""
    texts = [cell.text for cell in cells if cell.lines]
    return len(texts) > 3 and sum(bool(_CODES.fullmatch(text[:80])) for text in texts) >= 0.7 * len(texts)


def _hold_kinds(cells: list[Cell], language: LanguageContext) -> bool:
    texts = [cell.text for cell in cells[:_FIRST_ROWS] if cell.lines]
    named = (
        language.kinds[text] and not (language.is_venue[text] or language.is_club[text]) for text in texts
    )
    return sum(map(bool, named)) > max(1, 0.6 * len(texts))


def _hold_words(cells: list[Cell], language: LanguageContext) -> bool:
    texts = [cell.text for cell in cells if cell.lines and not cell.dates]
    worded = sum(
        bool(_LONG_WORD.search(text)) and not language.is_filler[text] for text in texts[:_FIRST_ROWS]
    )
    return len(texts) * 2 > len(cells) and worded > 0.6 * len(texts[:_FIRST_ROWS])


def _is_month(text: str, language: LanguageContext) -> bool:
    return len(text) < 20 and bool(language.grammar.month(text.rstrip(" 0123456789")))


def _dates_of(rows: Sequence[Row], column: int) -> Column:
    return [dates[0] if (dates := cell_at(row, column).dates) else None for row in rows]


def _holds_months(rows: Sequence[Row], column: int, language: LanguageContext) -> bool:
    cells = (cell for row in rows if (cell := cell_at(row, column)).lines and len(filled(row)) > 1)
    return sum(_is_month(cell.text, language) for cell in islice(cells, 4)) > 2


def transposed(rows: Sequence[Row], language: LanguageContext) -> list[Row] | None:
    """The table turned over, if its heads run down the first column and each further column is an event."""
    if not 2 <= len(rows) <= 30 or _are_pairs(filled(rows[0])):
        return None
    roles = [language.role[row[0].text] if row[0].lines and not row[0].dates else None for row in rows]
    if Role.DATE not in roles or sum(role is not None for role in roles) < 2:
        return None
    above = (cell for row in rows[: roles.index(Role.DATE) or 1] for cell in row[1:])
    if any(language.role[cell.text] is Role.DATE for cell in above if cell.lines and not cell.dates):
        return None
    dates = filled(rows[roles.index(Role.DATE)])
    if sum(bool(cell.dates) for cell in dates) < 2 or any(cell.text[-1:] == ":" for cell in dates[1:]):
        return None
    return [[cell_at(row, column) for row in rows] for column in range(max(map(len, rows)))]


def is_label_list(rows: Sequence[Row], language: LanguageContext) -> bool:
    """Labels on the left and their values on the right, as on a detail page."""
    pairs = [row for row in rows[:_SAMPLE] if _holds_values(filled(row)) and row[0].lines]
    labels = [
        row
        for row in pairs
        if not row[0].dates and language.role[row[0].text] and not language.kinds[row[0].text]
    ]
    labels = list({(row[0].text, row[-1].text): row for row in labels}.values())  # heads come again
    return len(labels) >= max(2, len(rows[:_SAMPLE]) * 0.4)
