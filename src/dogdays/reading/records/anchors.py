"""The lines whose dates may be those of events, in groups that are set alike."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from msgspec import Struct

from dogdays.reading.dates import Day, Mention
from dogdays.reading.fields import Role
from dogdays.reading.records.hints import hint_of
from dogdays.reading.records.marking import event_dates, ink_at, leading_days, letters_beside
from dogdays.reading.records.outline import Box, Line
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.speech import Speech

# Groups are tried in this order.
LISTED, BARE_DAYS, PROSE, POSTED = range(4)
_LETTERS_IN_A_SENTENCE = 90
_WORDS_IN_A_SENTENCE = 9
_MOST_DATES = 60
_LONGEST_WITH_PROGRAMME = 5  # days
_LINES_IN_A_PROGRAMME = 40


class Anchor(Struct, eq=False, gc=False):
    line: Line
    mentions: list[Mention]
    sort: int
    weight: float


def anchor_groups(lines: list[Line], taken: bytearray, scopes: Scopes, speech: Speech) -> list[list[Anchor]]:
    """The most calendar-like group comes first."""
    groups: dict[tuple[object, ...], list[Anchor]] = defaultdict(list)
    bare_days = scopes.names_months()
    dated = [
        _dated(line, speech) if line.dates else _bare(line, scopes, speech)
        for line in lines
        if not taken[line.number] and (line.dates or bare_days)
    ]
    anchors = list(_without_programmes([anchor for anchor in dated if anchor], speech))
    # Of a box's classes, the one that most of its like have says what it is. The others are states.
    uses = Counter((one.line.box.path, name) for one in anchors for name in _names_of(one.line.box))
    for anchor in anchors:
        box = anchor.line.box
        names = _names_of(box) if anchor.sort != BARE_DAYS else []
        name = max(names, key=lambda name: uses[box.path, name], default="")
        groups[anchor.sort, box.path, name].append(anchor)
    found = [group for group in groups.values() if len(group) > 1 or _stands_alone(group[0])]
    return sorted(found, key=lambda group: (group[0].sort, -sum(anchor.weight for anchor in group)))


def _names_of(box: Box) -> list[str]:
    return [name for name in box.classes.split()[:6] if not name[-1].isdigit()]


def _without_programmes(anchors: list[Anchor], speech: Speech) -> Iterator[Anchor]:
    """Plain lines for the single days of the event just above them are its programme."""
    at = 0
    while at < len(anchors):
        yield (owner := anchors[at])
        days = list(takewhile(partial(_is_day_of, owner, speech), anchors[at + 1 : at + 12]))
        is_programme = len({day.mentions[0].first.day for day in days}) > 1
        at += 1 + len(days) * is_programme


def _is_day_of(owner: Anchor, speech: Speech, anchor: Anchor) -> bool:
    span, line, mention = owner.mentions[0], anchor.line, anchor.mentions[0]
    if not span.last or mention.last or anchor.weight >= 1 or line.ink.link or speech.is_club[line.text]:
        return False
    length = _days_from(span.first, span.last)
    is_near = line.number - owner.line.number <= _LINES_IN_A_PROGRAMME
    return is_near and 0 <= _days_from(span.first, mention.first) <= length <= _LONGEST_WITH_PROGRAMME


def _days_from(first: Day, later: Day) -> int:
    return ((later.month or 0) - (first.month or 0)) * 31 + later.day - first.day


def _stands_alone(anchor: Anchor) -> bool:
    mention = anchor.mentions[0]
    return not mention.weak and (anchor.sort != BARE_DAYS or mention.first.weekday is not None)


def _dated(line: Line, speech: Speech) -> Anchor | None:
    if not (mentions := event_dates(line)[:_MOST_DATES]):
        return None
    first = mentions[0]
    beside = letters_beside(line, mentions)
    opening = [word for word in line.text[: first.label_begin].split() if word[0].isalnum()]
    leads = len(opening) < 3 and all(map(speech.sections.leads_to_date, opening))
    if first.weak and opening:
        return None
    hint = hint_of(line, ink_at(line, first.begin))
    if hint is Role.END:
        return None
    if hint is Role.POSTED:
        return Anchor(line, mentions[:1], POSTED, 1)
    if line.role is Role.DATE or first.label_begin < first.begin:
        return Anchor(line, mentions, LISTED, 1.2)
    sentence = (
        line.text[-1] in ".!?"
        and line.text.count(" ") >= _WORDS_IN_A_SENTENCE
        and first.stop < len(line.text)
    )
    opens_with_date = leads and not opening
    if not line.level and not opens_with_date and (sentence or beside > _LETTERS_IN_A_SENTENCE):
        return Anchor(line, mentions[:1], PROSE, 1)
    if line.role is Role.DESCRIPTION or (hint is Role.DESCRIPTION and beside > 10):
        return Anchor(line, mentions[:1], PROSE, 1)
    return Anchor(
        line, mentions, LISTED, 1 if beside <= 3 or line.level or hint is Role.DATE else 0.8 if leads else 0.6
    )


def _bare(line: Line, scopes: Scopes, speech: Speech) -> Anchor | None:
    if line.role not in (None, Role.DATE, Role.DAY) or not (days := leading_days(line, speech)):
        return None
    period = scopes.period_at(line.number)
    if not period or not period.month:
        return None
    stop, text = days[0].stop, line.text
    set_off = stop == len(text) or text[stop - 1] in ".:" or text[stop + 1] in "-–:|"
    own_run = bool(line.runs) and line.runs[1][0] == stop + 1
    if set_off or own_run or days[0].first.weekday is not None or days[0].last:
        return Anchor(line, days, BARE_DAYS, 1)
    return None
