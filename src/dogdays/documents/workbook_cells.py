"""The program that workbooks.py runs: a workbook in, its cells out as JSON, or one word for a refusal.

It imports nothing of ours, so that it starts at once.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from datetime import datetime, time, timedelta

import python_calamine as calamine

_MOST_MEMORY = 600_000_000
_MOST_CHARACTERS = 20_000_000


def _sheets(body: bytes, most_rows: int, most_cells: int) -> list[tuple[str, list[list[str]]]]:
    workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(body))
    sheets = []
    cells = characters = 0
    for index, about in enumerate(workbook.sheets_metadata):
        if (
            about.typ != calamine.SheetTypeEnum.WorkSheet
            or about.visible != calamine.SheetVisibleEnum.Visible
        ):
            continue
        sheet = workbook.get_sheet_by_index(index)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if last_row >= most_rows or cells > most_cells:
            raise MemoryError
        rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        _spread_merged(sheet, rows)
        characters += sum(len(cell) for row in rows for cell in row)
        if characters > _MOST_CHARACTERS:
            raise MemoryError
        sheets.append((sheet.name, rows))
    return sheets


def _spread_merged(sheet: calamine.CalamineSheet, rows: list[list[str]]) -> None:
    """A cell that is merged downwards speaks for each of its rows."""
    with suppress(calamine.MergedCellsNotSupported):  # in ODS
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for row in rows[top + 1 : bottom + 1]:
                if left < len(row):
                    row[left] = rows[top][left]


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "x" if cell else ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, timedelta):
        cell = time(cell.seconds // 3600, cell.seconds // 60 % 60)
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    return f"{cell:%H:%M}" if isinstance(cell, time) else str(cell)


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # the limit is lower already, or the system has none
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    answer: object
    try:
        answer = _sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    except MemoryError:
        answer = "size"
    except calamine.PasswordError:
        answer = "password"
    except calamine.CalamineError as error:
        answer = "size" if "limit" in str(error).lower() else "damaged"
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
