"""The lines whose dates may be those of events, in groups that are set alike."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec.structs import replace

from dogdays.reading.dates import Mention
from dogdays.reading.fields import Role
from dogdays.reading.records.announcements import without_mentions
from dogdays.reading.records.asides import main_dates
from dogdays.reading.records.hints import hint_of
from dogdays.reading.records.marking import event_dates, ink_at, leading_days, letters_beside
from dogdays.reading.records.model import BARE_DAYS, LISTED, POSTED, PROSE, Anchor
from dogdays.reading.records.outline import SIDE, Box, Line, shared_box
from dogdays.reading.records.prominence import has_words
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.speech import Speech

_LETTERS_IN_A_SENTENCE = 90
_WORDS_IN_A_SENTENCE = 9
_WORDS_IN_A_FACT = 14
_SIGN = re.compile(r" ?(?:[.,;:(–|-]|$)")
_END_REACH = 6  # lines from a first day to its last
_STRIPE = re.compile(r"odd|Odd|even\b|Even(?!t)")
_MOST_ECHOES = 3
_SHORTEST_ENTRY = 12  # letters between a day and its deadline
_PRICE = re.compile(r"[\d.,–-]+ ?(?:[€$£]|EUR|CHF)|(?:[€$£]|EUR|CHF) ?[\d.,–-]+")
_MOST_DATES = 60
_LINES_IN_A_CARD = 8


def anchor_groups(lines: list[Line], taken: bytearray, scopes: Scopes, speech: Speech) -> list[list[Anchor]]:
    """The most calendar-like group comes first."""
    groups: dict[tuple[object, ...], list[Anchor]] = defaultdict(list)
    bare_days = scopes.names_months()
    dated = [
        (_dated(line, lines, speech) if line.dates else None) or _bare(line, lines, scopes, speech)
        for line in lines
        if not taken[line.number] and (line.dates or bare_days or lines[line.number - 1].dates)
    ]
    anchors = _without_dateline(_as_their_lists([anchor for anchor in dated if anchor]), speech)
    anchors = main_dates(without_mentions(anchors, speech), lines, scopes)
    # Of a box's classes, the one that most of its like have says what it is. The others are states.
    uses = Counter((one.line.box.path, name) for one in anchors for name in _names_of(one.line.box))
    for anchor in anchors:
        box = anchor.line.box
        is_entry = anchor.sort == BARE_DAYS or (box.tag == "li" and (anchor.weight < 1 or _is_striped(box)))
        names = [] if is_entry else _names_of(box)
        name = max(names, key=lambda name: uses[box.path, name], default="")
        name = "entry" if anchor.sort == PROSE and anchor.is_entry else name
        groups[anchor.sort, box.path, name, anchor.line.ink.marks & SIDE].append(anchor)
    found = [group[:1] if _say_one_day(group) else group for group in groups.values()]
    found = [group for group in found if len(group) > 1 or _stands_alone(group[0])]
    return sorted(found, key=lambda group: (group[0].sort, -sum(anchor.weight for anchor in group)))


def _as_their_lists(anchors: list[Anchor]) -> list[Anchor]:
    """An item that is worded as a sentence is an entry like the others of its list."""
    items = [one for one in anchors if one.line.box.tag == "li" and one.line.box.first == one.line.number]
    sorts = Counter((one.line.box.path, one.sort) for one in items)
    for one in items:
        path = one.line.box.path
        if one.sort == PROSE and sorts[path, LISTED] >= max(2, sorts[path, PROSE] / 2):
            one.sort, one.weight = LISTED, 0.45
    return anchors


def _without_dateline(anchors: list[Anchor], speech: Speech) -> list[Anchor]:
    """A letter opens or ends with its town and the day on which it was written."""

    def is_dateline(anchor: Anchor) -> bool:
        text, mention = anchor.line.text, anchor.mentions[0]
        town, comma, rest = text[: mention.begin].partition(",")
        is_alone = (
            comma and len(rest) < 6 and mention.stop == len(text) and not (mention.last or mention.time)
        )
        return bool(is_alone) and speech.is_town[town]

    found = [anchor for anchor in (*anchors[:3], *anchors[3:][-3:]) if is_dateline(anchor)]
    if len(anchors) < 2 or len(found) != 1 or found[0] not in (anchors[0], anchors[-1]):
        return anchors
    day, today = found[0].mentions[0].first, speech.today
    is_past = day.year and (day.year, day.month or 0, day.day) <= (today.year, today.month, today.day)
    return [anchor for anchor in anchors if anchor is not found[0]] if is_past else anchors


def _names_of(box: Box) -> list[str]:
    return [name for name in box.classes.split()[:6] if not name[-1].isdigit()]


def _say_one_day(group: list[Anchor]) -> bool:
    """The page of one event gives its day again and again, each time in other words."""
    if not 1 < len(group) <= _MOST_ECHOES or any(anchor.mentions[0].weak for anchor in group):
        return False
    days = {(one.first.day, one.first.month) for anchor in group for one in anchor.mentions}
    wordings = {anchor.line.text[anchor.mentions[0].begin :].partition(":")[0][:12] for anchor in group}
    return len(days) == 1 and len(wordings) == len(group) and sum(anchor.is_entry for anchor in group) < 2


def _is_striped(box: Box) -> bool:
    return bool(_STRIPE.search(box.classes))


def _stands_alone(anchor: Anchor) -> bool:
    mention = anchor.mentions[0]
    return (not mention.weak or anchor.is_entry) and (
        anchor.sort != BARE_DAYS or mention.first.weekday is not None
    )


def _dated(line: Line, lines: list[Line], speech: Speech) -> Anchor | None:
    if not (mentions := event_dates(line)[:_MOST_DATES]):
        return None
    first = mentions[0]
    beside = letters_beside(line, mentions)
    if 3 < beside < 20 and not first.label_begin and speech.is_button[line.text[mentions[-1].stop :]]:
        beside = 0
    opening = [word for word in line.text[: first.label_begin].split() if word[0].isalnum()]
    leads = len(opening) < 3 and all(map(speech.sections.leads_to_date, opening))
    if first.weak and opening:
        return None
    if line.box.tag in ("td", "th") and _heads_a_price(line, lines):
        return None
    hint = hint_of(line, ink_at(line, first.begin))
    if hint is Role.END and _follows_a_date(line, lines):
        return None
    if hint is Role.POSTED:
        return Anchor(line, mentions[:1], POSTED, 1)
    if len(opening) > 1 and len(mentions) == 1 and speech.sections.sets_limit(" ".join(opening[-4:])):
        return None
    if (
        len(opening) > 1
        and speech.sections.sets_start(opening[-1])
        and not (first.last or speech.names_event(line.text[:200]))
    ):
        return None  # "available from"
    label, colon, _ = line.text[: first.label_begin].partition(":")
    if colon and speech.role[label] in (Role.PERSON, Role.IGNORE, Role.POSTED) and not speech.kinds[label]:
        return None
    is_told = sum(word.islower() for word in opening) > 2 or line.text.count(" ") >= _WORDS_IN_A_SENTENCE
    sentence = (
        is_told and line.text[-1] in ".!?:" and (first.stop < len(line.text) or not line.text[-2].isdigit())
    )
    if first.weak and first.first.day < 24 and "." in line.text[: first.stop] and not beside:
        return Anchor(line, mentions, LISTED, 0.4)  # it may as well be a time
    if line.role is Role.DATE or (first.label_begin < first.begin and not sentence):
        return Anchor(line, mentions, LISTED, 1.2)
    if len(mentions) > 2 and all(later.begin - one.stop < 8 for one, later in pairwise(mentions)):
        return Anchor(line, mentions, LISTED, 1 if beside <= 3 else 0.8)
    is_set_off = line.text[first.stop : first.stop + 2].strip() in (":", "-", "–") or line.box.tag == "li"
    opens_with_date = leads and (is_set_off or not opening)
    if line.box.tag == "li" and beside <= _LETTERS_IN_A_SENTENCE and mentions[-1].stop >= len(line.text) - 1:
        sentence = False  # an item that ends with its date, however many words lead up to it
    if not line.level and not opens_with_date and _is_set_off(line, first, speech):
        return Anchor(line, mentions, LISTED, 0.45)
    if not line.level and not opens_with_date and (sentence or beside > _LETTERS_IN_A_SENTENCE):
        return Anchor(line, mentions, PROSE, 1)
    if line.role is Role.DESCRIPTION or (hint is Role.DESCRIPTION and beside > 10):
        return Anchor(line, mentions[:1], PROSE, 1)
    return Anchor(
        line,
        mentions,
        LISTED,
        1 if beside <= 3 or line.level or hint is Role.DATE else 0.8 if leads else 0.45,
    )


def _heads_a_price(line: Line, lines: list[Line]) -> bool:
    """A row with a date and nothing else but what it costs from then on."""
    row = line.box.parent
    others = lines[line.number + 1 : row.stop] if row and row.first == line.number else []
    return bool(others) and len(line.text) < 30 and all(_PRICE.fullmatch(other.text) for other in others)


def _follows_a_date(line: Line, lines: list[Line]) -> bool:
    above = reversed(lines[max(line.number - _END_REACH, 0) : line.number])
    nearest = next((other for other in above if other.dates or other.level), None)
    if nearest is None or not event_dates(nearest):
        return False
    return shared_box(nearest.box, line.box).tag not in ("ul", "ol")


def _is_set_off(line: Line, mention: Mention, speech: Speech) -> bool:
    """Between signs, as one of a row of facts: "Ely: spring trial, on 3 May. Entries by post"."""
    words = line.text[: mention.begin].split()
    while words and speech.sections.leads_to_date(words[-1]):
        words.pop()
    is_between = (
        0 < len(words) < _WORDS_IN_A_FACT
        and words[-1][-1] in ",:–-|"
        and _SIGN.match(line.text, mention.stop)
    )
    return (
        bool(is_between)
        and speech.names_event(fact := " ".join(words))
        and not speech.sections.narrates(fact)
    )


def _bare(line: Line, lines: list[Line], scopes: Scopes, speech: Speech) -> Anchor | None:
    if line.dates and line.dates[0].label_begin < _SHORTEST_ENTRY:
        return None
    if line.role not in (None, Role.DATE, Role.DAY) or not (days := leading_days(line, speech)):
        return None
    period = scopes.period_at(line.number)
    if own := _month_below(line, scopes):
        period = scopes.period_at(own)
        if period and period.month and days[0].stop == len(line.text):
            first = replace(days[0].first, month=period.month, year=period.year)
            return Anchor(line, [replace(days[0], first=first)], BARE_DAYS, 1)
    if not period or not period.month:
        return _in_the_month_above(line, days[0], lines[line.number - 1], speech)
    stop, text = days[0].stop, line.text
    set_off = (
        stop == len(text) or text[stop - 1] in ".:-–" or text[stop - 1].isalpha() or text[stop + 1] in "-–:|"
    )
    own_run = bool(line.runs) and line.runs[1][0] == stop + 1
    if set_off or own_run or days[0].first.weekday is not None or days[0].last:
        return Anchor(line, days, BARE_DAYS, 1)
    return None


def _in_the_month_above(line: Line, day: Mention, above: Line, speech: Speech) -> Anchor | None:
    """In "Fri 27 March ..." and "Sun 29 ...", one below the other, the month is not said again."""
    is_alike = line.number and above.box.path == line.box.path and above.dates and not above.dates[0].begin
    if not is_alike or line.dates or day.first.weekday is None or not has_words(above, speech):
        return None
    last = above.dates[0].first
    if not last.month or last.weekday is None or not 0 < day.first.day - last.day:
        return None
    line.dates = [replace(day, first=replace(day.first, month=last.month, year=last.year))]
    return Anchor(line, list(line.dates), LISTED, 0.8)


def _month_below(line: Line, scopes: Scopes) -> int | None:
    """The line in the day's own card that gives its month, if it comes after the day."""
    for box in line.box.lineage(3):
        if box.stop - box.first <= _LINES_IN_A_CARD and box.parent:
            found = sorted(scopes.period_lines.intersection(range(box.first, box.stop)))
            if found:
                return found[0] if found[0] > line.number else None
    return None
