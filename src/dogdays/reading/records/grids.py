"""Records from tables where a cell's place says when: month grids, and columns of months or disciplines."""

from collections.abc import Sequence

from dogdays.reading.dates import Mention, Period
from dogdays.reading.fields import Role
from dogdays.reading.records.heads import cell_at, filled
from dogdays.reading.records.marking import event_dates, leading_days
from dogdays.reading.records.model import Record, Series
from dogdays.reading.records.outline import Cell, Line, Row
from dogdays.reading.records.prominence import entries_of_day
from dogdays.reading.records.speech import Speech

_ROWS_ABOVE_THE_HEADS = 4
_DAYS_IN_A_MONTH = 28


def grid_series(rows: Sequence[Row], taken: bytearray, speech: Speech) -> Series | None:
    for number, row in enumerate(rows[:_ROWS_ABOVE_THE_HEADS]):
        cells = filled(row)
        if len(cells) < 3 or any(cell.dates for cell in cells):
            continue
        below = rows[number + 1 :]
        if series := _under(row, below, speech):
            for cell in (cell for part in (row, *below) for cell in part):
                for line in cell.lines:
                    taken[line.number] = 1
            return series
    return None


def _under(row: Row, below: Sequence[Row], speech: Speech) -> Series | None:
    cells = filled(row)
    if len(cells) >= 5 and _is_week(cells, speech):
        return _month_grid(row, below, speech)
    months = {cell: period for cell in cells if (period := _month_of(cell, speech))}
    if len(months) >= max(2, len(cells) / 2):
        return Series(_by_column(row, below, months, speech), "columns of months", headed=True)
    disciplines = [cell for cell in cells if speech.kinds[cell.text]]
    if len(disciplines) > 1 and not any(speech.role[cell.text] is Role.DATE for cell in cells):
        records = _by_column(row, below, dict.fromkeys(disciplines), speech)
        return Series(records, "columns of disciplines", headed=True) if len(records) > 1 else None
    return None


def _is_week(cells: list[Cell], speech: Speech) -> bool:
    names = [cell.lines[0].text.split(" ")[0] for cell in cells]
    if len(names) == 7 and all(len(name) == 1 and name.isalpha() for name in names):
        return True
    return sum(speech.grammar.weekday(name) is not None for name in names) >= 5


def _month_of(cell: Cell, speech: Speech) -> Period | None:
    period = speech.grammar.period(cell.text) if len(cell.text) < 20 else None
    return period if period and period.month else None


def _month_grid(heads: Row, rows: Sequence[Row], speech: Speech) -> Series:
    days: list[Record] = []
    columns = range(len(heads) > 7, len(heads))  # an eighth column numbers the weeks
    week: dict[int, Record] = {}
    for row in rows:
        cells = [(at, cell) for at in columns if (cell := cell_at(row, at)).lines]
        found = {at: day for at, cell in cells if (day := _day_of(cell, speech))}
        if found and len(found) >= len(cells) / 2:
            week = found
            days += found.values()
        else:  # the events stand in a row of their own below the numbers
            for at, cell in cells:
                if at in week and cell is not cell_at(row, at - 1):
                    week[at].lines += cell.lines
    shift_months(days)
    return Series([entry for day in days for entry in entries_of_day(day, speech, True)], "month grid", True)


def _day_of(cell: Cell, speech: Speech) -> Record | None:
    line = cell.lines[0]
    if not (found := event_dates(line) or leading_days(line, speech)):
        return None
    line.dates = found[:1]
    return Record(list(cell.lines), line, found[0], line.box)


def shift_months(days: list[Record]) -> None:
    """A grid begins with the last days of the month before, and ends with the first of the next."""
    numbers = [record.mention.first.day for record in days]
    if len(days) < _DAYS_IN_A_MONTH or 1 not in numbers[:7]:
        return
    shift = -1
    for record, number in zip(days, numbers, strict=True):
        shift += number == 1
        record.month_shift = shift if shift < 2 and len(days) <= 42 else 0


def _by_column(
    heads: Row, rows: Sequence[Row], periods: dict[Cell, Period | None], speech: Speech
) -> list[Record]:
    records = []
    for head, period in periods.items():
        columns = [at for at, cell in enumerate(heads) if cell is head]
        for row in rows:
            beside = filled([cell for cell, top in zip(row, heads, strict=False) if top not in periods])
            shared = [line for cell in beside for line in cell.lines]
            for cell, top in zip(row, heads, strict=False):
                for line in cell.lines if top not in periods else ():
                    line.role, line.label = speech.role[top.text], top.text
            lines = [line for cell in filled([cell_at(row, at) for at in columns]) for line in cell.lines]
            for anchor, mention, own in _dated_parts(lines, shared, period is not None, speech):
                box = own[0].box
                records.append(
                    Record(own + shared, anchor, mention, box, period, heads="" if period else head.text)
                )
    return records


def _dated_parts(
    lines: list[Line], shared: list[Line], bare_days: bool, speech: Speech
) -> list[tuple[Line, Mention, list[Line]]]:
    """A cell's lines, cut at each date. Without one, the row's head may give the day."""
    parts: list[tuple[Line, Mention, list[Line]]] = []
    own: list[Line] = []
    for line in lines:
        if found := event_dates(line) or (leading_days(line, speech) if bare_days else []):
            line.dates = line.dates or found
            own = [] if parts else own
            parts += [(line, mention, own) for mention in found]
        own.append(line)
    if not parts and lines and shared and bare_days and (days := speech.grammar.days(shared[0].text)):
        shared[0].dates = days
        return [(shared[0], days[0], lines)]
    return parts
