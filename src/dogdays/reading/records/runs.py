"""Records that have no box of their own: which of the lines between two dates go with which."""

from collections import Counter
from itertools import takewhile

from msgspec import Struct

from dogdays.events import Status
from dogdays.reading.records.bits import EDGES
from dogdays.reading.records.model import LISTED, PROSE, Anchor
from dogdays.reading.records.outline import SIDE, Box, Line, child_around, shared_box
from dogdays.reading.records.prominence import BOLD, HEADING, Style, has_words, prominence, style_of
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.speech import Speech

_MOST_BEFORE = 24
_MOST_AFTER = 40
_BEFORE_THE_FIRST = 6
_USUAL = 0.6
_LOOSE = frozenset(
    ["p", "tr", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "summary", "header"]
)  # boxes that hold part of a record


class Unit(Struct, eq=False, gc=False):
    """The lines that surely go with a date, and the box they are one of several parts of."""

    anchor: Anchor
    box: Box | None
    first: int
    stop: int
    within: Box

    @classmethod
    def around(cls, anchor: Anchor, boxes: list[Box]) -> "Unit":
        line = anchor.line
        if not boxes:
            return cls(anchor, None, line.number, line.number + 1, line.box)
        box = boxes[-1]
        return cls(anchor, box, box.first, box.stop, box.parent or box)


def _outside(lines: list[Line], barrier: Line, unit: Unit) -> list[Line]:
    """Lines that share a box of their own with another date belong to that one."""
    if not barrier.dates:
        return lines
    return [line for line in lines if shared_box(line.box, barrier.box).depth <= unit.within.depth]


def _is_in_a_card(heading: Line, first: Line | None, day: Line) -> bool:
    """Below a day's line, a card that has begun is read to its end, and like cards follow."""
    card = child_around(day.box.parent or day.box, heading)
    if card is None or card is heading.box or card.first <= day.number:
        return False
    return card.first < heading.number or (first is not None and style_of(first) == style_of(heading))


class Runs:
    def __init__(
        self, lines: list[Line], taken: bytearray, waiting: dict[int, Anchor], scopes: Scopes, speech: Speech
    ) -> None:
        self.lines, self.taken, self.waiting, self.scopes, self.speech = lines, taken, waiting, scopes, speech

    def lines_of(self, units: list[Unit]) -> list[list[Line]]:
        own = [self.lines[unit.first : unit.stop] for unit in units]
        ranks = [self._rank(lines) for lines in own]
        if all(self._is_card(unit, rank) for unit, rank in zip(units, ranks, strict=True)):
            return own
        stops = [0, *(unit.stop for unit in units[:-1])]
        firsts = [*(unit.first for unit in units[1:]), len(self.lines)]
        before = [self._before(unit, limit) for unit, limit in zip(units, stops, strict=True)]
        after = [self._after(unit, limit) for unit, limit in zip(units, firsts, strict=True)]
        openers = self._openers(units, ranks, before, after)
        if not any(openers):
            openers = self._own_headings(own, before, after)
            is_uneven = True
        else:
            is_uneven = False
        starts = [
            opener.number if opener else unit.first for unit, opener in zip(units, openers, strict=True)
        ]
        records: list[list[Line]] = []
        longest = 0
        for at, unit in enumerate(units):
            lines = self.lines[starts[at] : unit.stop]
            if not self._is_card(unit, ranks[at]):
                limit = starts[at + 1] if at + 1 < len(units) else len(self.lines)
                is_last = at + 1 == len(units) or units[at + 1].within is not unit.within
                tail = self._tail(lines, [line for line in after[at] if line.number < limit], limit)
                longest = longest if is_last else max(longest, len(tail))
                lines += self._last_tail(tail, longest) if is_last and at else tail
            follows = at > 0 and units[at - 1].stop == unit.first
            is_bare = not self._has_words(own[at] if follows and openers[at - 1] else lines)
            if not openers[at] and (follows or not is_uneven) and is_bare:
                # One more date of the title above.
                above = records[-1][:1] if records and any(openers) else []
                lines = [line for line in above if not line.dates] + lines
            records.append(lines)
        return records

    def _rank(self, lines: list[Line]) -> int:
        best = 0
        for line in lines:
            if (best := max(best, self._prominence(line))) == HEADING:
                break
        return best

    def _prominence(self, line: Line) -> int:
        return 0 if line.number in self.scopes.period_lines else prominence(line, self.speech)

    def _has_words(self, lines: list[Line]) -> bool:
        return any(has_words(line, self.speech) for line in lines)

    def _is_card(self, unit: Unit, rank: int) -> bool:
        if unit.box is None or unit.box.tag in _LOOSE or not rank:
            return False
        return unit.box.tag in ("li", "article") or (unit.stop - unit.first > 1 and rank == HEADING)

    def _is_barrier(self, line: Line, unit: Unit) -> bool:
        if self.taken[line.number] == 1 or line.number in self.scopes.period_lines:
            return True
        if (line.ink.marks ^ unit.anchor.line.ink.marks) & SIDE:
            return True
        other = self.waiting.get(line.number)
        if other is None or not (other.is_entry or other.sort in (LISTED, unit.anchor.sort)):
            return False
        its, ours = other.mentions[0].first, unit.anchor.mentions[0].first
        return (other.is_entry or other.weight > 0.7) and (its.day, its.month) != (ours.day, ours.month)

    def _before(self, unit: Unit, limit: int) -> list[Line]:
        """The free lines above a unit, nearest first."""
        reach = _MOST_BEFORE if limit > unit.within.first else _BEFORE_THE_FIRST
        found: list[Line] = []
        for number in range(unit.first - 1, max(limit, unit.within.first, unit.first - reach) - 1, -1):
            if self.lines[number + 1].gap == 2 or self._is_barrier(self.lines[number], unit):
                return _outside(found, self.lines[number], unit)
            found.append(self.lines[number])
        return found

    def _after(self, unit: Unit, limit: int) -> list[Line]:
        found: list[Line] = []
        for line in self.lines[unit.stop : min(limit, unit.within.stop, unit.stop + _MOST_AFTER)]:
            if line.gap == 2 or self._is_barrier(line, unit):
                return _outside(found, line, unit)
            found.append(line)
        return found

    def _openers(
        self, units: list[Unit], ranks: list[int], before: list[list[Line]], after: list[list[Line]]
    ) -> list[Line | None]:
        """For each unit the line above it where its record begins, if records begin before their date."""
        none: list[Line | None] = [None] * len(units)
        if not any(before):
            return none
        if len(units) == 1 and not ranks[0] and (title := self._title_over(before[0], after[0])):
            line = units[0].anchor.line
            own = self.speech.kinds[line.text[:200]] or line.text[
                : line.dates[0].begin if line.dates else 0
            ].endswith(": ")
            names_itself = own and title.level != 1 and has_words(line, self.speech)
            return (
                none
                if names_itself and not self.speech.kinds[title.text]
                else [self._with_club(title, before[0])]
            )
        style = self._title_style(ranks, before, after)
        if style is not None:
            above = [self._first_in(style, lines) for lines in before]
            below = [self._first_in(style, lines) for lines in after]
            return above if self._titles_lead(units, above, below) else none
        if sum(map(bool, ranks)) >= _USUAL * len(units):
            return none
        # No line stands out. Then empty lines, labels or the two ends of the list show the way.
        blocks = [self._block_start(unit, lines) for unit, lines in zip(units, before, strict=True)]
        if sum(map(bool, blocks)) >= _USUAL * len(units) and any(
            self.lines[u.stop - 1].gap == 0 for u in units
        ):
            return blocks
        if sum(self._has_words(self.lines[unit.first : unit.stop]) for unit in units) * 2 >= len(units):
            return none
        if lead := self._lines_in_front(before, after):
            return [lines[lead - 1] for lines in before]
        labelled = all(unit.anchor.weight > 1 for unit in units) and not self._has_words(after[0][:1])
        if labelled or not self._has_words(after[-1]):
            titles = [next((line for line in lines if self._is_plain_title(line)), None) for lines in before]
            return titles if labelled or sum(map(bool, titles)) * 3 >= len(units) else none
        return none

    def _own_headings(
        self, own: list[list[Line]], before: list[list[Line]], after: list[list[Line]]
    ) -> list[Line | None]:
        bare = [above for lines, above in zip(own, before, strict=True) if not self._has_words(lines)]
        is_usual = sum(bool(above) and self._prominence(above[0]) >= BOLD for above in bare) > _USUAL * len(
            bare
        )
        return [self._own_heading(*around, is_usual) for around in zip(own, before, after, strict=True)]

    def _own_heading(
        self, own: list[Line], above: list[Line], below: list[Line], is_usual: bool
    ) -> Line | None:
        """In an uneven list, dates that are followed by mere details go by the title right above them."""
        if not above or above[0].dates:
            return None
        if self._prominence(above[0]) < BOLD and not (
            above[0].text.endswith(":") and has_words(above[0], self.speech)
        ):
            return None
        if not (self._names(above[0]) or self.speech.kinds[above[0].text]):
            return None
        if (is_usual or self.speech.names_event(above[0].text)) and not self._has_words(own):
            is_titled = any(
                self.speech.names_event(line.text[:80]) or self._prominence(line)
                for line in below[:1]
                if not line.gap
            )
            return None if is_titled else above[0]
        for line in (*own, *below[:1]):
            words = line.text[line.dates[-1].stop :].strip(EDGES) if line.dates else line.text
            is_next = line in below and style_of(line) == style_of(above[0])
            if not is_next and has_words(line, self.speech) and not (words and self.speech.is_detail[words]):
                return None
        return (
            None
            if below and style_of(below[0]) == style_of(above[0]) and not self._has_words(own)
            else above[0]
        )

    def _title_over(self, above: list[Line], below: list[Line]) -> Line | None:
        """A lone date goes by the heading above it, unless a greater one comes right after it."""
        headings = [line for line in above if self._prominence(line) == HEADING]
        if headings and not self._names(headings[0]) and any(map(self._prominence, below[:2])):
            return None  # it opens a section, and the title follows
        titles = [line for line in headings if self._names(line)]
        title = titles[0] if titles else None
        while title and (higher := self.lines[title.number - 1]) in titles and 0 < higher.level < title.level:
            if not self.speech.town_in[title.text] and not self.speech.is_venue[title.text]:
                break
            title = higher
        outshone = title and any(0 < line.level < title.level for line in below[:1])
        return None if outshone else title

    def _with_club(self, title: Line, above: list[Line]) -> Line:
        """On a poster, the club stands above the title."""
        over = self.lines[title.number - 1]
        return over if over in above and self.speech.is_club[over.text[:80]] and over.level != 1 else title

    def _lines_in_front(self, before: list[list[Line]], after: list[list[Line]]) -> int:
        """Where all entries are equally long, what the last lacks below its date stands above the first."""
        lengths = {len(lines) for lines in (*after[:-1], *before[1:])}
        if len(after) < 3 or len(lengths) > 1 or not after[-1]:
            return 0
        lead = lengths.pop() - len(after[-1])
        plain = list(takewhile(lambda line: not line.level, before[0]))
        return lead if 0 < lead == len(plain) and self._is_plain_title(plain[-1]) else 0

    def _is_plain_title(self, line: Line) -> bool:
        return (
            self._names(line)
            and has_words(line, self.speech)
            and (":" not in line.text or bool(self.speech.kinds[line.text]))
        )

    def _title_style(
        self, ranks: list[int], before: list[list[Line]], after: list[list[Line]]
    ) -> Style | None:
        """The most prominent style that nearly every date has beside it, and that outshines its own lines."""
        counts: Counter[tuple[int, Style]] = Counter()
        for own, above, below in zip(ranks, before, after, strict=True):
            near = above[:_BEFORE_THE_FIRST] + below[:_BEFORE_THE_FIRST] + above[_BEFORE_THE_FIRST:]
            counts.update(
                {(rank, style_of(line)): 1 for line in near if (rank := self._prominence(line)) > own}
            )
        titles = {line for lines in before + after for line in lines}
        total = Counter(style_of(line) for line in titles if line.level or line.ink.marks or line.ink.link)
        dates_only = not any(ranks) and len(ranks) > 1
        usual = [
            (rank, style)
            for (rank, style), count in counts.items()
            if count >= _USUAL * len(ranks)
            and (total[style] >= _USUAL * len(ranks) or (dates_only and style[3]))
        ]
        return max(usual, key=lambda key: (key[0], counts[key]))[1] if usual else None

    def _first_in(self, style: Style, lines: list[Line]) -> Line | None:
        return next((line for line in lines if style_of(line) == style and self._prominence(line)), None)

    def _titles_lead(self, units: list[Unit], above: list[Line | None], below: list[Line | None]) -> bool:
        # A title between two dates counts for both, so this is decided at the ends of the list.
        up = [
            unit.first - line.number
            for unit, line in zip(units, above, strict=True)
            if line and self._names(line)
        ]
        down = [line.number - unit.stop + 1 for unit, line in zip(units, below, strict=True) if line]
        if (len(up) != len(down) and len(units) > 1) or not up or not down:
            return len(up) > len(down)
        is_headed = all(line.level for line in above if line) and not any(u.anchor.line.level for u in units)
        if is_headed and len(units) > 1 and sum(up) <= 3 * sum(down):
            return True  # what stands below a heading is its section
        if sum(up) != sum(down):
            return sum(up) < sum(down)
        return not all(unit.anchor.line.level for unit in units) and all(line.level for line in above if line)

    def _names(self, line: Line) -> bool:
        return not self.scopes.is_section_name(line.text)

    def _block_start(self, unit: Unit, above: list[Line]) -> Line | None:
        """The line after the last empty one, where that is not the date's own."""
        if self.lines[unit.first].gap or not above:
            return None
        start = next((line for line in above[:4] if line.gap or line.number == unit.within.first), None)
        return start if start and not start.level and self._names(start) else None

    def _tail(self, lines: list[Line], free: list[Line], limit: int) -> list[Line]:
        """The lines below that belong to the record: all, up to the next heading that is not its own."""
        level = min((line.level for line in lines if line.level), default=0)
        titled = self._rank(lines) >= BOLD or (lines[0].level == 0 and self._has_words(lines))
        prose = any(anchor and anchor.sort == PROSE for anchor in map(self.waiting.get, (lines[0].number,)))
        first = None  # of the headings
        for at, line in enumerate(free):
            rank = self._prominence(line)
            if rank and titled and self.speech.status[line.text] is Status.SCHEDULED:
                is_section = line.level and (not level or line.level <= level)
                if is_section and not level and _is_in_a_card(line, first, lines[0]):
                    continue
                heads_next = rank == BOLD and line.number == limit - 1 and not line.runs and (at or line.gap)
                if is_section or heads_next or prose:
                    return free[:at]
            if line.level and line.dates and not rank:
                return free[:at]
            titled = titled or rank >= BOLD
            first = first or (line if line.level else None)
        return free

    def _last_tail(self, tail: list[Line], longest: int) -> list[Line]:
        """Nothing ends the last record of a list, so it may be only a little longer than the others."""
        for at, line in enumerate(tail[longest:], longest):
            is_fact = line.role or line.dates or self.speech.role[line.text.partition(":")[0]]
            if not is_fact and (line.gap or at >= longest + 2):
                return tail[:at]
        return tail
