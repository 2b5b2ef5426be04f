"""The rows under one set of column heads, each an event, a heading, or more of the event above."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from dogdays.problems import Problem, Reason
from dogdays.reading.dates import Mention, Period
from dogdays.reading.fields import Role
from dogdays.reading.fields.kinds import spelt_out_head
from dogdays.reading.records.candidates.days import entries_of_day
from dogdays.reading.records.candidates.marking import event_dates, give_role
from dogdays.reading.records.candidates.mistyped import is_mistyped
from dogdays.reading.records.candidates.model import Record, Series
from dogdays.reading.records.candidates.prominence import has_words
from dogdays.reading.records.candidates.tables.heads import (
    ROMAN_MONTH,
    Head,
    by_content,
    cell_at,
    date_column,
    filled,
)
from dogdays.reading.records.language import LanguageContext
from dogdays.reading.records.outline import MINOR_HEADING, STRONG, STRUCK, Cell, Line, Row, Table

_DITTO = frozenset(('"', "''", "„", "“", "”", "〃", "»", ",,", "dto", "dito", "ditto", "idem"))
_DATE_NAMES = {Role.END: "end", Role.OPENS: "opens", Role.CLOSES: "closes"}
_LOOKS_DATED = re.compile(r"\d[./ -]+\w+[./ -]+\d")
_SAMPLE = 60
_LONGEST_TICK = 3
_LONGEST_SHORT_HEAD = 9
_LINES_IN_A_ROW = 80  # a row with more is the frame of a page
_LONGEST_SECTION_ROW = 60
_NAMING = (Role.TITLE, Role.ORGANISER, Role.KIND)

Numbered = list[tuple[int, Row]]


class Rows:
    def __init__(self, table: Table, heads: list[Head], language: LanguageContext) -> None:
        self.table, self.heads, self.language = table, heads, language
        self.is_strict = bool(table.keys)  # each row is one event and has its own date
        self.headed = any(head.role for head in heads)
        self.records: list[Record] = []
        self.last: list[Record] = []  # those of the row above
        self.dates: list[tuple[Line, Mention]] = []  # the last ones given
        self.left_out = 0
        self.month: int | None = None
        self.year: int | None = None
        self.problems: list[Problem] = []
        self.headings: list[tuple[int, Line]] = []  # each with the number of records before it
        self.disciplines: list[int] = []  # the columns that each stand for one

    def series(self, numbered: Numbered) -> Series | None:
        rows = [row for _, row in numbered]
        width = max(map(len, rows), default=0)
        heads = [*self.heads, *[Head()] * (width - len(self.heads))]
        column = (
            date_column(rows, heads, self.language, 0.9 if self.table.keys else 1)
            if width > 1 or self.table.keys
            else None
        )
        if self._has_day_rows(rows, column):
            column = width  # no column holds the date
        tallest = _LINES_IN_A_ROW * (8 if self.headed else 1)
        if column is None or any(sum(len(cell.lines) for cell in filled(row)) > tallest for row in rows):
            for row in rows if self.headed and column is None else ():
                self._lines(row)  # so that its deadlines and birthdays are not taken for events later
            has_entries = any(len(filled(row)) > 1 for row in rows)
            if self.headed and has_entries and any(head.role is Role.DATE for head in heads):
                return Series([], "", self.headed, problems=[Problem(Reason.NO_DATES)])
            return None
        shape = "table " + " ".join(head.role or "-" for head in self.heads)
        self.heads, self.column = by_content(rows, heads, column, self.language), column
        for at, head in enumerate(heads):
            if not head.role and 0 < len(head.text) <= _LONGEST_SHORT_HEAD and _holds_ticks(rows, at):
                self.heads[at] = heads[at] = Head(spelt_out_head(head.text, self.language.code))
        disciplines = [
            at
            for at, head in enumerate(heads)
            if head.role in (None, *_NAMING) and self.language.kinds[head.text]
        ]
        self.disciplines = disciplines if len(disciplines) > 1 else []
        # Data that was typed into a spreadsheet keeps its ways, such as a blank for "as above".
        given = [cell_at(row, column).dates for row in rows[:20]]
        self.is_strict = self.is_strict and any(dates and dates[0].first.year for dates in given)
        above: Row = []
        for number, row in numbered:
            row = [cell_at(above, at) if _is_ditto(cell) else cell for at, cell in enumerate(row)]
            before = len(self.records)
            self._read(number, row, above)
            for record in self.records[before:]:
                record.row = number
            above = row
        titles = {at: line for at, line in self.headings if not self.language.grammar.period(line.text)}
        if not self.headed and all(at in titles for at in range(len(self.records))):
            for at, record in enumerate(self.records):  # a heading for every row is its title
                record.lines = [titles[at], *record.lines]
        mistyped = (
            is_mistyped(line, self.language) for row in rows for line in cell_at(row, column).lines[:1]
        )
        if not self.headed and len(self.records) < 2 and not any(mistyped):
            return None
        return Series(
            self.records,
            shape,
            self.headed,
            problems=self.problems if self.headed else [],
            left_out=self.left_out,
        )

    def _is_day_row(self, cells: list[Cell]) -> bool:
        return len(cells) == 1 and bool(cells[0].dates) and not has_words(cells[0].lines[0], self.language)

    def _has_day_rows(self, rows: list[Row], column: int | None) -> bool:
        """Whether the dates stand in rows of their own, each above its events."""
        sample = [filled(row) for row in rows[:_SAMPLE]]
        days = sum(self._is_day_row(upper) and len(lower) > 1 for upper, lower in pairwise(sample))
        if not days or (not self.headed and not column):
            return False
        own = sum(len(filled(row)) > 1 and bool(cell_at(row, column or 0).dates) for row in rows[:_SAMPLE])
        return days > own or (all(head.role is not Role.DATE for head in self.heads) and days * 4 > own)

    def _read(self, number: int, row: Row, above: Row) -> None:
        cell, cells = cell_at(row, self.column), filled(row)
        if self.column == len(self.heads) and self._is_day_row(cells):
            self.last, self.dates = [], self._dates_in(cells[0])
            return
        inherited = bool(cell.lines) and cell is cell_at(above, self.column)
        dates = [] if inherited else self._dates_in(cell)
        own = [other for other in cells if other is not cell or not (dates or inherited)]
        if dates and len(cells) == 1 and not self.is_strict and has_words(dates[0][0], self.language):
            self.last, self.dates = [], []  # a note across the table
        elif dates:
            self.dates = dates
            if own or self.is_strict or (self.headed and row.count(cell) == 1):
                self._add(row)
                self._check(number, row)
            else:
                self.last = []  # a day's heading
        elif len(cells) == 1 and not self.is_strict and self._is_heading(cells[0], row):
            cells[0].lines[0].level = cells[0].lines[0].level or MINOR_HEADING
            self.last, self.dates = [], []
            self.headings.append((len(self.records), cells[0].lines[0]))
        elif not self.is_strict and self.last and self._continues(row, own, above):
            lines = self._lines(row, skipped=filled(above))
            for record in self.last:
                record.lines = record.lines + lines if len(record.lines) < _LINES_IN_A_ROW else record.lines
        elif (
            not self.is_strict
            and self.dates
            and (inherited or self._means_as_above(cell))
            and len(own) * 3 > len(filled(above))
        ):
            self._add(row)
        elif len(cells) > 1 or self.is_strict:
            self.left_out += any(map(str.isdigit, cell.text[:20]))
            self._lines(row)  # so that its deadline is not taken for its date later
            titles = (own.text for own, head in zip(row, self.heads, strict=False) if head.role is Role.TITLE)
            self.problems.append(Problem(Reason.NO_DATE, row=number, title=next(titles, "")))
            self.last, self.dates = [], []

    def _check(self, number: int, row: Row) -> None:
        """Names the other dates that were meant as such but cannot be read."""
        for cell, head in zip(row, self.heads, strict=False):
            if head.role in _DATE_NAMES and cell.lines and not cell.dates and _LOOKS_DATED.search(cell.text):
                name = _DATE_NAMES[head.role]
                self.problems.append(Problem(Reason.FIELD_LEFT_OUT, row=number, field=name))

    def _dates_in(self, cell: Cell) -> list[tuple[Line, Mention]]:
        dates = [(line, mention) for line in cell.lines if line.dates for mention in event_dates(line)]
        if len(dates) > 1:
            dates = [date for date in dates if not date[0].style.marks & STRUCK or date[0].runs] or dates
            return self._as_one_run(dates)
        if dates or not cell.lines:
            return dates
        line = cell.lines[0]
        days = self.language.grammar.days(cell.text) or self.language.grammar.days(line.text)
        if not days and ROMAN_MONTH.fullmatch(line.text):  # too bare for a date anywhere but here
            found = self.language.grammar.find(f"{line.text} 2000")
            days = [
                replace(
                    one,
                    stop=len(line.text),
                    first=replace(one.first, year=None),
                    last=one.last and replace(one.last, year=None),
                )
                for one in found
            ]
        if days:
            line.dates = days
        return [(line, mention) for mention in days]

    def _as_one_run(self, dates: list[tuple[Line, Mention]]) -> list[tuple[Line, Mention]]:
        """A range or a weekend whose line is broken before "to" or "and"."""
        (upper, first), (lower, last) = dates[0], dates[-1]
        joint = f"{upper.text[first.stop :]} {lower.text[: last.begin]}".strip()
        if len(dates) > 2 or upper is lower or not joint:
            return dates
        days = (upper.text[first.begin : first.stop], joint, lower.text[last.begin : last.stop])
        found = self.language.grammar.find(" ".join(days))
        is_run = len(found) == 1 and found[0].last
        return [(upper, replace(found[0], begin=first.begin, stop=first.stop))] if is_run else dates

    def _is_heading(self, cell: Cell, row: Row) -> bool:
        line = cell.lines[0]
        if len(cell.text) > _LONGEST_SECTION_ROW and not line.level:
            return False
        if self.language.status[line.text] != "scheduled" and self.last:
            return False
        if self._lacks_a_name() and not self.language.grammar.period(line.text):
            return False
        if line.level or (line.style.marks & STRONG and not line.runs):
            return row[0] is cell or not self.dates
        return row[0] is cell and ":" not in cell.text.rstrip(":") and not line.dates

    def _lacks_a_name(self) -> bool:
        """Whether the row above has only its date and time, and no heading of its own."""
        if not self.last or self.headings or self.headed:
            return False
        return not any(has_words(line, self.language) for line in self.last[0].lines)

    def _continues(self, row: Row, own: list[Cell], above: Row) -> bool:
        """Whether a row without a date goes on with the event above, rather than naming another."""
        fresh = [cell for cell in own if cell not in above]
        if any(row.count(cell) > 1 for cell in fresh):
            return True
        if cell_at(row, self.column) in fresh:
            return len(fresh) == 1
        if len(fresh) == 1 and not fresh[0].lines[0].style.marks & STRONG and self._has_bold_title():
            return True
        naming = [cell_at(row, at) for at, head in enumerate(self.heads) if head.role in _NAMING]
        if naming:
            return not any(cell in fresh for cell in naming)
        return len(fresh) == 1 and (len(filled(above)) > 2 or ":" in fresh[0].text)

    def _has_bold_title(self) -> bool:
        return not self.headed and any(
            line.style.marks & STRONG and has_words(line, self.language) for line in self.last[0].lines[:3]
        )

    def _means_as_above(self, cell: Cell) -> bool:
        text = cell.text
        if not any(character.isalnum() for character in text):
            return "?" not in text
        times = self.language.times[text]
        return bool(times and not times.begin)

    def _lines(self, row: Row, skipped: Sequence[Cell] = ()) -> list[Line]:
        lines: list[Line] = []
        previous = None
        for column, (cell, head) in enumerate(zip(row, self.heads, strict=False)):
            if cell.lines and cell is not previous and cell not in skipped:
                role = None if skipped and cell is cell_at(row, column + 1) else head.role
                if column in self.disciplines:
                    role = Role.KIND if len(cell.text) > _LONGEST_TICK else Role.IGNORE
                for line in cell.lines:
                    give_role(line, role, head.text or f"{column + 1}")
                    role = None if role is Role.ORGANISER else role  # below a club stands its show or town
                lines += cell.lines
            previous = cell
        return lines

    def _add(self, row: Row) -> None:
        lines = self._lines(row)
        for line in lines:
            if line.role is Role.MONTH or line.role is Role.YEAR:
                self._note_period(line)
        period = Period(self.year, self.month) if self.year or self.month else None
        heads = " ".join(self.heads[at].text for at in self.disciplines if _is_ticked(cell_at(row, at)))
        box = lines[-1].box.parent or self.table.box
        box = next((around for around in lines[-1].box.lineage(8) if around.tag == "tr"), box)
        self.last = [
            Record(own, line, mention, box, period, heads=heads)
            for (line, mention), own in zip(self.dates, self._shared_out(row, lines), strict=True)
        ]
        if len(self.last) == 1 and (entries := self._entries_in(row, self.last[0])):
            self.last = entries
        self.records += self.last

    def _entries_in(self, row: Row, record: Record) -> list[Record]:
        """Beside a date there may be several events: one in each discipline's column, or all in one cell."""
        columns = [at for at in self.disciplines if len(cell_at(row, at).text) > _LONGEST_TICK]
        if not columns:
            is_one_cell = len(record.lines) > 2 and len(filled(row)) == 2
            return entries_of_day(record, self.language) if is_one_cell else []
        if any(head.role in _NAMING for at, head in enumerate(self.heads) if at not in self.disciplines):
            return []
        for at in columns:
            for line in row[at].lines:
                line.role = None
        return [
            replace(record, lines=[record.anchor, *row[at].lines], heads=self.heads[at].text)
            for at in columns
        ]

    def _shared_out(self, row: Row, lines: list[Line]) -> list[list[Line]]:
        """Where a row stacks several dates, and other cells stack as many lines, each date gets its own."""
        count = len(self.dates)
        if count == 1 or len({line for line, _ in self.dates}) < count:
            return [lines] * count
        stacked = {line: at for cell in row if len(cell.lines) == count for at, line in enumerate(cell.lines)}
        return [[line for line in lines if stacked.get(line, at) == at] for at in range(count)]

    def _note_period(self, line: Line) -> None:
        if line.role is Role.MONTH and line.text.isdecimal() and len(line.text) < 3:
            self.month = int(line.text) if 1 <= int(line.text) <= 12 else None
        elif period := self.language.grammar.period(line.text):
            self.year, self.month = period.year or self.year, period.month or self.month


def _is_ditto(cell: Cell) -> bool:
    return len(cell.lines) == 1 and len(cell.text) < 8 and cell.text.lower().strip("-–. ") in _DITTO


def _holds_ticks(rows: Sequence[Row], column: int) -> bool:
    """A number under "AG" or "GL" is a group's, not a cross."""
    texts = (cell_at(row, column).text for row in rows[:_SAMPLE])
    return all(len(text) <= _LONGEST_TICK + 1 and (len(text) < 2 or not text.isdecimal()) for text in texts)


def _is_ticked(cell: Cell) -> bool:
    return cell.text.lower() not in ("", "-", "–", "0", "no", "nein", "non")
