"""Tables that are built of plain boxes: a row of labels, then rows with as many boxes."""

from collections.abc import Iterator

from dogdays.reading.fields import Role
from dogdays.reading.records.outline import EMPTY, Box, Cell, Line, Row, Table, shared_box
from dogdays.reading.records.speech import Speech

_NARROWEST, _WIDEST = 3, 20
_STRAY_LINES = 4  # between two rows
_LONGEST_HEAD = 20


def tables_of_boxes(lines: list[Line], speech: Speech) -> Iterator[Table]:
    done = 0
    for line in lines:
        if line.number < done or len(line.text) > _LONGEST_HEAD or line.box.tag in ("td", "th"):
            continue
        found = _row_around(line, None)
        if not found or speech.role[line.text] is not Role.DATE:
            continue
        head = found[0]
        labels = [speech.role[one.text] for one in lines[head.first : head.stop]]
        if sum(map(bool, labels)) < max(_NARROWEST, 0.6 * len(labels)):
            continue
        rows = _rows_from(head, lines)
        if len(rows) > 1:
            last = list(rows)[-1]
            done = last.stop
            around = shared_box(head, last)
            yield Table(
                Box(around.tag, around.parent, around.depth, first=head.first, stop=done), [*rows.values()]
            )


def _row_around(line: Line, width: int | None) -> tuple[Box, int] | None:
    """The row that a line stands in, and its column. Without a width, a row with one line in each box."""
    box = line.box
    for _ in range(4):
        row = box.parent
        if row is None:
            break
        if row.boxes == width or (not width and _NARROWEST <= row.stop - row.first <= row.boxes <= _WIDEST):
            return row, box.place
        if not width and row.boxes > 1:
            break
        box = row
    return None


def _rows_from(head: Box, lines: list[Line]) -> dict[Box, Row]:
    rows: dict[Box, Row] = {}
    strays = 0
    for number in range(head.first, len(lines)):
        line = lines[number]
        found = _row_around(line, head.boxes)
        if found and found[0].first >= head.first:
            row, strays = rows.setdefault(found[0], [EMPTY] * head.boxes), 0
            row[found[1]] = Cell([*row[found[1]].lines, line])
        elif (strays := strays + 1) > _STRAY_LINES:
            break
    return rows
