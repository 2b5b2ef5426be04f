"""Which lines look like titles, and where one day's entry holds several events."""

from itertools import pairwise

from msgspec.structs import replace

from dogdays.events import Status
from dogdays.reading.fields import Role
from dogdays.reading.records.hints import hint_of
from dogdays.reading.records.marking import letters_beside
from dogdays.reading.records.model import Record
from dogdays.reading.records.outline import BUTTON, STRONG, Box, Line, shared_box
from dogdays.reading.records.speech import Speech

LINKED, BOLD, HEADING = 1, 2, 3
LONGEST_TITLE = 160
LETTERS_IN_A_NAME = 3

Style = tuple[int, int, bool, str]


def has_words(line: Line, speech: Speech) -> bool:
    """Whether a line says something that could name an event."""
    if line.role not in (None, Role.TITLE, Role.KIND, Role.ORGANISER) or line.ink.marks & BUTTON:
        return False
    if line.dates:
        return letters_beside(line, line.dates) > LETTERS_IN_A_NAME
    text = line.text
    if len(text) > 30:
        return True
    if sum(map(str.isalpha, text)) < LETTERS_IN_A_NAME or speech.is_button[text]:
        return False
    if (times := speech.grammar.times(text)) and len(text) - (times.stop - times.begin) < 4:
        return False
    if speech.grammar.weekday(text) is not None:
        return False
    return speech.status[text] is Status.SCHEDULED or speech.without_status[text] not in ("", text)


def prominence(line: Line, speech: Speech) -> int:
    ink = line.ink
    if len(line.text) > LONGEST_TITLE:
        return 0
    if (
        line.level
        or (line.role is Role.TITLE and line.box.stop - line.box.first == 1)
        or hint_of(line, ink) is Role.TITLE
    ):
        rank = HEADING
    elif ink.marks & STRONG:
        first_run = line.text[: line.runs[1][0] + 1] if line.runs else line.text
        rank = 0 if ":" in first_run[-3:] and not speech.kinds[first_run] else BOLD
    else:
        rank = LINKED if ink.link and not ink.link.startswith(("mailto:", "tel:")) else 0
    return rank if rank and has_words(line, speech) else 0


def style_of(line: Line) -> Style:
    return (
        line.box.path,
        line.ink.marks & STRONG,
        bool(line.ink.link) and not line.level,
        first_class(line.box),
    )


def first_class(box: Box) -> str:
    name = box.classes.partition(" ")[0]
    return "" if any(map(str.isdigit, name)) else name


def entries_of_day(record: Record, speech: Speech, in_grid: bool = False) -> list[Record]:
    """A date that stands alone above several like entries belongs to each of them."""
    anchor = record.anchor
    lines = [line for line in record.lines if line.number > anchor.number and line.text]
    if len(lines) < 2 or (not anchor.role and has_words(anchor, speech)):
        return [record]
    if any(prominence(line, speech) for line in record.lines if line.number < anchor.number):
        return [record]
    openers = _openers(lines, speech, in_grid)
    if len(openers) < 2:
        return [record]
    around = shared_box(openers[0].box, openers[1].box)
    boxes = [_child_of(around, line) for line in openers]
    starts = [
        max(box.first, anchor.number + 1) if box else line.number
        for box, line in zip(boxes, openers, strict=True)
    ]
    if len(set(starts)) < len(starts):
        return [record]
    entries = [replace(record, lines=[anchor], box=box or record.box) for box in boxes]
    at = -1
    for line in lines:
        while at + 1 < len(starts) and line.number >= starts[at + 1]:
            at += 1
        if at >= 0:
            entries[at].lines.append(line)
    return entries


def _openers(lines: list[Line], speech: Speech, in_grid: bool) -> list[Line]:
    ranks = [prominence(line, speech) for line in lines]
    best = max(ranks)
    top = lines[ranks.index(best)]
    style = style_of(top)
    alike = [
        line
        for line, rank in zip(lines, ranks, strict=True)
        if rank == best and style_of(line) == style and has_words(line, speech)
    ]
    if len(alike) < 2:
        return []
    timed = [line for line in alike if (times := speech.grammar.times(line.text)) and not times.begin]
    if len(timed) > 1:
        return timed
    listed = all(line.box.tag == "li" and line.box.first == line.number for line in alike)
    if not best:
        named = [line for line in alike if ":" not in line.text and speech.kinds[line.text]]
        if listed or (in_grid and all(line.box.first == line.number for line in alike)):
            return alike if len(named) * 2 > len(alike) or (in_grid and listed) else []
        return named if len(named) == len(alike) and all(speech.town_in[line.text] for line in named) else []
    links = {line.ink.link for line in alike}
    apart = all(lower.number > upper.number + 1 for upper, lower in pairwise(alike))
    if best == HEADING:
        return alike if apart or len(links) == len(alike) or listed else []
    boxed = len({line.box for line in alike}) == len(alike) and all(line.box.tag != "p" for line in alike)
    distinct = len(links) == len(alike) or (best == BOLD and apart)
    return alike if distinct and (in_grid or boxed or all(speech.kinds[line.text] for line in alike)) else []


def _child_of(around: Box, line: Line) -> Box | None:
    box = line.box
    while box.parent is not None and box.depth > around.depth + 1:
        box = box.parent
    return box if box.parent is around else None
