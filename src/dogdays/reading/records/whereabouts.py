"""Where an event is and who holds it: from labels first, then from the look of the unlabelled bits."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from dogdays import places
from dogdays.events import Place, Status
from dogdays.reading.entries import at_coordinates
from dogdays.reading.fields import Role
from dogdays.reading.records.bits import EDGES, Bit
from dogdays.reading.records.outline import BUTTON, SIDE, STRONG
from dogdays.reading.records.parts import LEGAL_FORM, PARTS, Whereabouts, add_place, is_club_name, take_parts
from dogdays.reading.records.speech import Speech

_NUMBERED = re.compile(r" ?\((?:[^()]{1,24})\)$")
_LONGEST_NAME = 110
_NEAR = 8
_IN_ANY_COLUMN = (Role.TITLE, Role.DESCRIPTION)
_NO_PLACES = (Role.PERSON, Role.KIND, Role.POSTED)
_STREET = re.compile(r"\D{4,40} \d{1,3} ?[a-z]?|\d{1,3},? \D{6,40}")
_LABELLED_PLACES = (Role.TOWN, Role.ADDRESS, Role.VENUE)


def whereabouts_in(
    bits: list[list[Bit]], titles: list[Bit | None], texts: list[str], speech: Speech
) -> list[Whereabouts]:
    """For a whole series. Where most records have their club or town in one place, so have the rest."""
    found = [_whereabouts_of(*record, speech) for record in zip(bits, titles, texts, strict=True)]
    _split_like_the_rest(found)
    usual: dict[object, Role] = {}
    towns = [one.place_from for one in found if one.place.town]
    for role, sources in ((Role.TOWN, towns), (Role.ORGANISER, [one.organiser_from for one in found])):
        slots = Counter(bit.slot for bit in sources if bit and bit.slot and not bit.role and not bit.is_title)
        usual |= {
            slot: role
            for slot, count in slots.most_common(1)
            if count >= max(2 - (len(found) == 2), len(found) * 0.4)
        }
    for at, one in enumerate(found if usual else ()):
        lacks = {Role.TOWN: not one.place.town, Role.ORGANISER: one.organiser_from in (None, titles[at])}
        for bit in bits[at]:
            if (usual_role := usual.get(bit.slot)) and lacks[usual_role] and _may_be_a_name(bit, speech):
                bit.hint = usual_role
                found[at] = _whereabouts_of(bits[at], titles[at], texts[at], speech)
    return found


def _split_like_the_rest(found: list[Whereabouts]) -> None:
    """In a column of "TOWN - CLUB", also where neither half is known for what it is."""
    pairs = [
        (one, one.organiser_from.text.partition(" - "))
        for one in found
        if one.organiser_from and one.organiser_from.role and " - " in one.organiser_from.text
    ]
    known = sum(one.place.town == town for one, (town, _, _) in pairs)
    for one, (town, _, club) in pairs if known > max(2, len(found) / 2) else ():
        if not one.place.town or not town.startswith(one.place.town + " ("):
            one.place, one.place_from = replace(one.place, town=town), one.organiser_from
        one.organiser = club


def _may_be_a_name(bit: Bit, speech: Speech) -> bool:
    text = bit.text
    is_other = bit.is_title or speech.is_button[text] or speech.status[text] is not Status.SCHEDULED
    return not is_other and text[0].isupper() and text.count(" ") < 8


def _whereabouts_of(bits: list[Bit], title: Bit | None, text: str, speech: Speech) -> Whereabouts:
    found = Whereabouts(text)
    labelled: dict[Role, list[Bit]] = {}
    loose, postal = [], _postal_lines(bits)
    for bit in bits:
        role = bit.role or bit.hint
        if role and (bit.role or bit is not title) and len(bit.text) < 3 * _LONGEST_NAME:
            labelled.setdefault(role, []).append(bit)
        is_free = bit.role is None or (bit.role in _IN_ANY_COLUMN and bit.line.role)
        if is_free and bit is not title and bit.hint not in _NO_PLACES and bit.offset not in postal:
            loose.append(bit)
    if labelled:
        _use_labels(found, labelled, speech)
    for bit in loose:
        if found.place.town and found.organiser:
            break
        if len(bit.text) <= _LONGEST_NAME and _is_near(bit, title):
            take_parts(found, bit, speech)
    if title and text:
        _use_title(found, title, speech)
    if not found.place.town and found.place.venue and (town := speech.town_in[found.place.venue]):
        found.place = replace(found.place, town=town)
    return found


def _postal_lines(bits: list[Bit]) -> set[int]:
    """Below a person's name, a street and the line after it are that person's address."""
    found: set[int] = set()
    for person, bit in pairwise(bits):
        if person.role is Role.PERSON and not bit.role and _STREET.fullmatch(bit.text):
            found |= {bit.offset, bit.offset + 1}
    return found


def _is_near(bit: Bit, title: Bit | None) -> bool:
    if bit.ink.marks & BUTTON and not (title and title.line is bit.line):
        return False
    return not title or (
        abs(bit.offset - title.offset) <= _NEAR and not (bit.ink.marks ^ title.ink.marks) & SIDE
    )


def _use_labels(found: Whereabouts, labelled: dict[Role, list[Bit]], speech: Speech) -> None:
    def first(role: Role) -> str | None:
        return next((bit.text for bit in labelled.get(role, ()) if not speech.is_placeholder[bit.text]), None)

    if organiser := first(Role.ORGANISER):
        found.organiser, found.organiser_from = organiser, labelled[Role.ORGANISER][0]
        if not any(role in labelled for role in _LABELLED_PLACES):
            found.organiser = None
            rest = take_parts(found, labelled[Role.ORGANISER][0], speech)
            found.organiser = found.organiser or rest or organiser
            found.organiser_from = labelled[Role.ORGANISER][0]
    for role in _LABELLED_PLACES:
        if bits := [bit for bit in labelled.get(role, ())[:4] if not speech.is_button[bit.text]]:
            text = ", ".join(bit.text for bit in bits if bit.label == bits[0].label)
            place = speech.place[text]
            if place.town and not place.postcode and (role is not Role.TOWN or place.venue):
                place = _checked(place, text, role, speech)
            if (
                place.venue
                and not found.organiser
                and speech.is_club[place.venue]
                and not speech.is_venue[place.venue]
            ):
                found.organiser, found.organiser_from = place.venue, bits[0]
            add_place(found, place, bits[0], speech)
    code, region, country = first(Role.POSTCODE), first(Role.REGION), first(Role.COUNTRY)
    if code or region or country:
        if code and not code.isdecimal() and (inside := speech.place[code]).postcode:
            code = inside.postcode
            add_place(found, inside, labelled[Role.POSTCODE][0], speech)
        place = found.place
        country = place.country or (places.stated_country(country) if country else None)
        found.place = replace(
            place, postcode=place.postcode or code, region=place.region or region, country=country
        )
    if (latitude := first(Role.LATITUDE)) and (longitude := first(Role.LONGITUDE)):
        found.place = at_coordinates(found.place, latitude, longitude)


def _checked(place: Place, text: str, role: Role, speech: Speech) -> Place:
    """An address line's last part is not always its town."""
    if not place.town or speech.is_town[place.town] or speech.is_town[place.town.partition(" (")[0]]:
        return place
    if place.venue and not place.venue[0].islower() and speech.is_town[place.venue]:
        return replace(place, town=place.venue, venue=None if role is Role.TOWN else place.town)
    parts = PARTS.split(text)[::2]
    if town := next(
        (part for part in reversed(parts[1:]) if not part[:1].islower() and speech.is_town[part]), None
    ):
        return replace(place, town=town)
    return place if place.venue or place.region else replace(place, town=None, venue=place.town)


def _use_title(found: Whereabouts, title: Bit, speech: Speech) -> None:
    text = found.title
    is_set_apart = title.role is not None or title.ink.level or title.ink.link or title.ink.marks & STRONG
    if len(text) > 2 * _LONGEST_NAME or (is_set_apart and found.place.town and found.organiser):
        return
    if PARTS.search(text) or (speech.is_club[text] and speech.sections.before_town.search(text)):
        rest = take_parts(found, title, speech, text)
        # A plain line is a list of facts. A heading is a title, all of it.
        if not is_set_apart and title.hint is not Role.TITLE:
            found.title = text = rest or found.organiser or text
    sections = speech.sections
    if not found.organiser:
        lead = sections.before_club.search(text)
        name = sections.before_town.split(text[lead.end() :])[0].strip() if lead else _NUMBERED.sub("", text)
        if is_club_name(name, speech) and (lead or not PARTS.search(name) or LEGAL_FORM.search(name)):
            found.organiser, found.organiser_from = name, title
            if lead and lead.start() > 3 and not is_set_apart:
                found.title = text[: lead.start()].strip(EDGES + "(")
    if not found.place.town and not found.place.postcode:
        # A club's name may hold its home town, which is not where it must meet.
        named = text.replace(found.organiser, "") if found.organiser else text
        announced = speech.names_event(text) or sections.before_town.search(named)
        if announced and (town := speech.town_in[named]):
            add_place(found, Place(town=town), title, speech)
