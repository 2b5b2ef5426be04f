"""From an outline to a reading: find the series, draft their listings, and keep those that are calendars."""

from collections import Counter, defaultdict
from hashlib import blake2b

from msgspec import Struct

from dogdays.events import Listing
from dogdays.reading.fields import Role
from dogdays.reading.model import Context, Reading
from dogdays.reading.records.anchors import anchor_groups
from dogdays.reading.records.disciplines import with_kinds_of_page
from dogdays.reading.records.divs import tables_of_boxes
from dogdays.reading.records.drafts import Draft, Drafter
from dogdays.reading.records.flow import Flow
from dogdays.reading.records.judging import (
    POSSIBLE,
    SURE,
    confidence_of,
    is_hopeless,
    misreading_in,
    signs_of,
)
from dogdays.reading.records.marking import mark_dates, mark_labels
from dogdays.reading.records.model import Series
from dogdays.reading.records.outline import Outline
from dogdays.reading.records.prominence import first_class, has_words
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.speech import Speech
from dogdays.reading.records.tables import table_series
from dogdays.reading.records.twins import days_joined, without_twins

MOST_PROBLEMS = 50
_BESIDE_A_CALENDAR = 3.0  # the points that a few stray dates need where a page has a proper list
_PROPER_LIST = 3
_FAR_BEHIND = 4.0  # in points, of stray dates on the page of one event


class _Judged(Struct, eq=False):
    series: Series
    drafts: list[Draft]
    points: float
    misreading: str | None = None

    @property
    def form(self) -> tuple[str, int]:
        """Equal for series that are parts of one list, such as its months."""
        return self.series.shape, self.series.path


def read_outline(
    outline: Outline, context: Context, speech: Speech | None = None, *, trusted: bool = False
) -> Reading:
    """`trusted` says that its tables are known to hold events, so they are not judged."""
    speech = speech or Speech(outline.sample(), context, outline.language)
    lines, taken = outline.lines, bytearray(len(outline.lines))
    mark_dates(lines, speech)
    tables = list(table_series([*outline.tables, *tables_of_boxes(lines, speech)], taken, speech))
    mark_labels(lines, speech)
    scopes = Scopes(outline, taken, speech)
    drafter = Drafter(outline, scopes, speech, context.explain)

    def judged(series: Series) -> _Judged:
        drafts = drafter.drafts_of(series)
        events = [draft for draft in drafts if trusted or _is_event(draft, series, speech)]
        if not events:
            return _Judged(series, [], POSSIBLE - 1)
        points = sum(signs_of(series, events, scopes, context.today).values())
        points = 10 if trusted else points - 3 * (len(events) * 2 < len(drafts))
        misreading = misreading_in(series, events, speech) if points >= POSSIBLE else None
        return _Judged(series, events, points, misreading)

    found = [judged(series) for series in tables]
    if not outline.only_tables:
        groups = anchor_groups(lines, taken, scopes, speech)
        flow = Flow(lines, groups, taken, scopes, speech)
        for group in groups:
            if is_hopeless(group, scopes):
                continue
            if series := flow.series_of(group):
                found.append(verdict := judged(series))
                if verdict.points < POSSIBLE:
                    flow.give_up(series)
                elif not verdict.misreading:  # else other dates in these lines may give a better reading
                    flow.take(series.records)
    return _reading(found, outline.title, speech)


def _is_event(draft: Draft, series: Series, speech: Speech) -> bool:
    listing = draft.listing
    if not listing.title:
        return not series.prose and bool(listing.kinds or listing.place.town or listing.place.venue)
    if speech.sections.says_closed(listing.title) and not draft.named_kind:
        return False
    is_excluded = speech.is_not_event[listing.title] and not _opens_with_occasion(listing.title, speech)
    return not is_excluded and (
        series.headed or len(series.records) > 2 or not speech.sections.is_only_calendar(listing.title)
    )


def _opens_with_occasion(title: str, speech: Speech) -> bool:
    """As "Party before the holidays", where the rest only says what for."""
    word = title.partition(" ")[0]
    return title.count(" ") > 2 and speech.sections.names_occasion(word) and not speech.is_not_event[word]


def _is_programme(found: _Judged, event: Listing) -> bool:
    """Entries without a place or a club, all on the days of one event that has them."""
    listings = [draft.listing for draft in found.drafts]
    if len(listings) < 2 or not (event.place.town or event.organiser or event.closes):
        return False
    return all(
        event.first_day <= one.first_day <= event.last_day
        and not (one.place.town or one.organiser or one.url)
        for one in listings
    )


def _names_itself(draft: Draft) -> bool:
    return draft.named_kind and not draft.is_borrowed


def _is_link_to_another(draft: Draft) -> bool:
    return _names_itself(draft) and bool(draft.listing.url)


def _chosen(found: list[_Judged], speech: Speech) -> list[_Judged]:
    """The sure series, the main one first; if there are none, the possible ones."""
    possible = [one for one in found if one.points >= POSSIBLE]
    sound = sum(len(one.drafts) for one in possible if one.points >= SURE and not one.misreading)
    possible = [one for one in possible if not one.misreading or len(one.drafts) > 2 * sound]
    sizes = Counter(one.form for one in possible for _ in one.drafts)
    possible.sort(key=lambda one: (-sizes[one.form], -len(one.drafts)))
    sure = [one for one in possible if one.points >= SURE]
    if not sure:
        return possible
    events = [one.drafts[0].listing for one in sure if len(one.drafts) == 1]
    possible = [one for one in possible if not any(_is_programme(one, event) for event in events[:5])]
    sure = [one for one in possible if one.points >= SURE]
    main = sure[0]
    if sizes[main.form] < _PROPER_LIST:
        least = min(max(one.points for one in sure) - _FAR_BEHIND, _BESIDE_A_CALENDAR + 1)
        sure = [one for one in sure if one.points >= least or _is_link_to_another(one.drafts[0])]
        return [one for one in sure if not one.series.prose or _names_itself(one.drafts[0])] or sure
    # Hand-made lists are set unevenly, so the odd entry among the others is one of them.
    lists = {draft.record.box.parent for one in sure if one.form == main.form for draft in one.drafts}
    look = first_class(main.drafts[0].record.anchor.box)

    def belongs(one: _Judged) -> bool:
        record, title = one.drafts[0].record, one.drafts[0].title
        if one.form == main.form:
            return True
        if title and one.drafts[0].is_borrowed and speech.cue[title.text] > 0:
            return False
        if look and first_class(record.anchor.box) == look and not has_words(record.anchor, speech):
            return one.points >= SURE
        looks_listed = one.drafts[0].named_kind or not record.mention.label_begin
        if record.box.parent in lists and looks_listed and not one.series.prose:
            return one.points >= SURE
        if len(one.drafts) >= _PROPER_LIST and not one.series.prose:
            return one.points >= max(SURE, main.points - 4)
        if title and title.ink.level == 1 and not one.drafts[0].is_borrowed and not one.series.prose:
            return one.points >= SURE + 1  # the page's own event, with a list of others below it
        return one.points >= _BESIDE_A_CALENDAR + (not one.drafts[0].named_kind)

    return [main, *(one for one in possible if one is not main and belongs(one))]


def _reading(found: list[_Judged], title: str, speech: Speech) -> Reading:
    chosen = _chosen(found, speech)
    reading = Reading(language=speech.language)
    reading.problems = [problem for one in chosen or found for problem in one.series.problems]
    if (more := len(reading.problems) - MOST_PROBLEMS) > 0:
        reading.problems[MOST_PROBLEMS:] = [f"{more} more rows were left out."]
    if not chosen:
        return reading
    by_shape: dict[object, list[Draft]] = defaultdict(list)
    for one in chosen:
        by_shape[one.form] += days_joined(one.drafts, one.series.by_day)
    drafts = without_twins(list(by_shape.values()))
    reading.listings = with_kinds_of_page([draft.listing for draft in drafts], title, speech)
    reading.origins = [draft.origins for draft in drafts if draft.origins]
    reading.persons = list(
        dict.fromkeys(bit.text for draft in drafts for bit in draft.bits if bit.role is Role.PERSON)
    )
    main = chosen[0]
    reading.layout = blake2b(main.series.shape.encode(errors="replace"), digest_size=8).hexdigest()
    reading.confidence = confidence_of(main.points)
    if main.points < SURE:
        reading.doubt = "The dated entries may be news or results rather than events."
    elif cause := main.misreading:
        reading.doubt, reading.confidence = cause, min(reading.confidence, 0.5)
    elif _order_is_a_guess(drafts, speech):
        reading.doubt = "The dates could be day/month or month/day. Give the source's country to settle it."
        reading.confidence = min(reading.confidence, 0.5)
    return reading


def _order_is_a_guess(drafts: list[Draft], speech: Speech) -> bool:
    if speech.country or speech.language not in (None, "en") or speech.order_is_shown:
        return False
    return any(draft.record.mention.ambiguous for draft in drafts)
