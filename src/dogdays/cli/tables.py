"""Tables for the terminal that stay quick at tens of thousands of rows."""

import shutil
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from dogdays.cli.common import printable

_WIDEST_CELL = 44


def table(heads: Sequence[str], rows: Sequence[tuple[Sequence[object], str]]) -> str:
    """Each row is its cells and a note, which is wrapped below it. The last cell is never cut."""
    lines = [[printable(" ".join(str(cell).split())) for cell in cells] for cells, _ in [(heads, ""), *rows]]
    widths = [min(_WIDEST_CELL, max(map(len, column))) for column in zip(*lines, strict=True)]
    room = shutil.get_terminal_size((120, 0)).columns
    out = []
    for cells, note in zip(lines, ["", *(note for _, note in rows)], strict=True):
        fitted = [_fit(cell, width) for cell, width in zip(cells[:-1], widths, strict=False)]
        out.append("  ".join([*fitted, cells[-1]]).rstrip())
        if note:
            out.append(_wrapped(note, room))
    return "\n".join(out)


@lru_cache(maxsize=1024)  # many sources have the same trouble
def _wrapped(note: str, room: int) -> str:
    return textwrap.indent(textwrap.fill(printable(note), max(40, room - 4)), "    ")


def _fit(cell: str, width: int) -> str:
    return cell.ljust(width) if len(cell) <= width else cell[: width - 1] + "…"
