"""Which bit of each record is its title: by its own looks, and by how its place fares in the whole series."""

import re
from collections import defaultdict

from dogdays.reading.fields import Role
from dogdays.reading.records.bits import Bit
from dogdays.reading.records.model import Record
from dogdays.reading.records.outline import PLAIN, STRONG, Line
from dogdays.reading.records.prominence import LONGEST_TITLE
from dogdays.reading.records.speech import Speech
from dogdays.reading.records.title_points import (
    POINTS_BY_ROLE,
    Option,
    is_place,
    points_lost_to,
    setting_points,
    wording_points,
)

_WORD = re.compile(r"[^\W\d_]{2}")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_HOPELESS = 3.6  # points behind the best setting, which no wording makes up for
_MOST_OPTIONS = 6
_OWN_WORDS = 2.0  # points for the first words on a line that is a whole entry
_VERSUS = ("-", "–", ":", "vs", "vs.")
_ENOUGH = 4


def titles_of(
    records: list[Record], bits: list[list[Bit]], page_title: str, speech: Speech
) -> list[Bit | None]:
    """In a long series that is made from a template, the first records show where the title stands."""
    if len(records) == 1 and (title := _as_the_page_says(records[0], bits[0], page_title, speech)):
        return [title]
    first = (
        _titles_of(records[:_ENOUGH], bits[:_ENOUGH], speech)
        if len(records) > _ENOUGH + 2 and any(map(_is_set_as_title, bits[0]))
        else []
    )
    slots = {title and title.slot for title in first}
    if len(slots) == 1 and all(title and _is_set_as_title(title) for title in first):
        slot = slots.pop()
        found = [[bit for bit in own if bit.slot == slot and _may_name(bit, speech)] for own in bits]
        if all(len(one) == 1 for one in found):
            return [one[0] for one in found]
    return _titles_of(records, bits, speech)


def _as_the_page_says(record: Record, bits: list[Bit], page_title: str, speech: Speech) -> Bit | None:
    """The page of one event bears its name, which a mere section's heading does not."""
    best = _titles_of([record], [_in_its_section(bits, speech)], speech)[0]
    if best is None or best.role or best.ink.level < 2 or speech.kinds[best.text]:
        return best
    if _is_echo(best.text, page_title):
        return best
    echoes = (bit for bit in bits if not bit.role and not bit.offset and _is_echo(bit.text, page_title))
    is_other = (speech.is_club, speech.is_town, speech.is_venue)
    names = (bit for bit in echoes if not any(answers[bit.text] for answers in is_other))
    return next((bit for bit in names if not speech.cue[bit.text]), best)


def _is_echo(text: str, page_title: str) -> bool:
    words = set(_LONG_WORD.findall(text.lower()))
    return len(words.intersection(_LONG_WORD.findall(page_title.lower()))) > 0.6 * len(words)


def is_the_pages(title: str, page_title: str, speech: Speech) -> bool:
    """Whether a page is named after an event of this title, rather than after its club or its calendar."""
    if not _is_echo(title, page_title) or speech.sections.is_only_calendar(title) or speech.cue[title] < 0:
        return False
    return " " in title and (speech.is_occasion[title] or not speech.is_club[title])


def _in_its_section(bits: list[Bit], speech: Speech) -> list[Bit]:
    """Below "Save the date" stands the title, if anything is set like one."""
    for at, bit in reversed(list(enumerate(bits))):
        if (
            bit.offset < 0
            and bit.ink.level > 1
            and speech.cue[bit.text] > 0
            and speech.sections.is_only_calendar(bit.text)
        ):
            near = (other for other in bits[at + 1 :] if other.offset < 3 and not other.role)
            is_titled = any(
                (other.ink.level or other.ink.marks & STRONG) and _may_name(other, speech) for other in near
            )
            return bits[at + 1 :] if is_titled else bits
    return bits


def _titles_of(records: list[Record], bits: list[list[Bit]], speech: Speech) -> list[Bit | None]:
    scored = [_scored(record, own, speech) for record, own in zip(records, bits, strict=True)]
    offered = [options for options in scored[:40] if options]
    if len(offered) > 1 and sum(_are_places(options, speech) for options in offered) > 0.7 * len(offered):
        return [None] * len(records)
    is_exception = len(records) > 3 and len(offered) < 0.5 * min(len(records), 40)
    if is_exception and all(record.mention.first.month and len(record.anchor.text) > 2 for record in records):
        # A remark beside one of many bare dates is no title.
        scored = [
            [option for option in options if _is_more_than_a_remark(option, speech)] for options in scored
        ]
    if all(len(options) < 2 for options in scored):
        return [options[0][2] if options else None for options in scored]
    slots: dict[object, list[tuple[float, str]]] = defaultdict(list)
    for options in scored:
        for score, slot, bit in options:
            slots[slot].append((score, bit.text))
    fares = {slot: _fare(found, len(records)) for slot, found in slots.items()}
    return [
        max(options, key=lambda option: option[0] + fares[option[1]])[2] if options else None
        for options in scored
    ]


def _is_more_than_a_remark(option: Option, speech: Speech) -> bool:
    score, _, bit = option
    return score > 0.5 + _OWN_WORDS * (bit.slot == "entry") or speech.names_event(bit.text)


def _is_set_as_title(bit: Bit) -> bool:
    return bool(bit.ink.level or bit.ink.link or bit.ink.marks & STRONG) or bit.hint is Role.TITLE


def _are_places(options: list[Option], speech: Speech) -> bool:
    return all(
        bit.role is None and not bit.ink.level and (is_place(bit.text, speech) or _is_room(bit, speech))
        for _, _, bit in options
    )


def _is_room(bit: Bit, speech: Speech) -> bool:
    text = bit.text
    is_plain = bit.ink == PLAIN and text.count(" ") < 2
    return is_plain and speech.is_venue[text] and not (speech.kinds[text] or speech.is_club[text])


def _fare(found: list[tuple[float, str]], count: int) -> float:
    """A title's place is filled in every record, and with something else in each."""
    mean = sum(score for score, _ in found) / len(found)
    if count < 3:
        return mean
    different = len({text for _, text in found})
    sameness = 3 if different == 1 and len(found) > 2 else 0
    return mean + 2 * min(len(found) / count, 1) + (5 if count > 5 else 3) * different / len(found) - sameness


def _scored(record: Record, bits: list[Bit], speech: Speech) -> list[Option]:
    named = [bit for bit in bits if bit.role is Role.TITLE and _may_name(bit, speech)]
    if len(named) == 1:
        return [(POINTS_BY_ROLE[Role.TITLE], Role.TITLE, named[0])]
    possible = [bit for bit in named or bits if bit.role in POINTS_BY_ROLE and _WORD.search(bit.text)]
    if len(possible) > 1:
        possible = [bit for bit in possible if not _names_the_day(bit, record, speech)]
    settings = [(setting_points(bit, record) - 0.35 * min(at, 5), bit) for at, bit in enumerate(possible)]
    if own := record.is_entry and next((bit for bit in possible if _opens_entry(bit, record, speech)), None):
        own.slot = "entry"
        settings = [(setting + _OWN_WORDS * (bit is own), bit) for setting, bit in settings]
    options: list[Option] = []
    best = None
    for setting, bit in sorted(settings, key=lambda option: -option[0]):
        if len(options) == _MOST_OPTIONS or (best is not None and setting < best - _HOPELESS):
            break
        if _may_name(bit, speech):
            wording = wording_points(bit, speech)
            best = setting + min(wording, 0) if best is None else best
            options.append((setting + wording, bit.slot, bit))
    if len(options) > 1:
        return [(score - points_lost_to(bit, options, speech), slot, bit) for score, slot, bit in options]
    return options


def _names_the_day(bit: Bit, record: Record, speech: Speech) -> bool:
    """A holiday stands beside its date as a weekday does: before it, or after it in brackets."""
    if bit.line is not record.anchor or bit.text.count(" ") > 1:
        return False
    is_beside = bit.text[0] == "(" or 0 < record.mention.begin - len(bit.text) < 8
    return is_beside and speech.is_not_event[bit.text]


def _opens_entry(bit: Bit, record: Record, speech: Speech) -> bool:
    if bit.line is not record.anchor or bit.role or speech.is_filler[bit.text]:
        return False
    is_label = bit.text.isupper() and " " not in bit.text and not speech.names_event(bit.text)
    return not (is_label or bit.text[0] == "(" or speech.is_detail[bit.text] or is_place(bit.text, speech))


def _may_name(bit: Bit, speech: Speech) -> bool:
    return not speech.is_filler[bit.text] and (
        bit.role is not Role.DESCRIPTION or len(bit.text) <= LONGEST_TITLE
    )


def whole_title(title: Bit, bits: list[Bit], lines: list[Line], speech: Speech) -> str:
    """A title goes on after a line break inside its own element."""
    text, line = title.text, title.line
    if line.label and not title.role and speech.sections.is_side(line.label):
        return " - ".join(bit.text for bit in bits if speech.sections.is_side(bit.label))
    for home, dash, away in zip(lines, lines[1:], lines[2:], strict=False) if line.label else ():
        is_match = dash.text in _VERSUS and line in (home, away) and not (home.role or away.role or dash.role)
        if is_match and dash.label.isdecimal() and not home.label.isdecimal():
            return f"{home.text} - {away.text}"  # two teams, each under its head
    if title in bits and (title.ink.level or title.hint is Role.TITLE or title.ink.link):
        for bit in bits[bits.index(title) + 1 :][:2]:
            goes_on = bit.ink is title.ink and bit.line.box is line.box and bit.line.number == line.number + 1
            if not goes_on or bit.role or bit.line.dates or len(text) + len(bit.text) > 90:
                break
            text, line = f"{text} {bit.text}", bit.line
    return text
