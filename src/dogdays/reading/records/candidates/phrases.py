"""The phrases of a record that may be its title, its town or its club: spans, and pieces cut out of them."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from itertools import pairwise

from msgspec import Struct

from dogdays.reading.fields import Role
from dogdays.reading.records.candidates.marked import MarkedOutline
from dogdays.reading.records.candidates.model import Record
from dogdays.reading.records.candidates.prominence import LONGEST_TITLE, has_words
from dogdays.reading.records.candidates.sentences import name_in_sentence, sentence_with
from dogdays.reading.records.candidates.spans import EDGES, Span
from dogdays.reading.records.language import LanguageContext
from dogdays.reading.records.outline import PLAIN, Line

TITLE, TOWN, CLUB = 1, 2, 4
ANY_FIELD = TITLE | TOWN | CLUB
FIELDS = {"title": TITLE, "town": TOWN, "organiser": CLUB}
_SHORT_WORD = 7  # letters; "essen" is a verb, but "auterive" a town in small letters
_ANY_NAME = 8  # look also at names that no word of the lexicon speaks for
LEGAL_FORM = re.compile(r"\b(?:Inc|Ltd|LLC|e\. ?V|z\. ?s|ry|asbl|vzw|A\.?S\.?D)\b", re.I)
PLACE_ROLES = (Role.TOWN, Role.ADDRESS, Role.VENUE)

_SEPARATOR = re.compile(
    r", | [-–—] (?![^()]{1,40}\))|; | / |: |(?<=[a-zà-ÿ)]{4})[.!?] (?=[A-ZÀ-Þ])| \(|\) ?|[|]"
)
_SENTENCE_END = re.compile(r"(?:(?<=[a-zß-ž)]{4})|(?<=\d{4}))[.!?] (?=[A-ZÀ-Ž])")
# Small words before a name, as in "Trial in Ely" or "Feier beim Wirt".
_PREPOSITION = re.compile(r" (?:(?:[a-zà-ÿ]{1,6}\.? |@ ){1,2}(?:[dl]['’])?|[dl]['’])(?=[A-ZÀ-ÞČŘŠŽŁ„«\"])")
_ORDINAL = r"\b\d{1,3}(?:\.|st|nd|rd|th|e|ème|er|ère|°|º|ª) "
_NAME_WORD = r"(?:St\.|\b[A-ZÀ-ÞČŘŠŽŁŚŻ][\w'’&/-]*)"
_LINK = (
    r"(?:&|of the|de la|an der|d[eu]s?|d[ei]l?|della|of|and|und|et|am|im|an|en|sur|vom|von|van|for|nad|[iz])"
)
NAME = re.compile(
    rf"(?:{_ORDINAL})?{_NAME_WORD}(?: (?:{_LINK} |(?:de )?[dl]['’])?[\"„«]?{_NAME_WORD}[\"“»]?| \d{{2,4}}\b)*"
    r"(?: ?e\. ?V\.?|, Inc\.?)?"
)
_FULL_STOP = re.compile(r"(?<=\w{3})\.+$|(?<=\W)\.$")  # but not that of "e.V."
_QUOTED = re.compile(r"[„“«\"] ?([^„“”«»\"]{2,120}?) ?[“”»\"]")
_TITLE_PARTS = re.compile(r" [-–—|·:»]+ ")
_WORD = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"\d{3}|\d[A-Z]{2}")
_POSTCODE = re.compile(r"\b\d{4,5} (?=[A-ZÀ-Þ])")
_VERSUS = ("-", "–", ":", "vs", "vs.")
_FEW = 2  # spans; with no more than these, even a long one may be the title
_NEAR = 6  # lines from the date
_MOST_PARTS = 6
_MOST_PREPOSITIONS = 3
_LONGEST_DESCRIPTION = 400
_LONGEST_SEARCHED = 1200
_WORDS_IN_A_LINE = 14  # a longer sentence is only searched for names
_WORDS_IN_A_TOWN, _WORDS_IN_A_CLUB = 4, 11
_FIELDS_BY_ROLE: dict[Role | None, int] = {
    None: ANY_FIELD,
    Role.TITLE: ANY_FIELD,
    Role.DESCRIPTION: ANY_FIELD,
    Role.ORGANISER: ANY_FIELD,
    Role.KIND: TITLE,
    Role.POSTCODE: TOWN,
    **dict.fromkeys(PLACE_ROLES, TOWN | CLUB),
}


class Cut(IntEnum):
    """How a phrase was taken from its span."""

    WHOLE = 0
    PART = 1  # between separators
    PARTS = 2  # the first or the last few of those
    BEFORE_PREPOSITION = 3
    AFTER_PREPOSITION = 4
    QUOTED = 5
    NAME = 6  # a run of capitalised words
    IN_GAZETTEER = 7
    OF_ADDRESS = 8
    OF_SENTENCE = 9
    JOINED = 10  # with the spans after it
    BEFORE_EVENT = 11
    # These stand outside the record.
    HEADING = 12
    PAGE_TITLE = 13
    PICTURE = 14
    COLUMN_HEAD = 15


Piece = tuple[str, Cut, int, int]  # its text, how it was cut, where it begins, and the fields it may be


class Phrase(Struct, eq=False, gc=False):
    text: str
    cut: Cut
    begin: int  # in its span
    fields: int
    span: Span
    slot: object  # equal for the phrases that have the same place in their records

    @property
    def before(self) -> str:
        return self.span.text[: self.begin]

    @property
    def after(self) -> str:
        return self.span.text[self.begin + len(self.text) :] if self.cut < Cut.JOINED else ""


def phrases_of(
    record: Record, spans: list[Span], marked: MarkedOutline, is_alone: bool, wanted: Callable[[Span], int]
) -> list[Phrase]:
    """`is_alone`: no other record is laid out like it. `wanted` gives the fields to look for in a span."""
    language, phrases = marked.language, []
    for at, span in enumerate(spans):
        if abs(span.offset) > 2 * _NEAR and not (record.is_whole or span.role or span.style.level == 1):
            continue
        if not (allowed := _FIELDS_BY_ROLE.get(span.role, 0) & wanted(span)) or language.is_filler[span.text]:
            continue
        is_aside = span.line is not record.anchor and not span.style.level and not record.is_whole
        if (
            is_aside
            and (span.role is Role.DESCRIPTION or span.text.count(" ") >= _WORDS_IN_A_LINE)
            and len(spans) > _FEW
        ):
            phrases += _distinct(_names_in_description(span.text, language), span, allowed) * (
                abs(span.offset) < _NEAR
            )
            continue
        pieces = _pieces_of(span.text, allowed | _ANY_NAME * record.is_whole, language)
        if span.role in PLACE_ROLES or span.hint in PLACE_ROLES or span.role is Role.POSTCODE:
            pieces = [*_town_of_address(span.text, language), *pieces]
        pieces = [*pieces, *_joined(spans, at, record.lines, language)]
        if span.line is record.anchor and not span.role and _is_in_sentence(span, record):
            name = name_in_sentence(sentence_with(record.mention, record.anchor), language)
            if name and (begin := span.text.lower().find(name.lower())) >= 0:
                pieces.append((name, Cut.OF_SENTENCE, begin, TITLE))
        phrases += _distinct(pieces, span, allowed)
    for span, cut in _borrowed(record, marked, is_alone):
        if allowed := wanted(span):
            pieces = [
                (text, cut, begin, own) for text, _, begin, own in _pieces_of(span.text, allowed, language)
            ]
            phrases += _distinct(pieces[:1] if cut is Cut.PICTURE else pieces, span, allowed)
    return phrases


def _is_in_sentence(span: Span, record: Record) -> bool:
    """A line such as "27 May - 28 May Open Rally Trial" has its many words from the date."""
    line, date = span.line.text, record.mention
    is_name = not date.begin and line[date.stop :].strip(EDGES) == span.text and span.text[0].isupper()
    return line.count(" ") > 5 and not (is_name and span.text.count(" ") < 7)


def whole_phrase(span: Span, field: int, language: LanguageContext) -> Phrase | None:
    """The span as that field, if it is plainly one name: a known town, or words that nothing divides."""
    text = span.text
    if field == TOWN:
        is_plain = language.is_town[text]
    else:
        is_plain = not (_SEPARATOR.search(text) or _PREPOSITION.search(text) or _QUOTED.search(text))
    if (
        is_plain
        and field & _fields_by_shape(text, language)
        and text == _FULL_STOP.sub("", text.strip(EDGES))
    ):
        return Phrase(text, Cut.WHOLE, 0, field, span, (span.slot, Cut.WHOLE, 1))
    return None


def _names_in_description(text: str, language: LanguageContext) -> list[Piece]:
    """Of an entry's description only the clubs, and the towns after "in" or a postcode."""
    text, found = text[:_LONGEST_DESCRIPTION], list[Piece]()
    for lead in (*language.sections.before_town.finditer(text), *_POSTCODE.finditer(text)):
        rest = text[lead.end() : lead.end() + 40]
        found += [
            (rest[:stop], Cut.IN_GAZETTEER, lead.end(), TOWN)
            for begin, stop in language.towns_in[rest]
            if not begin
        ]
    for name in NAME.finditer(text) if language.may_be_club(text) else ():
        if " " in name[0] and language.may_be_club(name[0]):
            found.append((name[0], Cut.NAME, name.start(), CLUB))
    return found


def _distinct(pieces: list[Piece], span: Span, allowed: int) -> list[Phrase]:
    """One phrase for each text, by the first way of cutting that gave it."""
    found: dict[str, Phrase] = {}
    counts = [0] * len(Cut)
    for text, cut, begin, fields in pieces:
        if text in found:
            found[text].fields |= fields & allowed
        elif fields & allowed:
            counts[cut] += 1
            found[text] = Phrase(text, cut, begin, fields & allowed, span, (span.slot, cut, counts[cut]))
    return list(found.values())


def _pieces_of(text: str, wanted: int, language: LanguageContext) -> list[Piece]:
    if (text, wanted) not in language.pieces:
        trimmed = (
            (_FULL_STOP.sub("", piece.strip(EDGES)).rstrip(), cut, start + begin, fields)
            for start, sentence in _sentences(text[:_LONGEST_SEARCHED])
            for piece, cut, begin, fields in _cuts(sentence, wanted, language)
            if fields & wanted and (cut is Cut.WHOLE or not _splits_brackets(piece, sentence))
        )
        language.pieces[text, wanted] = [
            (piece, cut, begin, may_be)
            for piece, cut, begin, fields in trimmed
            if (may_be := fields & _fields_by_shape(piece, language))
        ]
    return language.pieces[text, wanted]


def _splits_brackets(piece: str, text: str) -> bool:
    return piece.count("(") != piece.count(")") and text.count("(") == text.count(")")


def _sentences(text: str) -> list[tuple[int, str]]:
    if text.count(" ") < _WORDS_IN_A_LINE:
        return [(0, text)]
    edges = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return [(begin, text[begin:stop].rstrip()) for begin, stop in pairwise(edges)]


def _fields_by_shape(text: str, language: LanguageContext) -> int:
    if not _WORD.search(text) or len(text) > LONGEST_TITLE or language.is_filler[text]:
        return 0
    words = text.count(" ") + 1
    may_be_town = words <= _WORDS_IN_A_TOWN + 2 * ("-" not in text and words < 7 and language.is_town[text])
    is_small = text[0].islower() and not (may_be_town and len(text) > _SHORT_WORD and language.is_town[text])
    may_be_town = may_be_town and not is_small and not any(map(str.isdigit, text))
    return TITLE | TOWN * may_be_town | CLUB * (words <= _WORDS_IN_A_CLUB)


def _cuts(text: str, wanted: int, language: LanguageContext) -> Iterator[Piece]:
    yield text, Cut.WHOLE, 0, ANY_FIELD
    if " " not in text and "-" not in text and "/" not in text and "'" not in text:
        return
    signs = [sign for sign in _SEPARATOR.finditer(text) if not LEGAL_FORM.match(text, sign.end())][
        :_MOST_PARTS
    ]
    edges = [0, *(edge for sign in signs for edge in sign.span()), len(text)]
    parts = list(zip(edges[::2], edges[1::2], strict=True))
    is_long = text.count(" ") >= _WORDS_IN_A_LINE
    for begin, stop in parts if signs else ():
        if text.count(" ", begin, stop) < _WORDS_IN_A_LINE and not (
            is_long and text[begin : begin + 1].islower()
        ):
            yield text[begin:stop], Cut.PART, begin, ANY_FIELD
    for begin, stop in parts[1:-1][: 1 if is_long else 3]:
        yield text[: stop + (text[stop] == ")")], Cut.PARTS, 0, TITLE
        yield text[begin:], Cut.PARTS, begin, TITLE
    if signs and (closed := text.find(")") + 1) and closed < len(text):
        yield text[:closed], Cut.PARTS, 0, TITLE
    for begin, stop in language.towns_in[text] if wanted & TOWN else ():
        yield text[begin:stop], Cut.IN_GAZETTEER, begin, TOWN
    if wanted & TOWN and _CODE.search(text) and (place := language.place[text]).postcode and place.town:
        yield from _town_of_address(text, language)
    for small in list(_PREPOSITION.finditer(text))[:_MOST_PREPOSITIONS]:
        begin, stop = next((part for part in parts if small.end() < part[1]), parts[-1])
        is_announced = language.sections.before_town.search(text, small.start(), small.end() + 1)
        if begin < small.start() and not (is_long and begin):
            # The last word of "Exposition canine à Riom" is no preposition, though it is small.
            head = text[begin : (is_announced or small).start()]
            is_title = not begin and "hosts" not in language.signs[head]
            yield head, Cut.BEFORE_PREPOSITION, begin, TITLE * is_title | CLUB * language.may_be_club(head)
        rest = text[small.end() : stop]
        is_name = rest.count(" ") < _WORDS_IN_A_CLUB and "hosts" not in language.signs[rest]
        is_name = is_name and (language.names_event(rest) or language.may_be_club(rest))
        yield rest, Cut.AFTER_PREPOSITION, small.end(), (TITLE | CLUB) * is_name | TOWN * bool(is_announced)
    for quoted in _QUOTED.finditer(text):
        yield quoted[1], Cut.QUOTED, quoted.start(1), TITLE
    if language.may_be_club(text) or text.count(" ") > 4:
        for name in NAME.finditer(text):
            # A sentence's first word is capitalised whatever it is.
            opens = not name.start() and text[0].isalpha() and name.span() != parts[0]
            second = text.find(" ", 0, name.end()) + 1 if opens else 0
            for begin in [name.start(), *[second] * (second > 0 and not text[second].islower())]:
                words = text[begin : name.end()]
                is_known = language.names_event(words) or language.may_be_club(words)
                if is_known or (wanted & _ANY_NAME and " " in words) or words.isupper():
                    yield words, Cut.NAME, begin, TITLE | CLUB
    if wanted & CLUB and not signs and language.is_club[text] and language.names_event(text):
        yield from _club_before_event(text, language)
    if paper := language.sections.after_paper(text):  # "Invitation to the spring trial"
        yield text[paper:], Cut.AFTER_PREPOSITION, paper, TITLE


def _club_before_event(text: str, language: LanguageContext) -> Iterator[Piece]:
    """As in "Fen Dog Club Open Show"."""
    words = text.split(" ")
    for count in range(2, min(len(words), _WORDS_IN_A_CLUB)):
        club, rest = " ".join(words[:count]), " ".join(words[count:])
        if language.is_club[club] and not language.is_club[rest]:
            if language.names_event(rest):
                yield club, Cut.BEFORE_EVENT, 0, CLUB
            return


def _town_of_address(text: str, language: LanguageContext) -> Iterator[Piece]:
    if town := language.place[text].town:
        yield town, Cut.OF_ADDRESS, max(text.find(town), 0), TOWN


def _joined(spans: list[Span], at: int, lines: list[Line], language: LanguageContext) -> Iterator[Piece]:
    """A name that goes on in the next lines, or two teams that each have a column."""
    first = last = spans[at]
    text = first.text
    if first.line.label and not first.role:
        sides = [span for span in spans if span.label and language.sections.is_side(span.label)]
        if len(sides) > 1 and sides[0] is first:
            yield " - ".join(side.text for side in sides), Cut.JOINED, 0, TITLE
        for (home, dash), (_, away) in pairwise(pairwise(lines[:12])):
            if home is first.line and dash.text in _VERSUS and not away.role:
                yield f"{home.text} - {away.text}", Cut.JOINED, 0, TITLE
    for span in spans[at + 1 : at + 3]:
        is_set_alike = (
            span.style == first.style
            and span.line.box is first.line.box
            and span.role is first.role
            and not span.line.gap
        )
        is_next = span.line.number == last.line.number + 1 and last.line.text.rstrip(EDGES).endswith(
            last.text
        )
        if not (is_set_alike and is_next) or len(text) + len(span.text) > 100:
            break
        text, last = f"{text}{' ' * (not last.line.text.endswith(text[-1] + '-'))}{span.text}", span
        if first.style != PLAIN or first.role or first.hint or first.line.size or language.is_club[text]:
            yield text, Cut.JOINED, 0, TITLE | CLUB * language.may_be_club(text)


def _only_says_calendar(text: str, language: LanguageContext) -> bool:
    return language.cue[text] > 0 and not language.kinds[text] and language.sections.is_only_calendar(text)


def _borrowed(record: Record, marked: MarkedOutline, is_alone: bool) -> Iterator[tuple[Span, Cut]]:
    anchor = record.anchor
    if record.heads:
        yield Span(record.heads, anchor, PLAIN, slot="heads"), Cut.COLUMN_HEAD
    for line in record.lines[:12]:
        if picture := marked.outline.pictures.get(line.number):
            yield Span(picture, line, line.style, slot="picture"), Cut.PICTURE
    worded = (line for line in record.headings if line.number not in marked.headings.period_lines)
    headings = [line for line in worded if has_words(line, marked.language) and line not in record.lines]
    if not marked.language.times[anchor.text]:  # else "Market dates" may be all that they are called
        headings = [line for line in headings if not _only_says_calendar(line.text, marked.language)]
    for rank, line in enumerate(headings[:2]):
        text = (
            line.text[: line.dates[0].label_begin] or line.text[line.dates[-1].stop :]
            if line.dates
            else line.text
        )
        offset = line.number - anchor.number
        yield Span(text.strip(EDGES), line, line.style, offset=offset, slot=("heading", rank)), Cut.HEADING
    if is_alone and not marked.outline.is_print:
        for part in _TITLE_PARTS.split(marked.outline.title[:200])[:3]:
            if part and not marked.language.grammar.find(part):
                yield Span(part, anchor, PLAIN, slot="page title"), Cut.PAGE_TITLE
