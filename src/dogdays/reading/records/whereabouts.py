"""Where an event is and who holds it: from labels first, then from the look of the unlabelled bits."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from dogdays import places
from dogdays.events import Place
from dogdays.reading.entries import at_coordinates
from dogdays.reading.fields import Role
from dogdays.reading.records.bits import EDGES, Bit
from dogdays.reading.records.outline import BUTTON, SIDE, STRONG
from dogdays.reading.records.speech import Speech

_PARTS = re.compile(r"(, | [-–—] |; )")
_LEGAL_FORM = re.compile(r"(?:Inc|Ltd|e\. ?V|z\. ?s|ry|asbl|vzw)\b", re.I)
_NUMBERED = re.compile(r" ?\((?:[^()]{1,24})\)$")
_BRACKETED = re.compile(r"([^()]+) \(([^()]+)\)")
_LONGEST_NAME = 110
_NEAR = 8
_COUNTRY_SIGN = re.compile(r"^(?:[ABDFIL]|CH|NL)-(?=[A-ZÄÖÜ][a-zäöüé]{3})")
_LOOSE = (None, Role.TITLE, Role.DESCRIPTION)
_STREET = re.compile(r"\D{4,40} \d{1,3} ?[a-z]?|\d{1,3},? \D{6,40}")
_LABELLED_PLACES = (Role.TOWN, Role.ADDRESS, Role.VENUE)


class Whereabouts(Struct, gc=False):
    title: str  # without the club and town that stood on its line
    place: Place = Place()
    organiser: str | None = None
    place_from: Bit | None = None
    organiser_from: Bit | None = None


def whereabouts_in(
    bits: list[list[Bit]], titles: list[Bit | None], texts: list[str], speech: Speech
) -> list[Whereabouts]:
    """For a whole series. Where most records have their club or town in one place, so have the rest."""
    found = [_whereabouts_of(*record, speech) for record in zip(bits, titles, texts, strict=True)]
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


def _may_be_a_name(bit: Bit, speech: Speech) -> bool:
    text = bit.text
    is_other = bit.is_title or speech.is_button[text] or speech.status[text] != "scheduled"
    return not is_other and text[0].isupper() and text.count(" ") < 8


def _whereabouts_of(bits: list[Bit], title: Bit | None, text: str, speech: Speech) -> Whereabouts:
    found = Whereabouts(text)
    labelled: dict[Role, list[Bit]] = {}
    loose, postal = [], _postal_lines(bits)
    for bit in bits:
        role = bit.role or bit.hint
        if role and (bit.role or bit is not title) and len(bit.text) < 3 * _LONGEST_NAME:
            labelled.setdefault(role, []).append(bit)
        if (
            bit.role in _LOOSE
            and bit is not title
            and len(bit.text) <= _LONGEST_NAME
            and _is_near(bit, title)
        ):
            if bit.offset not in postal and (bit.role is None or bit.line.role):
                loose.append(bit)
    _use_labels(found, labelled, speech)
    for bit in loose:
        if not (found.place.town and found.organiser) and bit.hint not in (
            Role.PERSON,
            Role.KIND,
            Role.POSTED,
        ):
            _use_parts(found, bit, speech)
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
            rest = _use_parts(found, labelled[Role.ORGANISER][0], speech)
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
            _add_place(found, place, bits[0], speech)
    code, region, country = first(Role.POSTCODE), first(Role.REGION), first(Role.COUNTRY)
    if code or region or country:
        if code and not code.isdecimal() and (inside := speech.place[code]).postcode:
            code = inside.postcode
            _add_place(found, inside, labelled[Role.POSTCODE][0], speech)
        place = found.place
        country = place.country or (places.country_code(country) if country else None)
        found.place = replace(
            place, postcode=place.postcode or code, region=place.region or region, country=country
        )
    if (latitude := first(Role.LATITUDE)) and (longitude := first(Role.LONGITUDE)):
        found.place = at_coordinates(found.place, latitude, longitude)


def _checked(place: Place, text: str, role: Role, speech: Speech) -> Place:
    """An address line's last part is not always its town."""
    if not place.town or speech.is_town[place.town]:
        return place
    if place.venue and speech.is_town[place.venue]:
        return replace(place, town=place.venue, venue=None if role is Role.TOWN else place.town)
    parts = _PARTS.split(text)[::2]
    if town := next((part for part in reversed(parts[1:]) if speech.is_town[part]), None):
        return replace(place, town=town)
    return place if place.venue or place.region else replace(place, town=None, venue=place.town)


def _add_place(found: Whereabouts, new: Place, bit: Bit, speech: Speech) -> None:
    old = found.place
    if new.town and (bracketed := _BRACKETED.fullmatch(new.town)) and not speech.is_town[new.town]:
        new = replace(new, town=bracketed[1], region=new.region or bracketed[2])
    if new.town and not old.town:
        found.place_from = bit
    found.place_from = found.place_from or bit
    found.place = Place(
        old.venue or new.venue,
        old.town or new.town,
        old.postcode or new.postcode,
        old.region or new.region,
        old.country or new.country,
    )


def _parts_of(text: str) -> list[str]:
    """The parts of a text, with what separates them in between."""
    parts = _PARTS.split(text)
    for at in range(len(parts) - 1, 1, -2):
        if _LEGAL_FORM.match(parts[at]):
            parts[at - 2 : at + 1] = ["".join(parts[at - 2 : at + 1])]
    return parts


def _use_parts(found: Whereabouts, bit: Bit, speech: Speech, text: str = "") -> str:
    """Takes the club and the place out of an unlabelled text, and gives back what is left."""
    parts = _parts_of(text or bit.text)
    kept = [True] * len(parts)
    is_pair = bit.role is Role.ORGANISER and len(parts) == 3 and parts[1] != ", "  # "TOWN - CLUB"
    is_pair = is_pair and not speech.is_club[parts[0]] and speech.is_club[parts[2]]
    for at in range(0, len(parts), 2):
        part = parts[at]
        label, _, value = part.partition(" ")
        role = speech.role[label] if value[:1].isupper() and (at or not text) else None
        if role is Role.PERSON:
            kept[at] = False
            continue
        if role is Role.ORGANISER and not speech.is_club[label]:
            part = value
        if (lead := speech.sections.before_town.search(part, 1)) and _is_club_name(
            part[: lead.start()], speech
        ):
            if not speech.kinds[part] and (place := _place_in(part[lead.start() :], speech, after_club=True)):
                _add_place(found, place, bit, speech)
                part = part[: lead.start()].strip()
        if _is_club_name(part, speech) and not (text and at == 0 and speech.kinds[part]):
            if not found.organiser:
                lead = speech.sections.before_club.match(part)
                found.organiser, found.organiser_from = part[lead.end() if lead else 0 :], bit
            kept[at] = False
        elif place := _place_in(
            part,
            speech,
            after_club=(bool(at) and not kept[at - 2] and at == len(parts) - 1) or (not at and is_pair),
        ):
            is_word = (
                bit.ink.link and not bit.line.dates and place == Place(town=part) and not speech.town_in[part]
            )  # a link "Jury"
            if not is_word and (not text or len(parts) > 1):
                _add_place(found, place, bit, speech)
                kept[at] = False
        elif text and at and part[:1].islower() and parts[at - 1] == ", " and speech.kinds[parts[0]]:
            kept[at] = bool(speech.kinds[part])  # a remark
    rest = [parts[at - 1] * bool(at) + parts[at] for at in range(0, len(parts), 2) if kept[at]]
    return "".join(rest).strip(EDGES)


def _is_club_name(text: str, speech: Speech) -> bool:
    if text.count(" ") > 9 or not speech.is_club[text] or speech.is_button[text]:
        return False
    is_event = speech.kinds[text] and sum(not word.islower() for word in text.split()) < 2  # "Fête du club"
    if is_event or speech.sections.narrates(text):
        return False
    return " " in text and (not text[0].islower() or bool(speech.sections.before_club.match(text)))


def _place_in(part: str, speech: Speech, after_club: bool) -> Place | None:
    part = _COUNTRY_SIGN.sub("", part)
    lead = speech.sections.before_town.match(part)
    name = part[lead.end() :] if lead else part
    if (
        not name
        or name[0].islower()
        or name.count(" ") > 6
        or (speech.kinds[name] and not speech.is_venue[name])
    ):
        return None
    place = speech.place[name]
    if not place.town:
        return place if place.venue and speech.is_venue[name] and not speech.kinds[name] else None
    town = place.town.partition(" (")[0]
    is_lone = not (lead or after_club or place.postcode or place.region or place.venue)
    if is_lone and (speech.sections.is_document(name) or not speech.is_plain_town[town]):
        return None
    if speech.is_town[town] or (place.region and not place.venue and not town.isupper()):
        return place
    if place.postcode and not place.postcode.startswith(("19", "20")) and town[0].isupper():
        return place
    if " " in town and speech.is_town[head := town.rpartition(" ")[0]] and after_club:
        return replace(place, town=head, region=town.rpartition(" ")[2])
    is_name = (
        town.count(" ") < 2 + 2 * after_club
        and speech.status[town] == "scheduled"
        and not speech.is_button[town]
    )
    return place if (lead or after_club) and is_name else None


def _use_title(found: Whereabouts, title: Bit, speech: Speech) -> None:
    text = found.title
    is_set_apart = title.role is not None or title.ink.level or title.ink.link or title.ink.marks & STRONG
    if len(text) > 2 * _LONGEST_NAME or (is_set_apart and found.place.town and found.organiser):
        return
    if _PARTS.search(text):
        rest = _use_parts(found, title, speech, text)
        # A plain line is a list of facts. A heading is a title, all of it.
        if not is_set_apart and title.hint is not Role.TITLE:
            found.title = text = rest or found.organiser or text
    sections = speech.sections
    if not found.organiser:
        lead = sections.before_club.search(text)
        name = sections.before_town.split(text[lead.end() :])[0].strip() if lead else _NUMBERED.sub("", text)
        if _is_club_name(name, speech) and (lead or not _PARTS.search(name) or _LEGAL_FORM.search(name)):
            found.organiser, found.organiser_from = name, title
    if not found.place.town and not found.place.postcode:
        # A club's name may hold its home town, which is not where it must meet.
        named = text.replace(found.organiser, "") if found.organiser else text
        announced = speech.kinds[text] or sections.names_occasion(text) or sections.before_town.search(named)
        if announced and (town := speech.town_in[named]):
            _add_place(found, Place(town=town), title, speech)
