"""From an outline to a reading: as a list of events, or as the document of one."""

from collections import defaultdict
from hashlib import blake2b

from msgspec.structs import replace

from dogdays.problems import Problem, Reason
from dogdays.reading.fields import Role
from dogdays.reading.model import Context, Reading, SheetRow
from dogdays.reading.records.candidates.cards import problems_of
from dogdays.reading.records.candidates.groups import series_around
from dogdays.reading.records.candidates.marked import MarkedOutline
from dogdays.reading.records.candidates.mistyped import is_mistyped
from dogdays.reading.records.candidates.whole import chance_of, likeliest_days, whole_series
from dogdays.reading.records.choosing import Dates
from dogdays.reading.records.doubt import doubt_about
from dogdays.reading.records.drafting import Drafter
from dogdays.reading.records.drafts import Draft, DraftedSeries
from dogdays.reading.records.features import events, mean
from dogdays.reading.records.features.readings import OF_ONE_EVENT, OneEvent
from dogdays.reading.records.language import LanguageContext
from dogdays.reading.records.limits import check_length
from dogdays.reading.records.models import MODELS, least_of, pooled, probability
from dogdays.reading.records.outline import Outline
from dogdays.reading.records.rules.disciplines import with_kinds_of_page
from dogdays.reading.records.rules.exclusions import may_be_a_notice, reason_against
from dogdays.reading.records.rules.repeats import spell_out
from dogdays.reading.records.twins import days_joined, without_twins
from dogdays.reading.records.why import decision_on_list, decision_on_one_event
from dogdays.reading.stretches import stretches_of

_SURE, _LIKELY = 0.7, 0.4
_MOST_DAYS_OF_ONE_EVENT = 4  # with more likely days than these, a document is a list
_ENTRIES_ALIKE = 0.7
_TIMETABLE, _TIMETABLE_IN_PRINT, _DAYS_OF_A_TIMETABLE = 8, 3, 3


def read_outline(
    outline: Outline, context: Context, language: LanguageContext | None = None, *, trusted: bool = False
) -> Reading:
    """`trusted` says that its tables are known to hold events, so they are not judged."""
    check_length(outline)
    language = language or LanguageContext(outline.sample(), context, outline.language)
    if context.outline_reader:
        reading = context.outline_reader(outline, context, language)
    else:
        reading = read_marked(MarkedOutline(outline, language), context, trusted)
    if context.outlines is not None:
        before = sum(len(one.lines) for one in context.outlines)
        context.outlines.append(outline)
        reading.stretches = [
            {field: one._replace(line=before + one.line) for field, one in own.items()}
            for own in reading.stretches
        ]
    return reading


def read_marked(marked: MarkedOutline, context: Context, trusted: bool = False) -> Reading:
    language, dates = marked.language, Dates(marked)
    drafter = Drafter(marked, context)
    found = [
        drafter.drafted(series) for series in (*marked.tables, *series_around(dates.likely_anchors(), marked))
    ]
    kept = events_among(found, marked, context, trusted)
    reading = Reading(language=language.code)
    if context.explain:
        reading.decisions = [
            decision_on_list(one, kept) for one in found if any(draft.row for draft in one.drafts)
        ]
    if context.handed and len(kept) == 1 and may_be_a_notice(kept[0]):
        kept = []
    if not (trusted or context.handed) and (one := as_one_event(marked, dates, kept, context)):
        is_taken = one.probability >= _needed_beside(kept, marked) and not _is_read_better(kept, one, marked)
        if is_taken and len(kept) == 1:  # its layout stays when a second entry comes
            one.series.shape = kept[0].series.shape
            if kept[0].listing.first_day == one.listing.first_day:
                one.listing = replace(one.listing, url=kept[0].listing.url)
        kept = [one] if is_taken else kept
        found = [] if is_taken else found
        reading.decisions += [decision_on_one_event(one, is_taken)] if context.explain else []
    reading.problems = _problems(found, kept, marked, context)
    if kept:
        drafts = _fill(reading, kept, marked, context)
        if not trusted and not (context.handed and drafts[0].series.headed):
            doubt_about(reading, drafts, context, language)
        if marked.rhythms:
            spell_out(reading, drafts, marked, context)
        if mean(draft.probability for draft in kept) < _LIKELY and not context.personal:
            _keep_only_titles_with_a_kind(reading, language)
    return reading


def _keep_only_titles_with_a_kind(reading: Reading, language: LanguageContext) -> None:
    """What is hardly a calendar may be a list of members or results, whose "titles" are persons."""

    def named(title: str) -> str:
        return title if title and language.kinds[title] else ""

    reading.listings = [replace(one, title=named(one.title)) for one in reading.listings]
    reading.problems = [replace(one, title=named(one.title)) for one in reading.problems]


def reading_of(
    found: list[DraftedSeries], kept: list[Draft], marked: MarkedOutline, context: Context
) -> Reading:
    """Of drafts that are known to be the events."""
    reading = Reading(language=marked.language.code, problems=_problems(found, kept, marked, context))
    if kept:
        drafts = _fill(reading, kept, marked, context)
        if marked.rhythms:
            spell_out(reading, drafts, marked, context)
    return reading


def events_among(
    found: list[DraftedSeries], marked: MarkedOutline, context: Context, trusted: bool
) -> list[Draft]:
    judged = []
    for one in found:
        if trusted or (context.handed and one.series.headed):
            for draft in one.drafts:
                draft.probability = 1
        elif drafts := [d for d in one.drafts if not reason_against(d, context.handed, marked.language)]:
            judged.append(DraftedSeries(one.series, drafts))
    if drafts := [draft for one in judged for draft in one.drafts]:
        rows = events.rows_of(judged, marked)
        chances = pooled(
            MODELS["event"].scores(drafts, rows), [_kin(draft) for draft in drafts], _ENTRIES_ALIKE
        )
        # A table of coming dates whose heads say what they are needs no more evidence.
        coming = {
            draft.series.form
            for draft in drafts
            if draft.is_plain_row and draft.listing.last_day > context.today
        }
        for draft, row, chance in zip(drafts, rows, chances, strict=True):
            is_plain = draft.is_plain_row and draft.series.form in coming and not marked.outline.is_print
            draft.probability, draft.row = max(chance, _SURE) if is_plain else chance, row
    drafts = [draft for one in found for draft in one.drafts]
    least = least_of([draft.probability for draft in drafts], MODELS["event"].threshold)
    return [draft for draft in drafts if draft.probability >= least]


def _kin(draft: Draft) -> object:
    """A planner's grid has its routine in most cells, and the events in a few."""
    return draft.series, draft.series.is_grid and draft.listing.title


def _needed_beside(listed: list[Draft], marked: MarkedOutline) -> float:
    """How likely the one event must be. Less beside an unlikely list, or one that may be its timetable."""
    threshold, days = MODELS["one_event"].threshold, [draft.listing.first_day for draft in listed]
    is_dense = len(days) >= (_TIMETABLE_IN_PRINT if marked.outline.is_print else _TIMETABLE)
    if is_dense and (max(days) - min(days)).days < _DAYS_OF_A_TIMETABLE and not listed[0].listing.url:
        return threshold / 20
    return max(min(threshold, mean(draft.probability for draft in listed)), threshold / 3)


def _is_read_better(listed: list[Draft], whole: Draft, marked: MarkedOutline) -> bool:
    """Whether the same event is a card of its own, and the rest of the page tells no more of it."""
    if len(listed) != 1 or marked.outline.is_print or listed[0].listing.first_day != whole.listing.first_day:
        return False
    return sum(map(listed[0].certainty, listed[0].choices)) >= sum(map(whole.certainty, whole.choices))


def _is_clearly_a_list(listed: list[Draft], marked: MarkedOutline) -> bool:
    days = {draft.listing.first_day for draft in listed if draft.probability >= _SURE}
    is_table = bool(days) and all(draft.is_plain_row or draft.series.by_day for draft in listed)
    may_be_timetable = (
        is_table and marked.outline.is_print and (max(days) - min(days)).days < _MOST_DAYS_OF_ONE_EVENT
    )
    if len(days) > _MOST_DAYS_OF_ONE_EVENT or (is_table and not may_be_timetable):
        return True
    entries = [draft for draft in listed if draft.probability >= _SURE and not marked.outline.is_print]
    if len({draft.series for draft in entries}) == 1 and _are_distinct_events(entries):
        return True
    # Two trials of one weekend, each with its own date and deadline. No timetable has a column for those.
    has_column = is_table and any(draft.listing.closes for draft in listed)
    own = [draft for draft in listed if draft.named_kind and (draft.listing.closes or has_column)]
    return len({draft.record.anchor for draft in own}) > 1 and len({one.listing.kinds for one in own}) > 1


def _are_distinct_events(entries: list[Draft]) -> bool:
    """Each has its own date and title, which names another kind of event than the rest."""
    named = [draft for draft in entries if draft.named_kind and not draft.is_borrowed]
    return (
        len(entries)
        == len({draft.listing.kinds for draft in named})
        == len({d.record.anchor for d in named})
        > 1
    )


def _has_only_deadlines(marked: MarkedOutline) -> bool:
    """As a table has whose one event stands on 35 February."""
    return bool(marked.tables) and all(line.role is Role.CLOSES for line in marked.lines if line.dates)


def as_one_event(marked: MarkedOutline, dates: Dates, listed: list[Draft], context: Context) -> Draft | None:
    if _is_clearly_a_list(listed, marked) or _has_only_deadlines(marked):
        return None
    if any(is_mistyped(line, marked.language) for line in marked.lines):
        return None  # that entry's words would get the date of the one beside it
    if marked.outline.as_running_text:
        marked = MarkedOutline(marked.outline.as_running_text(), marked.language)
        dates = Dates(marked)
    days = likeliest_days(dates.as_rivals())
    if not days or chance_of(days[0]) < MODELS["day"].threshold:
        return None
    drafts = Drafter(marked, context).drafted(whole_series(days[0], marked)).drafts
    if not drafts or reason_against(draft := drafts[0], False, marked.language):
        return None
    whole = OneEvent(draft, days, listed, marked, marked.language)
    draft.row = OF_ONE_EVENT(whole)
    draft.probability = probability(MODELS["one_event"].scores([whole], [draft.row])[0])
    return draft


def _problems(
    found: list[DraftedSeries], kept: list[Draft], marked: MarkedOutline, context: Context
) -> list[Problem]:
    """What is missing from the lists that were taken, or else from those with column heads."""
    taken = set(kept)
    lists = [one for one in found if not taken.isdisjoint(one.drafts)]
    for one in lists:
        numbers = {record: number for number, record in enumerate(one.series.records, 1)}
        for draft in one.drafts:
            if draft not in taken:
                reason = reason_against(draft, context.handed, marked.language) or Reason.UNLIKE_OTHERS
                record, listing = draft.record, draft.listing
                one.series.problems.append(
                    Problem(reason, record.row, numbers[record], title=listing.title, day=listing.first_day)
                )
    lists = lists or [one for one in found if one.series.headed]
    return problems_of([one.series for one in lists], marked.lines, marked.language)


def _fill(reading: Reading, kept: list[Draft], marked: MarkedOutline, context: Context) -> list[Draft]:
    """The longest list is the main one, and wins where an event is shown twice."""
    by_form: dict[object, list[Draft]] = defaultdict(list)
    for draft in kept:
        by_form[draft.series.form].append(draft)
    lists = sorted(by_form.values(), key=len, reverse=True)
    drafts = without_twins([days_joined(own, own[0].series.by_day) for own in lists])
    listings = with_kinds_of_page([draft.listing for draft in drafts], marked.outline.title, marked.language)
    listings = [  # in a list of villages, "Ely" says more than "Event"
        one if one.title or one.kinds or one.organiser else replace(one, title=one.place.town or "")
        for one in listings
    ]
    for draft, listing in zip(drafts, listings, strict=True):
        draft.listing = listing
    reading.listings = listings
    reading.origins = [draft.origins for draft in drafts if draft.origins]
    reading.stretches = [stretches_of(draft, marked) for draft in drafts] if context.explain else []
    if all(draft.record.row for draft in drafts):
        reading.rows = [SheetRow(draft.record.row) for draft in drafts]
    persons = (span.text for draft in drafts for span in draft.spans if span.role is Role.PERSON)
    reading.persons = list(dict.fromkeys(persons))
    reading.layout = blake2b(lists[0][0].series.shape.encode(errors="replace"), digest_size=8).hexdigest()
    return drafts
