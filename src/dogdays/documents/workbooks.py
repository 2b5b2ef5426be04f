"""XLSX, XLS and ODS files, measured before they are opened.

calamine lays a sheet out as a full grid, so a small file with one far cell could take all memory.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time, timedelta

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dogdays.documents.document import UnreadableError

MOST_UNPACKED_BYTES = 100_000_000
MOST_SHEETS = 100

_MOST_PARTS = 5000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".tif", ".tiff", ".bmp")
_FILLED_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>(?!</)"""
)
_XLSX_ROW = re.compile(rb"""<(?:\w+:)?row\s[^<>]{0,200}?\br=["'](\d+)["'][^<>]*+(?<!/)>\s*<[^<>/]*+>(?!</)""")
_ODS_ELEMENT = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/>][^<>]*+)")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["']\+?(\d+)""")
_DAMAGED = "This is not a spreadsheet that can be read, or it is damaged: save it again as XLSX, ODS or CSV."

_Extent = tuple[int, int]  # rows and columns, up to the last filled cell


def workbook_sheets(body: bytes, most_rows: int, most_cells: int) -> list[tuple[str, list[list[str]]]]:
    """The name and the rows of each sheet that is not hidden."""

    def check(extents: list[_Extent]) -> None:
        if sum(rows * columns for rows, columns in extents) > most_cells or any(
            rows > most_rows for rows, _ in extents
        ):
            raise UnreadableError(
                f"The workbook is larger than the limit of {most_rows:,} rows a sheet or {most_cells:,} "
                "cells: split it, or clear the cells that lie far outside the table."
            )

    if body.startswith(b"PK"):
        parts = _unpacked(body)
        check([extent for name, part in parts.items() for extent in _extents(name, part)])
        body = _packed(parts)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(body)) as workbook:
            sheets, extents = [], []
            for sheet in _shown_sheets(workbook):
                extents.append((sheet.total_height + 1, sheet.total_width + 1))
                check(extents)
                sheets.append((sheet.name, _rows(sheet)))
            return sheets
    except PasswordError:
        raise UnreadableError("The workbook is protected by a password: save a copy without one.") from None
    except CalamineError:
        raise UnreadableError(_DAMAGED) from None


def _unpacked(body: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            members = [
                member for member in archive.infolist() if not member.filename.lower().endswith(_PICTURES)
            ]
            if (
                len(members) > _MOST_PARTS
                or sum(member.file_size for member in members) > MOST_UNPACKED_BYTES
            ):
                raise UnreadableError(
                    f"Unpacked, the workbook is over the limit of {MOST_UNPACKED_BYTES // 1_000_000} MB."
                )
            if any(
                member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members
            ):
                raise UnreadableError(_DAMAGED)
            # Reading no more than the size that a member declares keeps a false one harmless.
            return {member.filename: archive.open(member).read(member.file_size) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise UnreadableError(_DAMAGED) from None


def _packed(parts: dict[str, bytes]) -> bytes:
    """calamine gets exactly the bytes that were measured."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return buffer.getvalue()


def _extents(name: str, part: bytes) -> list[_Extent]:
    if name == "content.xml":
        return _ods_extents(part)
    if name.endswith("workbook.bin"):
        raise UnreadableError("Binary workbooks (XLSB) are not read: save it as XLSX, ODS or CSV.")
    if b"sheetData" not in part:
        return []
    rows = max((int(number[:10]) for number in _XLSX_ROW.findall(part)), default=0)
    columns = set()
    for cell in _FILLED_XLSX_CELL.finditer(part):
        columns.add(cell[1])
        rows = max(rows, int(cell[2][:10]))
    return [(rows, max(map(_column_number, columns), default=0))]


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:5].upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _ods_extents(content: bytes) -> list[_Extent]:
    extents = [(0, 0)]
    row = column = 0
    for element in _ODS_ELEMENT.finditer(content):
        name, attributes = element.groups()
        repeats = int(found[1][:10]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if name == b"table":
            extents.append((0, 0))
            row = 0
        elif name == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                extents[-1] = (row, max(column, extents[-1][1]))
    return extents


def _shown_sheets(workbook: CalamineWorkbook) -> Iterator[CalamineSheet]:
    if len(workbook.sheets_metadata) > MOST_SHEETS:
        raise UnreadableError(f"The workbook has more than the limit of {MOST_SHEETS} sheets.")
    for index, about in enumerate(workbook.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            yield workbook.get_sheet_by_index(index)


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [[cell if type(cell) is str else _text(cell) for cell in row] for row in sheet.to_python(False)]
    # A cell that is merged downwards speaks for each of its rows.
    room = len(rows) * len(rows[0]) if rows else 0
    for (top, left), (bottom, _) in _merged_ranges(sheet) if rows else ():
        below = rows[top + 1 : bottom + 1] if left < len(rows[0]) and room > 0 else []
        room -= len(below)
        for row in below:
            row[left] = rows[top][left]
    return rows


def _merged_ranges(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in ODS
        return []


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "x" if cell else ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, timedelta):
        cell = time(cell.seconds // 3600, cell.seconds // 60 % 60)
    if isinstance(cell, datetime):
        moment = cell + timedelta(seconds=0.5) if cell.year < 9999 else cell  # 08:59:59.99 is nine o'clock
        return f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    return f"{cell:%H:%M}" if isinstance(cell, time) else str(cell)
