"""Tables that only the alignment of their text shows, as in PDFs and typed lists."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median

from msgspec import Struct

from dogdays.reading.fields import Role
from dogdays.reading.records.outline import PLAIN, Ink, Outline
from dogdays.reading.records.speech import Speech

_STRAY = 0.08  # the share of rows that may run across the space between two columns
_WIDEST = 64
_WRAPPED = 1.45  # lines closer than this many heights may be one cell
_TALLEST_ROW = 12


class Chunk(Struct, gc=False):
    """Words that stand close together."""

    text: str
    left: float
    right: float
    ink: Ink = PLAIN


class Strip(Struct, eq=False, gc=False):
    """One line of a page."""

    chunks: list[Chunk]
    middle: float
    height: float
    gap: int = 0
    band: int = 0  # lines between the same two rules share it; 0 where there are none
    dated: bool = False


def add_strips(outline: Outline, strips: Sequence[Strip], speech: Speech) -> None:
    """Adds each stretch under its own column heads as a table if it is one, and as lines if not."""
    for strip in strips:
        strip.dated = any(_has_date(chunk.text, speech) for chunk in strip.chunks)
    for head, body in _stretches(strips, speech):
        rows = [strip for strip in body if strip.dated and len(strip.chunks) > 1]
        is_table = bool(head and rows) or (
            len(rows) > 1 and len(rows) * 2 > sum(strip.dated for strip in body)
        )
        edges = _edges(rows, body, head) if is_table else []
        if edges:
            outline.add_table(_rows(head, body, edges, speech))
            continue
        for strip in [head, *body] if head else body:
            for at, chunk in enumerate(strip.chunks if len(strip.chunks) > 2 else _joined(strip, speech)):
                outline.add_line(chunk.text, chunk.ink, 0 if at else strip.gap)


def _joined(strip: Strip, speech: Speech) -> list[Chunk]:
    """A label and its value are one line, however far apart they are set."""
    first, last = strip.chunks[0], strip.chunks[-1]
    if first is not last and (first.text.endswith(":") or speech.role[first.text]):
        return [Chunk(f"{first.text.rstrip(':')}: {last.text}", first.left, last.right)]
    return strip.chunks


def _has_date(text: str, speech: Speech) -> bool:
    return bool(speech.grammar.find(text[:200]) or (not text.isdecimal() and speech.grammar.days(text)))


def _stretches(strips: Sequence[Strip], speech: Speech) -> Iterator[tuple[Strip | None, list[Strip]]]:
    head: Strip | None = None
    body: list[Strip] = []
    for strip in strips:
        roles = [] if strip.dated or len(strip.chunks) < 2 else [speech.role[c.text] for c in strip.chunks]
        if (Role.DATE in roles or Role.DAY in roles) and sum(map(bool, roles)) > 1:
            is_repeat = head and [(c.text, c.left // 8) for c in head.chunks] == [
                (c.text, c.left // 8) for c in strip.chunks
            ]
            if not is_repeat:
                yield head, body
                head, body = strip, []
        else:
            body.append(strip)
    yield head, body


def _edges(rows: list[Strip], body: list[Strip], head: Strip | None) -> list[float]:
    """Where each column but the first begins: after a space that nearly no row runs across."""
    if head and len(rows) < 4:
        rows = [head, *rows]
    changes: Counter[float] = Counter()
    for strip in rows:
        for chunk in strip.chunks:
            changes[chunk.left] += 1
            changes[chunk.right] -= 1
    stray = int(len(rows) * _STRAY)
    edges: list[float] = []
    covered, peak, lowest, lowest_until = 0, 0, 0, 0.0
    for position in sorted(changes):
        if covered <= lowest:
            lowest, lowest_until = covered, position
        covered += changes[position]
        # A column with few entries still counts, if nothing at all runs into it.
        if (
            peak
            and changes[position] > 0
            and (lowest == 0 or (lowest <= stray and min(peak, covered) > 3 * lowest))
        ):
            edges.append(lowest_until)
            peak = 0
        if covered > peak:
            peak = lowest = covered
    return _one_per_head(edges, head)[:_WIDEST] if head else edges[:_WIDEST]


def _one_per_head(edges: list[float], head: Strip) -> list[float]:
    """Two heads over one column mean that one of them has no dated entries, so it gets its own."""
    columns = [_column_of(chunk, edges) for chunk in head.chunks]
    extra = [head.chunks[at].left for at in range(1, len(columns)) if columns[at] == columns[at - 1]]
    return sorted({*edges, *extra})


def _column_of(chunk: Chunk, edges: list[float]) -> int:
    return bisect_right(edges, chunk.left + (chunk.right - chunk.left) * 0.6)


def _rows(
    head: Strip | None, body: list[Strip], edges: list[float], speech: Speech
) -> Iterator[list[tuple[str, Ink]]]:
    if head:
        yield _cells([head], edges)
    dated = Counter(
        _column_of(chunk, edges)
        for strip in body[:200]
        for chunk in strip.chunks
        if _has_date(chunk.text, speech)
    )
    column = min(dated, key=lambda at: (dated[at] * 1.25 < max(dated.values()), at))
    starts = {
        strip
        for strip in body
        if strip.dated
        and any(_column_of(c, edges) == column and _has_date(c.text, speech) for c in strip.chunks)
    }
    usual = median(len(strip.chunks) for strip in starts) if starts else 0
    for band, strips in groupby(body, lambda strip: strip.band):
        for row in _wrapped(list(strips), bool(band), starts, usual, edges, speech):
            if len(row) == 1 and len(row[0].chunks) == 1 and _is_heading(row[0], edges, speech):
                yield [(row[0].chunks[0].text, row[0].chunks[0].ink)]
            else:
                yield _cells(row, edges)


def _is_heading(strip: Strip, edges: list[float], speech: Speech) -> bool:
    chunk = strip.chunks[0]
    if len(strip.chunks) > 1:
        return False
    spans = bisect_right(edges, chunk.left + 1) != bisect_right(edges, chunk.right - 1)
    is_period = len(chunk.text) < 24 and bool(speech.grammar.period(chunk.text))
    return (
        is_period
        or bool(chunk.ink.level)
        or (not strip.dated and (spans or chunk.left < edges[0]) and strip.gap > 0)
    )


def _wrapped(
    strips: list[Strip], ruled: bool, starts: set[Strip], usual: float, edges: list[float], speech: Speech
) -> list[list[Strip]]:
    """Lines into rows: a line without a date goes with the nearer dated one that it touches."""
    dated = [strip for strip in strips if strip in starts]
    is_range = len(dated) == 2 and min(len(strip.chunks) for strip in dated) < usual - 1
    if (
        ruled
        and (len(dated) == 1 or is_range)
        and len(strips) <= _TALLEST_ROW
        and not any(s.gap for s in strips[1:])
    ):
        return [strips]
    rows: list[list[Strip]] = []
    for at, strip in enumerate(strips):
        is_loose = (
            strip not in starts
            and len(strip.chunks) < max(usual - 1, 2)
            and not _is_heading(strip, edges, speech)
        )
        above = abs(strip.middle - strips[at - 1].middle) if at else float("inf")
        below = abs(strips[at + 1].middle - strip.middle) if at + 1 < len(strips) else float("inf")
        touches = above < _WRAPPED * strip.height and len(rows[-1]) < _TALLEST_ROW
        # In a cell that is centred, the first line stands half a line above the date.
        follows_its_top = strip in starts and above < 0.8 * strip.height and not starts.intersection(rows[-1])
        if follows_its_top or (is_loose and touches and not below < min(0.8 * strip.height, above * 0.9)):
            rows[-1].append(strip)
        else:
            rows.append([strip])
    return rows


def _cells(row: list[Strip], edges: list[float]) -> list[tuple[str, Ink]]:
    cells = [("", PLAIN)] * (len(edges) + 1)
    for strip in row:
        for chunk in strip.chunks:
            column = _column_of(chunk, edges)
            text, ink = cells[column]
            if not text:
                cells[column] = (chunk.text, chunk.ink)
            elif text[-1] == "-" and text[-2:-1].isalpha():
                cells[column] = (text[: -1 if chunk.text[0].islower() else None] + chunk.text, ink)
            else:
                cells[column] = (text + (" " if chunk.ink == ink else "\n") + chunk.text, ink)
    return cells
