"""From a series of records to listings, with what the headings above them add."""

import re

from msgspec import Struct
from msgspec.structs import replace

from dogdays.events import Listing, Place, Status
from dogdays.reading.dates import When
from dogdays.reading.fields import Role
from dogdays.reading.records.announcements import is_to_come
from dogdays.reading.records.bits import EDGES, Bit, bits_of
from dogdays.reading.records.disciplines import OF_OTHERS, kinds_origin, own_kinds
from dogdays.reading.records.model import Record, Series
from dogdays.reading.records.origins import origin_of, part_of, selector_of
from dogdays.reading.records.outline import PLAIN, SIDE, STRONG, Line, Outline
from dogdays.reading.records.parts import Whereabouts
from dogdays.reading.records.prominence import has_words, prominence
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.sentences import name_in_sentence, names_in, sentence_with
from dogdays.reading.records.speech import Speech
from dogdays.reading.records.states import status_in
from dogdays.reading.records.timing import ends_too_early, entry_period, whens_of
from dogdays.reading.records.titles import is_the_pages, titles_of, whole_title
from dogdays.reading.records.whereabouts import whereabouts_in

_NO_PAGE = re.compile(
    r"#|mailto:|tel:|javascript:|.*(?:google\.[a-z.]+/(?:maps|calendar)|openstreetmap|maps\.)", re.I
)
_LONGEST_NAMING = 80
_SAMPLE = 12
_PAGE_REACH = 60  # lines from the heading of a page to its date


class Draft(Struct, eq=False, gc=False):
    listing: Listing
    record: Record
    bits: list[Bit]
    title: Bit | None
    named_kind: bool  # the record itself says what kind of event it is
    origins: dict[str, str] | None = None
    is_the_page: bool = False  # the whole page is about this event

    @property
    def is_borrowed(self) -> bool:
        return self.title is not None and self.title not in self.bits


class Drafter:
    def __init__(self, outline: Outline, scopes: Scopes, speech: Speech, explain: bool) -> None:
        self.outline, self.scopes, self.speech, self.explain = outline, scopes, speech, explain

    def drafts_of(self, series: Series) -> list[Draft]:
        speech, records = self.speech, series.records
        self.scopes.expect(records)
        bits = [bits_of(record, self.scopes.period_lines, speech) for record in records]
        own = titles_of(records, bits, self.outline.title, speech)
        titles = [
            title
            if title and (series.prose or not self._is_blurb(title, record))
            else self._borrowed(record) or title
            for record, title in zip(records, own, strict=True)
        ]
        titles = self._headings_of_cards(records, titles) or titles
        of_page = self._page_heading(records[0], titles[0], series) if len(records) == 1 else None
        titles = [of_page] if of_page else titles
        named = [
            at for at, title in enumerate(titles) if title or self._is_named(records[at], bits[at], series)
        ]
        records, bits = [records[at] for at in named], [bits[at] for at in named]
        titles = [titles[at] for at in named]
        whens = whens_of(records, self.scopes, speech)
        texts = [self._wording(*record, series) for record in zip(records, bits, titles, whens, strict=True)]
        drafts = []
        for at, where in enumerate(whereabouts_in(bits, titles, texts, speech)):
            if when := whens[at]:
                drafts.append(self._draft(records[at], bits[at], titles[at], when, where))
                if series.headed and ends_too_early(records[at], when):
                    series.problems.append(
                        f"Entry {named[at] + 1} ends before it begins; only its first day is kept."
                    )
            elif series.headed:
                series.problems.append(
                    f"Entry {named[at] + 1} has a day without its month, or one that does not exist."
                )
        if of_page and drafts:
            drafts[0].is_the_page = True
        return drafts

    def _headings_of_cards(self, records: list[Record], titles: list[Bit | None]) -> list[Bit | None]:
        """Where nearly each record has a heading to itself, and nothing in it is set as a title."""
        speech = self.speech
        plain = [
            title
            for record, title in zip(records[:_SAMPLE], titles, strict=False)
            if title
            and not (
                record.is_entry
                or title.ink.level
                or title.role
                or title.hint
                or title.ink.link
                or title.ink.marks & STRONG
            )
        ]
        if (
            len(records) < 2
            or len(plain) * 2 < len(records[:_SAMPLE])
            or sum(speech.names_event(title.text) and len(title.text) < 40 for title in plain) * 2
            >= len(plain)
        ):
            return []
        headings = [next(iter(self.scopes.context_of(record)), None) for record in records]
        names = [
            line
            for line in headings
            if line
            and not line.dates
            and prominence(line, speech)
            and line.number not in self.scopes.period_lines
            and not self.scopes.is_section_name(line.text)
            and not speech.is_town[line.text]
        ]
        if len(names) < len(records) or len(set(names)) < max(2, 0.6 * len(records)):
            return []
        return [Bit(line.text.strip(EDGES), line, line.ink, Role.TITLE) for line in names]

    def _page_heading(self, record: Record, title: Bit | None, series: Series) -> Bit | None:
        """The name of the event that a page is about stands in its title too."""
        speech, anchor = self.speech, record.anchor
        if anchor.ink.marks & SIDE or not is_to_come(record.mention, speech):
            return None
        if title and is_the_pages(title.text, self.outline.title, speech):
            return title
        if title and title.ink.level == 1 and 0 < anchor.number - title.line.number < 3:
            is_other = speech.cue[title.text] or (
                speech.is_club[title.text] and not speech.is_occasion[title.text]
            )
            if not is_other and title.text[-1] not in "!?" and " " in title.text:
                return title
        has_own = title and title.line.level and speech.kinds[title.text] and speech.cue[title.text] <= 0
        for line in () if has_own or record.is_entry else self.outline.lines[: anchor.number][-_PAGE_REACH:]:
            if (
                0 < line.level < 3
                and not line.dates
                and (speech.names_event(line.text) or (series.prose and not record.is_told))
            ):
                if is_the_pages(line.text, self.outline.title, speech):
                    return Bit(line.text.strip(EDGES), line, line.ink, Role.TITLE)
        return None

    def _is_blurb(self, title: Bit, record: Record) -> bool:
        text = title.line.text
        if title.text[0] == "(" and title.text[-1] == ")" and not self.speech.names_event(title.text):
            return True
        is_sentence = text[-1] == "." and title.text.count(" ") > (7 if title.line.dates else 4)
        return is_sentence and not (
            record.is_entry or title.ink.level or title.role or self.speech.kinds[title.text]
        )

    def _borrowed(self, record: Record) -> Bit | None:
        """Dates with no name of their own go by the heading above them."""
        is_bare_day = record.mention.first.month is None or len(record.anchor.text) < 3
        is_bare_day = is_bare_day and not record.period
        if record.heads:
            return Bit(record.heads, record.anchor, PLAIN, Role.TITLE)
        if is_bare_day or self.scopes.heads_taken_lines(record):
            return None
        for line in record.lines:
            picture = self.outline.pictures.get(line.number)
            if picture and (" " in picture or self.speech.names_event(picture)):
                return Bit(picture, line, line.ink, Role.TITLE)
        headings = [line for line in self.scopes.context_of(record) if has_words(line, self.speech)]
        headings = [
            line for line in headings if not line.dates and line.number not in self.scopes.period_lines
        ]
        headings = [line for line in headings if self.speech.role[line.text] not in (Role.DATE, Role.TIME)]
        headings.sort(key=lambda line: line.text[0].islower())  # "by ..." only goes on with a title
        if any(
            self.speech.sections.points_to_one(line.text.partition(" ")[2]) or line.text[-1] == "?"
            for line in headings[:1]
        ):
            headings.append(headings.pop(0))
        is_generic = self.speech.sections.is_only_calendar
        heading = next(
            (line for line in headings if not is_generic(line.text) or self.speech.kinds[line.text]), None
        )
        if heading is None and record.mention.first.month and self.speech.times[record.anchor.text]:
            heading = next(iter(headings), None)  # "Market dates" is all that they are called
        return Bit(heading.text.strip(EDGES), heading, heading.ink, Role.TITLE) if heading else None

    def _is_named(self, record: Record, bits: list[Bit], series: Series) -> bool:
        """With no title, a place still makes a row an event."""
        places = (bit.role in (Role.TOWN, Role.VENUE, Role.ADDRESS) for bit in bits)
        towns = (len(bit.text) < 40 and self.speech.is_town[bit.text] for bit in bits)
        return (series.headed and any(places)) or any(towns)

    def _wording(
        self, record: Record, bits: list[Bit], title: Bit | None, when: When | None, series: Series
    ) -> str:
        if title is None:
            return ""
        title.is_title = True
        if series.prose:
            bits += [
                replace(bit, text=name, is_title=False, slot=None)
                for bit in bits
                if bit.line is record.anchor
                for name in names_in(bit.text, self.speech)
            ]
            is_told = title.line.number == record.anchor.number
            is_alone = len(series.records) == 1
            has_own = (self.speech.names_event(title.text) and (is_alone or title in bits)) or (
                not is_alone and not record.is_told and title.ink.level and title in bits
            )
            if is_told or not has_own:
                name = name_in_sentence(sentence_with(record.mention, record.anchor), self.speech)
                if name or is_told:
                    return name or ""
        text = whole_title(title, bits, record.lines, self.speech)
        status = self.speech.title_status[text]
        if not when or self.speech.status_in_year(text, status, when.start.year) is Status.SCHEDULED:
            return text
        return self.speech.without_status[text].strip(EDGES)

    def _draft(
        self, record: Record, bits: list[Bit], title: Bit | None, when: When, where: Whereabouts
    ) -> Draft:
        speech = self.speech
        headings = self.scopes.context_of(record)
        status, status_from = status_in(record, bits, title, self.outline, speech, when.start.year)
        opens, closes = entry_period(record.lines, when)
        if not closes and (dated := [line for line in headings if line.dates]):
            opens_above, closes = entry_period(dated[:1], when)
            opens = opens or opens_above
        kinds, kinds_bit = own_kinds(bits, title, where.title, record.heads, self.scopes)
        is_named, kinds_from = bool(kinds), kinds_origin(kinds_bit) if kinds and self.explain else ""
        place, organiser = where.place, where.organiser
        for line in headings:
            if not kinds and len(speech.kinds[line.text]) == 1:
                kinds, kinds_from = speech.kinds[line.text], f'the heading "{line.text[:40]}"'
            if line.level > 1 and len(line.text) < _LONGEST_NAMING:
                organiser = organiser or self._club_of(line)
                place = place if place.town or place.postcode else self._town_of(line, place)
                if status is Status.SCHEDULED and line is headings[0] and self._is_notice(line):
                    status, status_from = speech.status[line.text], "the heading above it"
        opening, deadline = opens and opens[0], closes and closes[0]
        link = _link_of(record, bits, title)
        uid = next((bit.text for bit in bits if bit.role is Role.ID), None) if self.outline.has_ids else None
        listing = Listing(
            where.title, when.start, when.end, kinds, place, organiser, opening, deadline, status, link, uid
        )
        draft = Draft(listing, record, bits, title, is_named)
        if self.explain:
            date_from = part_of(record.anchor)
            draft.origins = {
                "record": selector_of(record.box),
                "title": origin_of(title),
                "start": date_from,
                "end": next((part_of(line) for line in record.lines if line.role is Role.END), date_from),
                "kinds": kinds_from or "what the page or the club is about",
                "venue": origin_of(where.place_from),
                "town": origin_of(where.place_from) or "a heading above it",
                "organiser": origin_of(where.organiser_from) or "a heading above it",
                "opens": part_of(opens[1]) if opens else "",
                "closes": part_of(closes[1]) if closes else "",
                "status": status_from,
                "url": "a link in the record",
            }
        return draft

    def _club_of(self, heading: Line) -> str | None:
        text = heading.text.strip(EDGES)
        is_name = " " in text and not heading.dates and self.speech.is_club[text]
        return text if is_name and not self.scopes.cue[text] else None

    def _town_of(self, heading: Line, place: Place) -> Place:
        text = heading.text.strip(EDGES)
        is_town = text.count(" ") < 3 and not self.scopes.cue[text] and not self.speech.kinds[text]
        is_town = is_town and heading.number not in self.scopes.period_lines and self.speech.is_town[text]
        return replace(place, town=text) if is_town else place

    def _is_notice(self, heading: Line) -> bool:
        """As "Cancelled events": a status and nothing else but a calendar word."""
        if self.speech.status[heading.text] is Status.SCHEDULED:
            return False
        return self.speech.sections.is_only_calendar(self.speech.without_status[heading.text])


def _link_of(record: Record, bits: list[Bit], title: Bit | None) -> str | None:
    if title and title.ink.link and not _NO_PAGE.match(title.ink.link):
        return title.ink.link
    links = [record.box.link, record.anchor.ink.link]
    for bit in bits:
        if bit.role is Role.LINK:
            links.insert(0, bit.ink.link or (bit.text if "/" in bit.text and " " not in bit.text else None))
        elif bit.ink.link and bit.role not in OF_OTHERS and len(bit.line.text) < _LONGEST_NAMING:
            links.append(bit.ink.link)
    return next((link for link in links if link and not _NO_PAGE.match(link)), None)
