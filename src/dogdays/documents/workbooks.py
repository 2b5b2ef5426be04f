"""XLSX, XLS and ODS files, opened in a small process of their own.

calamine lays a sheet out as a full grid and copies a shared text into every cell that uses it, so a
file of a few kilobytes can ask for all memory. Only a limit on the process holds for every format.
"""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec

from dogdays.documents.document import UnreadableError

MOST_UNPACKED_BYTES = 100_000_000
MOST_SECONDS = 30

_OPENER = Path(__file__).with_name("workbook_cells.py")
_DAMAGED = "This is no spreadsheet, or a damaged one: save it again as XLSX, ODS or CSV."
_Sheets = list[tuple[str, list[list[str]]]]


def workbook_sheets(body: bytes, most_rows: int, most_cells: int) -> _Sheets:
    """The name and the rows of each sheet that is not hidden."""
    if body.startswith(b"PK") and _unpacked_size(body) > MOST_UNPACKED_BYTES:
        raise UnreadableError(
            f"Unpacked, the workbook is over the limit of {MOST_UNPACKED_BYTES // 10**6} MB."
        )
    command = [sys.executable, "-P", str(_OPENER), str(most_rows), str(most_cells)]
    try:
        opened = subprocess.run(command, input=body, capture_output=True, timeout=MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"The workbook did not open within the limit of {MOST_SECONDS} s.") from None
    # A process that runs out of memory is ended by a signal and says nothing.
    answer = msgspec.json.decode(opened.stdout, type=_Sheets | str) if opened.returncode == 0 else None
    if isinstance(answer, list):
        return answer
    if answer == "password":
        raise UnreadableError("The workbook is protected by a password: save a copy without one.")
    if answer == "size" or opened.returncode < 0:
        raise UnreadableError(
            f"The workbook is larger than the limit of {most_rows:,} rows a sheet or {most_cells:,} cells: "
            "split it, or clear the cells that lie far outside the table."
        )
    raise UnreadableError(_DAMAGED)


def _unpacked_size(body: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise UnreadableError(_DAMAGED) from None
