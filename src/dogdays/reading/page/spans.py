"""Cells that span rows and columns, laid out as a browser would."""

from dogdays.reading.records.outline import EMPTY, Cell, Row

WIDEST_SPAN = 64

Spanning = tuple[Cell, str | None, str | None]  # with its colspan and rowspan as written


def lay_out(source: list[list[Spanning]]) -> list[Row]:
    rows: list[Row] = []
    hanging: dict[int, tuple[Cell, int]] = {}  # column to the cell from above, and the row it ends before
    for number, cells in enumerate(source):
        row: Row = []
        for cell, across, down in cells:
            while (above := hanging.get(len(row))) and above[1] > number:
                row.append(above[0])
            for _ in range(max(1, min(_count(across), WIDEST_SPAN - len(row)))):
                if down and len(row) < WIDEST_SPAN:
                    hanging[len(row)] = (cell, number + _count(down))
                row.append(cell)
        if hanging:
            hanging = {column: above for column, above in hanging.items() if above[1] > number}
            for column in range(len(row), max(hanging, default=-1) + 1):
                row.append(hanging[column][0] if column in hanging else EMPTY)
        rows.append(row)
    return rows


def _count(written: str | None) -> int:
    return max(int(written), 1) if written and written.isdecimal() and len(written) < 6 else 1
