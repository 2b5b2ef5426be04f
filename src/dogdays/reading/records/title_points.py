"""How much one bit of a record looks like its title: by its setting, its wording and its company."""

import re

from dogdays.events import Status
from dogdays.reading.fields import Role
from dogdays.reading.records.bits import Bit
from dogdays.reading.records.hints import is_in_description
from dogdays.reading.records.model import Record
from dogdays.reading.records.outline import BUTTON, SIDE, SMALL, STRONG
from dogdays.reading.records.parts import is_one_name
from dogdays.reading.records.prominence import LONGEST_TITLE
from dogdays.reading.records.speech import Speech

POINTS_BY_ROLE = {Role.TITLE: 8.0, None: 0.0, Role.KIND: -0.5, Role.ORGANISER: -0.2, Role.DESCRIPTION: -1.5}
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
_NO_NAME = re.compile(r"https?://|www\.|\S@\S|[€$£]\s?\d|\d\s?(?:[€$£]|EUR|CHF)|^©")
_LONG = 90
_FAR_BELOW = 5  # lines after the date, where a heading opens another section

Option = tuple[float, object, Bit]  # points, the slot in which it competes, and the bit


def setting_points(bit: Bit, record: Record) -> float:
    """Points for where a bit stands and how it is set."""
    ink = bit.ink
    score = POINTS_BY_ROLE[bit.role] + (_BY_HINT.get(bit.hint, 0) if bit.hint else 0)
    if ink.level:
        score += 4.4 - 0.38 * ink.level + (bit.line is record.anchor and bit.text.count(" ") > 0)
    elif ink.marks & STRONG:
        score += 1.5
    if ink.link:
        score += 0.8 if abs(bit.offset) < 3 else 0.3
    if ink.level and bit.offset > _FAR_BELOW:
        score -= 2.5
    if len(bit.line.runs) > 4 and len({other.link for _, other in bit.line.runs}) > 3:
        score -= 4  # a menu
    if bit.offset == -1 and not ink.level and bit.line.text[-1] == ":":
        score -= 3  # the date's label
    if ink.marks & (BUTTON | SMALL):
        score -= 1.5
    if (ink.marks ^ record.anchor.ink.marks) & SIDE and ink.level != 1:
        score -= 4
    if is_in_description(bit.line, record.box):
        score -= 2.5
    if len(bit.text) > _LONG:
        score -= 3 if len(bit.text) > LONGEST_TITLE else 1
    return score - 0.08 * min(abs(bit.offset), 20)


def wording_points(bit: Bit, speech: Speech) -> float:
    """Points for what a bit says."""
    text, level = bit.text, bit.ink.level
    score = -1.0 if text[-1] == "." and text.count(" ") > 4 else 0.0
    if len(text) > _LONG:
        return score
    if speech.kinds[text]:
        score += 1.2 if " " in text or len(text) > 10 else -1.5 * (level > 3)
    elif bit.role is None and len(text) < 50:
        score += 0.4 * speech.is_occasion[text]
        if speech.status[text] is not Status.SCHEDULED:
            score -= 1.5
        if not level and speech.is_venue[text]:
            score -= 1
        elif is_place(text, speech):
            score -= 2.5 if not level else 3.2 if speech.town_in[text] == text else 1
    if len(text) < (40 if level else 16) and speech.sections.is_only_calendar(text):
        score -= 6 - 2 * bool(speech.kinds[text]) if level else 0 if speech.kinds[text] else 2
    elif level and len(text) < 50 and speech.cue[text] and not speech.names_event(text):
        score -= 1.5
    elif level and len(text) < 24 and speech.role[text] not in (None, Role.TITLE):
        score -= 4
    if " " not in text and text.isupper() and not level:
        score -= 0.5  # as categories are set
    if speech.is_detail[text] and not (level and text[0].islower()):
        score -= 1 + bool(level) + speech.sections.presents(text)
    if level and text[-1] in "!?:" and not speech.names_event(text):
        score -= 2  # it calls out to the reader
    if " " in text and speech.sections.points_to_one(text):
        score -= 5 if level else 3
    if text[0] == "(" and text[-1] == ")":
        score -= 1.5
    if _NO_NAME.search(text):
        score -= 3
    if not level and bit.hint is not Role.TITLE:
        score -= 4 * (len(text) < 3) + (len(text) < 4)
    return score - 0.7 * text[0].islower()


def is_place(text: str, speech: Speech) -> bool:
    if text.count(" ") > 4:
        return False
    if is_one_name(text):
        return speech.is_town[text]
    place = speech.place[text]
    return bool(place.town and not place.venue and (place.postcode or speech.is_town[place.town]))


def points_lost_to(bit: Bit, options: list[Option], speech: Speech) -> float:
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
    is_set_as_title = bit.ink.level or bit.hint is Role.TITLE
    if is_club or (is_set_as_title and bit.text.count(" ") < 3 and is_place(bit.text, speech)):
        texts = (other.text for other in others if other.role in (None, Role.KIND) and len(other.text) < 60)
        names = (
            text
            for text in texts
            if (" " in text or len(text) > 10) and not text.isupper() and not speech.is_club[text]
        )
        return 3 * any(speech.kinds[text] or (bit.role and speech.is_occasion[text]) for text in names)
    return 0
