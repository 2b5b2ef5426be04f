"""What each record is called: by words of its own, by a heading above it, or by a name in its sentence."""

from msgspec.structs import replace

from dogdays.events import Status
from dogdays.reading.dates import When
from dogdays.reading.fields import Role
from dogdays.reading.records.announcements import is_to_come
from dogdays.reading.records.bits import EDGES, Bit
from dogdays.reading.records.model import Record, Series
from dogdays.reading.records.outline import PLAIN, SIDE, STRONG, Line, Outline
from dogdays.reading.records.prominence import has_words, prominence
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.sentences import name_in_sentence, names_in, sentence_with
from dogdays.reading.records.speech import Speech
from dogdays.reading.records.titles import is_the_pages, titles_of, whole_title

_SAMPLE = 12
_PAGE_REACH = 60  # lines from the heading of a page to its date


class Namer:
    def __init__(self, outline: Outline, scopes: Scopes, speech: Speech) -> None:
        self.outline, self.scopes, self.speech = outline, scopes, speech

    def titles_of(self, series: Series, bits: list[list[Bit]]) -> tuple[list[Bit | None], bool]:
        """Also whether the whole page is about the series' only record."""
        records = series.records
        titles = titles_of(records, bits, self.outline.title, self.speech)
        for at, (record, title) in enumerate(zip(records, titles, strict=True)):
            if not title or (not series.prose and self._is_blurb(title, record)):
                titles[at] = self._borrowed(record) or title
        if len(records) != 1:
            return self._headings_of_cards(records, titles) or titles, False
        of_page = self._page_heading(records[0], titles[0], series)
        return [of_page or titles[0]], of_page is not None

    def wording(
        self, record: Record, bits: list[Bit], title: Bit | None, when: When | None, series: Series
    ) -> str:
        """In running text, the other names of the sentence are added to `bits`."""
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
            if is_told or not self._outdoes_sentence(title, record, bits, series):
                name = name_in_sentence(sentence_with(record.mention, record.anchor), self.speech)
                if name or is_told:
                    return name or ""
        text = whole_title(title, bits, record.lines, self.speech)
        if title.line is record.anchor and self._is_half_a_sentence(title, text):
            text = name_in_sentence(sentence_with(record.mention, record.anchor), self.speech) or text
        status = self.speech.title_status[text]
        if not when or self.speech.status_in_year(text, status, when.start.year) is Status.SCHEDULED:
            return text
        return self.speech.without_status[text].strip(EDGES)

    def _is_half_a_sentence(self, title: Bit, text: str) -> bool:
        """What leads up to the date in an item that is worded as a sentence."""
        line = title.line
        is_before_date = line.dates and line.text.startswith(text)
        is_open = line.text[-1] == "." and text.rpartition(" ")[2].islower() and _is_plain(title)
        return bool(is_before_date and is_open) and len(self.speech.sections.without_narration(text)) > 1

    def _outdoes_sentence(self, title: Bit, record: Record, bits: list[Bit], series: Series) -> bool:
        names_event = self.speech.names_event(title.text)
        if len(series.records) == 1:
            return names_event
        return title in bits and (names_event or (bool(title.ink.level) and not record.is_told))

    def _headings_of_cards(self, records: list[Record], titles: list[Bit | None]) -> list[Bit | None]:
        """Where nearly each record has a heading to itself, and nothing in it is set as a title."""
        sample = list(zip(records[:_SAMPLE], titles, strict=False))
        plain = [title.text for record, title in sample if title and not record.is_entry and _is_plain(title)]
        named = sum(len(text) < 40 and self.speech.names_event(text) for text in plain)
        if len(plain) * 2 < len(sample) or named * 2 >= len(plain):
            return []
        headings = [next(iter(self.scopes.context_of(record)), None) for record in records]
        names = [line for line in headings if line and self._may_name_card(line)]
        if len(names) < len(records) or len(set(names)) < max(2, 0.6 * len(records)):
            return []
        return [_as_title(line) for line in names]

    def _may_name_card(self, heading: Line) -> bool:
        if (
            heading.dates
            or heading.number in self.scopes.period_lines
            or not prominence(heading, self.speech)
        ):
            return False
        return not (self.scopes.is_section_name(heading.text) or self.speech.is_town[heading.text])

    def _page_heading(self, record: Record, title: Bit | None, series: Series) -> Bit | None:
        """The name of the event that a page is about stands in its title too."""
        speech, anchor = self.speech, record.anchor
        if anchor.ink.marks & SIDE or not is_to_come(record.mention, speech):
            return None
        if title and (is_the_pages(title.text, self.outline.title, speech) or self._tops(title, anchor)):
            return title
        has_own = title and title.line.level and speech.kinds[title.text] and speech.cue[title.text] <= 0
        if has_own or record.is_entry:
            return None
        any_will_do = series.prose and not record.is_told
        for line in self.outline.lines[max(anchor.number - _PAGE_REACH, 0) : anchor.number]:
            is_name = 0 < line.level < 3 and not line.dates and (any_will_do or speech.names_event(line.text))
            if is_name and is_the_pages(line.text, self.outline.title, speech):
                return _as_title(line)
        return None

    def _tops(self, title: Bit, anchor: Line) -> bool:
        """The page's main heading, right above the date, unless it names the calendar or the club."""
        speech, text = self.speech, title.text
        if title.ink.level != 1 or not 0 < anchor.number - title.line.number < 3:
            return False
        is_other = speech.cue[text] or (speech.is_club[text] and not speech.is_occasion[text])
        return not is_other and text[-1] not in "!?" and " " in text

    def _is_blurb(self, title: Bit, record: Record) -> bool:
        text = title.line.text
        if title.text[0] == "(" and title.text[-1] == ")" and not self.speech.kinds[title.text]:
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
        return _as_title(heading) if heading else None


def _is_plain(bit: Bit) -> bool:
    return not (bit.ink.level or bit.role or bit.hint or bit.ink.link or bit.ink.marks & STRONG)


def _as_title(line: Line) -> Bit:
    return Bit(line.text.strip(EDGES), line, line.ink, Role.TITLE)
