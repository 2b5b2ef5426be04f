"""Which bit of each record is its title: by its own looks, and by how its place fares in the whole series."""

import re
from collections import defaultdict

from msgspec.structs import replace

from dogdays.events import Status
from dogdays.reading.fields import Role
from dogdays.reading.records.bits import EDGES, Bit
from dogdays.reading.records.hints import is_in_description
from dogdays.reading.records.model import Record
from dogdays.reading.records.outline import BUTTON, SIDE, SMALL, STRONG
from dogdays.reading.records.prominence import LONGEST_TITLE
from dogdays.reading.records.speech import Speech

_BY_ROLE = {Role.TITLE: 8.0, None: 0.0, Role.KIND: -0.5, Role.ORGANISER: -0.2, Role.DESCRIPTION: -1.5}
_BY_HINT = {
    Role.TITLE: 2.5,
    Role.KIND: -1.5,
    Role.DATE: -1.5,
    Role.DESCRIPTION: -1.5,
    Role.ORGANISER: -1.5,
    Role.VENUE: -3.5,
    Role.TOWN: -3.5,
    Role.PERSON: -5.0,
    Role.POSTED: -5.0,
}
_WORD = re.compile(r"[^\W\d_]{2}")
_NO_NAME = re.compile(r"https?://|www\.|\S@\S|[€$£]\s?\d|\d\s?(?:[€$£]|EUR|CHF)|^©")
_CAPITAL = r"[A-ZÀ-ÞČŘŠŽŁŚŻ][\w.'’-]*"
_NAME = re.compile(
    rf"(?:\b(?:in|à) )?{_CAPITAL}(?: (?:(?:d[eu]s?|de la|of|am|en|sur) |(?:de )?[dl]['’])?{_CAPITAL})*"
)
_CLAUSE = re.compile(r"[,;:!?]|(?<=[a-zäöüé]{3})\.(?: |$)")


def titles_of(records: list[Record], bits: list[list[Bit]], speech: Speech) -> list[Bit | None]:
    scored = [_scored(record, own, speech) for record, own in zip(records, bits, strict=True)]
    offered = [options for options in scored[:40] if options]
    if len(offered) > 1 and sum(_are_places(options, speech) for options in offered) > 0.7 * len(offered):
        return [None] * len(records)
    is_exception = len(records) > 3 and len(offered) < 0.3 * min(len(records), 40)
    if is_exception and all(record.mention.first.month and len(record.anchor.text) > 2 for record in records):
        # A remark beside one of many bare dates is no title.
        scored = [[option for option in options if option[0] > 0.5] for options in scored]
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


def _are_places(options: list[tuple[float, object, Bit]], speech: Speech) -> bool:
    return all(
        bit.role is None and not bit.ink.level and _is_place(bit.text, speech) for _, _, bit in options
    )


def _fare(found: list[tuple[float, str]], count: int) -> float:
    """A title's place is filled in every record, and with something else in each."""
    mean = sum(score for score, _ in found) / len(found)
    if count < 3:
        return mean
    different = len({text for _, text in found})
    sameness = 3 if different == 1 and len(found) > 2 else 0
    return mean + 2 * min(len(found) / count, 1) + (5 if count > 5 else 3) * different / len(found) - sameness


def _scored(record: Record, bits: list[Bit], speech: Speech) -> list[tuple[float, object, Bit]]:
    named = [bit for bit in bits if bit.role is Role.TITLE and _may_name(bit, speech)]
    if len(named) == 1:
        return [(_BY_ROLE[Role.TITLE], Role.TITLE, named[0])]
    options: list[tuple[float, object, Bit]] = []
    for bit in named or bits:
        if bit.role in _BY_ROLE and _may_name(bit, speech):
            score = _looks(bit, record, speech) - 0.35 * min(len(options), 5)
            options.append((score, bit.slot, bit))
    if len(options) > 1:
        return [(score - _beside_others(bit, options, speech), slot, bit) for score, slot, bit in options]
    return options


def _beside_others(bit: Bit, options: list[tuple[float, object, Bit]], speech: Speech) -> float:
    """What a bit loses by the company it is in."""
    others = [other for _, _, other in options[:12] if other is not bit]
    if bit.ink.level and any(
        other.ink == bit.ink
        and other.line.box.path == bit.line.box.path
        and other.line.box is not bit.line.box
        for other in others
    ):
        return 2  # one of several like headings is a part of the description
    is_club = not bit.ink.level and (
        bit.role is Role.ORGANISER or (len(bit.text) < 80 and speech.is_club[bit.text])
    )
    if is_club or (bit.ink.level and bit.text.count(" ") < 3 and speech.is_town[bit.text]):
        texts = (other.text for other in others if not other.role and len(other.text) < 60)
        names = (text for text in texts if (" " in text or len(text) > 10) and not speech.is_club[text])
        is_occasion = speech.sections.names_occasion
        return 3 * any(speech.kinds[text] or (bit.role and is_occasion(text)) for text in names)
    return 0


def _may_name(bit: Bit, speech: Speech) -> bool:
    text = bit.text
    if not _WORD.search(text) or (bit.role is Role.DESCRIPTION and len(text) > LONGEST_TITLE):
        return False
    if len(text) > 40:
        return True
    if speech.grammar.weekday(text) is not None:
        return False
    if speech.sections.is_document(text) or (
        text[0].isdigit() and speech.sections.is_only_calendar(text[-12:])
    ):
        return False
    if speech.is_button[text] or speech.is_placeholder[text] or speech.grammar.month(text):
        return False
    return speech.status[text] is Status.SCHEDULED or bool(speech.without_status[text])


def _looks(bit: Bit, record: Record, speech: Speech) -> float:
    text, ink = bit.text, bit.ink
    score = _BY_ROLE[bit.role] + (_BY_HINT.get(bit.hint, 0) if bit.hint else 0)
    if ink.level:
        score += 4.2 - 0.3 * ink.level
    elif ink.marks & STRONG:
        score += 1.5
    if ink.link:
        score += 0.8
    if ink.marks & (BUTTON | SMALL):
        score -= 1.5
    if (ink.marks ^ record.anchor.ink.marks) & SIDE and ink.level != 1:
        score -= 4
    score -= 0.08 * min(abs(bit.offset), 20)
    if len(text) > 90:
        return score - (3 if len(text) > LONGEST_TITLE else 1) - (text[-1] == ".")
    if speech.kinds[text]:
        score += 1.2 if " " in text or len(text) > 10 else -1.5 * (ink.level > 3)
    elif bit.role is None and len(text) < 50:
        if speech.status[text] is not Status.SCHEDULED:
            score -= 1.5
        if speech.is_venue[text] and not ink.level:
            score -= 1
        elif _is_place(text, speech):
            score -= 3.2 if ink.level and speech.town_in[text] == text else 1 if ink.level else 2.5
    if ink.level and (speech.sections.is_only_calendar(text) or speech.role[text] not in (None, Role.TITLE)):
        score -= 4
    elif len(text) < 16 and speech.sections.is_only_calendar(text) and not speech.kinds[text]:
        score -= 2
    if is_in_description(bit.line, record.box):
        score -= 2.5
    if _NO_NAME.search(text):
        score -= 3
    return (
        score
        - 4 * (len(text) < 3)
        - (len(text) < 4)
        - (text[-1] == "." and text.count(" ") > 4)
        - 0.7 * text[0].islower()
    )


def _is_place(text: str, speech: Speech) -> bool:
    if text.count(" ") > 4:
        return False
    place = speech.place[text]
    return bool(place.town and not place.venue and (place.postcode or speech.is_town[place.town]))


def name_in_sentence(bits: list[Bit], speech: Speech) -> str | None:
    """Of "Our spring trial will be held on ...", the words that name the event."""
    for bit in bits:
        for clause in _CLAUSE.split(bit.text):
            for stretch in speech.sections.without_narration(clause):
                if speech.kinds[stretch] or speech.sections.names_occasion(stretch):
                    return _name_in(stretch.strip(EDGES + ".").split()[:40], speech)
    return None


def _name_in(words: list[str], speech: Speech) -> str:
    """From the word for the event, with what describes it, up to its town or club."""
    first = next(
        (at for at, word in enumerate(words) if speech.kinds[word] or speech.sections.names_occasion(word)), 0
    )
    while first and not words[first - 1].islower() and not speech.is_club[words[first - 1]]:
        first -= 1
    stop = first + 1
    while stop < min(len(words), first + 7) and not speech.sections.before_town.match(
        " ".join(words[stop : stop + 2])
    ):
        if not words[stop].islower() and speech.is_club[" ".join(words[stop : stop + 3])]:
            break
        stop += 1
    while stop > first + 1 and words[stop - 1].islower() and len(words[stop - 1]) < 4:
        stop -= 1
    name = " ".join(words[first:stop])
    return name[:1].upper() + name[1:]


def clauses_of(bit: Bit, speech: Speech) -> list[Bit]:
    """A sentence in parts that may each be a club or a place."""
    parts = [part for clause in _CLAUSE.split(bit.text) for part in speech.sections.without_narration(clause)]
    names = [name for part in parts[:20] for name in _NAME.findall(part)]
    return [replace(bit, text=name, is_title=False, slot=None) for name in names]


def whole_title(title: Bit, bits: list[Bit]) -> str:
    """A title goes on after a line break inside its own element."""
    text, line = title.text, title.line
    if title in bits and (title.ink.level or title.hint is Role.TITLE or title.ink.link):
        for bit in bits[bits.index(title) + 1 :][:2]:
            goes_on = bit.ink is title.ink and bit.line.box is line.box and bit.line.number == line.number + 1
            if not goes_on or bit.role or bit.line.dates or len(text) + len(bit.text) > 90:
                break
            text, line = f"{text} {bit.text}", bit.line
    return text
