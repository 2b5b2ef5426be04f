"""Whether a series of dated things is a calendar, or news, results, litters or history.

Each sign adds or takes points. No single one decides: calendars are kept in blogs, and news name trials.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import pairwise
from math import exp

from dogdays.events import day_of
from dogdays.reading.dates import DateRole, resolve
from dogdays.reading.fields import Role
from dogdays.reading.records.drafts import Draft
from dogdays.reading.records.hints import cue_of_classes
from dogdays.reading.records.model import POSTED, PROSE, Anchor, Series
from dogdays.reading.records.outline import SIDE
from dogdays.reading.records.scopes import Scopes
from dogdays.reading.records.speech import Speech

SURE = 0.75  # from here on a series is published
POSSIBLE = 0.0  # from here on it waits for staff
_SAMPLE = 50
_LONG_AGO = timedelta(days=3 * 365)
_SOON = timedelta(days=2)
_THIS_SEASON = timedelta(days=150)
_SCORE = re.compile(r"\d ?[-–:] ?\d")
_SECONDS = re.compile(r"\d:\d\d:(?!00)\d\d")
_RECENT_POSTS = 8  # at most, in a box beside the content
_TEASER = 110
_TRUE_OF_ANY_LIST = ("order", "column heads", "labelled date")


def confidence_of(points: float) -> float:
    return round(1 / (1 + exp(-max(min(points, 20), -20))), 2)


def is_hopeless(group: list[Anchor], scopes: Scopes) -> bool:
    """Sentences about days gone by, which no signs could make a calendar of, are not worth reading."""
    today = scopes.speech.today
    days = [anchor.mentions[0].first for anchor in group]
    is_past = all(day.year and (day.year, day.month or 0) < (today.year, today.month) for day in days)
    if not is_past or group[0].sort not in (PROSE, POSTED) or scopes.cue[scopes.title] > 0:
        return False
    return not any(
        scopes.cue[heading.line.text] > 0 for heading in scopes.headings_over(group[0].line.number)
    )


def signs_of(series: Series, drafts: list[Draft], scopes: Scopes, today: date) -> dict[str, float]:
    sample = drafts[:: len(drafts) // _SAMPLE + 1]
    is_past = all(draft.listing.last_day <= today for draft in drafts)
    signs = [
        *_surroundings(sample, scopes, is_past),
        *_dates(sample, scopes),
        *_contents(series, sample, scopes.speech),
    ]
    telling = sum(max(points, 0) for name, points in signs if name not in _TRUE_OF_ANY_LIST)
    signs.append(("how many", (-1.5, -0.3, 0.5, 1)[min(len(drafts), 4) - 1]))
    if is_past and telling < 0.5:  # however orderly, it may be a register of anything, so staff decide
        signs.append(("nothing speaks of events", min(0, SURE / 2 - sum(points for _, points in signs))))
    return {name: points for name, points in signs if points}


def misreading_in(series: Series, drafts: list[Draft], speech: Speech) -> str | None:
    """Signs that a real calendar was taken apart in the wrong way."""
    if series.left_out > max(len(drafts), 2):
        return "Most rows have no date that can be read."
    titles = [draft.listing.title for draft in drafts[:_SAMPLE] if draft.title and not draft.title.role]
    odd = sum(len(title) < 24 and _is_no_name(title, speech) for title in titles)
    return "Many titles look like labels or dates." if odd > max(1, len(drafts[:_SAMPLE]) / 3) else None


def _is_no_name(title: str, speech: Speech) -> bool:
    is_label = speech.role[title] not in (None, Role.TITLE, Role.KIND) and not speech.kinds[title]
    return is_label or bool(speech.grammar.days(title))


def _share(found: Iterator[object], count: int) -> float:
    return sum(map(bool, found)) / count


def _surroundings(drafts: list[Draft], scopes: Scopes, is_past: bool) -> Iterator[tuple[str, float]]:
    cues = [
        next(filter(None, (scopes.cue[line.text] for line in scopes.context_of(draft.record))), 0)
        for draft in drafts[:12]
    ]
    above = sum(cues) / len(cues)
    weight = 2.5 if above >= 0 else 8 if is_past else 1.5 if _are_events_anyway(drafts, scopes) else 5
    yield "heading", above * weight
    nearest = scopes.context_of(drafts[0].record)[:1]
    is_off = any(not line.dates and scopes.speech.is_not_event[line.text] for line in nearest)
    yield "under a heading for days off", -3 * is_off
    is_alike = len(drafts) > 1 and len({draft.listing.title for draft in drafts}) == 1
    heads = (scopes.heads_taken_lines(draft.record) and not draft.is_borrowed for draft in drafts)
    yield "headings over other events", -10 * (is_alike and _share(heads, len(drafts)) > 0.6)
    of_page = scopes.cue[scopes.title]
    yield (
        "page title",
        of_page
        * (1 if of_page > 0 else 4 if is_past else 1 if above > 0 or _are_named(drafts, scopes) else 3),
    )
    record = drafts[0].record
    yield (
        "a column of results",
        -12 if is_past and _share((_has_result(d, scopes) for d in drafts), len(drafts)) > 0.5 else 0,
    )
    classes = [record.anchor.ink.classes, *(box.classes for box in record.anchor.box.lineage(9))]
    of_classes = [cue_of_classes(names) for names in classes if names]
    yield "class names", 1.5 if 1 in of_classes else -0.4 if -1 in of_classes else 0
    yield (
        "beside the content",
        (-2 if is_past else -1) if record.anchor.ink.marks & SIDE and scopes.has_content else 0,
    )


def _are_named(drafts: list[Draft], scopes: Scopes) -> bool:
    return any(
        scopes.speech.names_event(draft.listing.title) or draft.record.mention.time for draft in drafts
    )


def _are_events_anyway(drafts: list[Draft], scopes: Scopes) -> bool:
    """Of dates to come under a heading that speaks against events: by their names, or their number."""
    sections, today = scopes.speech.sections, scopes.speech.today
    headings = [line.text for line in scopes.context_of(drafts[0].record)]
    if any(map(sections.is_litters, headings[:1])):
        return False
    if any(sections.names_occasion(draft.listing.title) for draft in drafts):
        return True
    if any(draft.named_kind for draft in drafts):
        return not any(map(sections.is_litters, headings))
    ahead = _share((_is_announced(draft, today) for draft in drafts), len(drafts))
    return ahead > 0.5 and any(map(sections.is_news, headings))


def _has_result(draft: Draft, scopes: Scopes) -> bool:
    unnamed = (line.text for line in draft.record.lines if line.label and not line.role)
    has_points = sum(len(text) < 4 and text.isdecimal() for text in unnamed) > 2
    return has_points or any(
        bit.label
        and len(bit.text) > 1
        and not bit.ink.link
        and "/" not in bit.text
        and scopes.cue[bit.label] < 0
        for bit in draft.bits
    )


def _dates(drafts: list[Draft], scopes: Scopes) -> Iterator[tuple[str, float]]:
    count, today = len(drafts), scopes.speech.today
    listings, mentions = [draft.listing for draft in drafts], [draft.record.mention for draft in drafts]
    ahead = [mention for listing, mention in zip(listings, mentions, strict=True) if listing.last_day > today]
    is_certain = any(mention.first.year or mention.first.weekday is not None for mention in ahead)
    period = scopes.period_at(drafts[0].record.anchor.number) if ahead and not is_certain else None
    is_certain = is_certain or bool(period and period.year)
    days = [listing.first_day for listing in listings]
    # A post of some months ago that gives no year passes for a day far ahead.
    is_near = any(today < day < today + _THIS_SEASON for day in days)
    yield "still to come", 2 if is_certain else -0.7 if not ahead else 1.5 if is_near else 0.7
    yield (
        "today's date",
        -2.5 if days == [today] and not (listings[0].place.town or drafts[0].named_kind) else 0,
    )
    yield "long ago", -2 if max(days) < today - _LONG_AGO else 0
    yield (
        "spread over many years",
        (-1.5 if ahead else -4) if (max(days) - min(days)).days > 500 * count else 0,
    )
    steps = [(later > earlier) - (later < earlier) for earlier, later in pairwise(days)]
    if len(steps) > 1:
        rising = sum(steps) / len(steps)
        yield "order", rising * (3 if rising < 0 and ahead and not is_certain else 0.5)
    yield (
        "weekdays or ranges",
        min(1, 2 * _share((m.first.weekday is not None or m.last for m in mentions), count)),
    )
    if count > 3 and len(different := set(days)) > 2:  # events gather at weekends, and posts do not
        weekends = _share((day.weekday() > 3 for day in different), len(different))
        yield "weekends", max(-0.7, 3 * (weekends - 0.5))
    yield "all on a day gone by", -1.5 if count > 3 and len(set(days)) == 1 and not ahead else 0
    minutes = [listing.start.minute for listing in listings if isinstance(listing.start, datetime)]
    is_ahead = len(ahead) * 2 > count and (is_certain or is_near)  # trains leave at 8:47 too
    odd = 0 if is_ahead else sum(minute % 5 > 0 for minute in minutes)
    odd += sum(bool(_SECONDS.search(draft.record.anchor.text)) for draft in drafts)
    yield "times", -5 if odd * 2 > max(len(minutes), count / 2) else 0.7 * len(minutes) / count
    may_be_times = "/" not in drafts[0].record.anchor.text[:12] and all(
        mention.weak and mention.first.day < 24 and mention.first.month in (5, 10) for mention in mentions
    )
    yield (
        "may be numbers",
        -5
        if may_be_times
        else -2.5 * _share((d.record.mention.weak and not d.named_kind for d in drafts), count),
    )


def _contents(series: Series, drafts: list[Draft], speech: Speech) -> Iterator[tuple[str, float]]:
    count = len(drafts)
    listings = [draft.listing for draft in drafts]
    yield "no words of their own", -1.5 * _share((draft.is_borrowed for draft in drafts), count)
    yield "the page bears its name", 1.5 * drafts[0].is_the_page
    yield "column heads", 1 if series.headed else 0
    yield "labelled date", 1 if not series.headed and drafts[0].record.anchor.role is Role.DATE else 0
    yield "disciplines", 1.5 * _share((draft.named_kind for draft in drafts), count)
    yield "places", _share((listing.place.town or listing.place.venue for listing in listings), count)
    yield "clubs", 1.2 * _share((listing.organiser for listing in listings), count)
    yield "deadlines", 2 if any(listing.closes or listing.opens for listing in listings) else 0
    yield "occasions", _share((speech.is_occasion[listing.title] for listing in listings), count)
    is_past = all(listing.first_day <= speech.today for listing in listings)
    yield "set as posts", -3.5 if series.posted and is_past else 0
    titled = _share(
        (draft.title and draft.title.ink.level and not draft.is_borrowed for draft in drafts), count
    )
    yield "inside sentences", (-2.5 if is_past or count < 2 else titled - 2.5) if series.prose else 0
    if series.prose and not is_past:
        yield "announced in a sentence", 1.5 * _share((draft.record.is_told for draft in drafts), count)
    if is_past and (placed := _share((_tells_placing(draft, speech) for draft in drafts), count)) > 0.3:
        yield "placings", -min(8, 16 * placed)
    if is_past and not series.prose:
        yield (
            "papers for titles",
            -4 * _share((speech.sections.is_business(one.title) for one in listings), count),
        )
    yield "births", -5 * _share((_tells_birth(draft, speech) for draft in drafts), count)
    if is_past and _share((_has_byline(draft, speech) for draft in drafts), count) > 0.4:
        yield "bylines", -3
    if is_past and _share((_has_score(draft) for draft in drafts), count) > 0.5:
        yield "scores", -5
    is_newest_first = count > 1 and all(a.first_day >= b.first_day for a, b in pairwise(listings))
    if is_past and is_newest_first and not series.prose:
        yield "posts that announce later dates", -min(6, 9 * _share(map(_announces_later, drafts), count))
    if (
        is_past
        and is_newest_first
        and not series.headed
        and count <= _RECENT_POSTS
        and all(map(_is_bare_link, drafts))
    ):
        yield "links to recent posts", -3.5
    told = (_is_sentence(draft.listing.title) and not (draft.named_kind and not is_past) for draft in drafts)
    yield "sentences for titles", -2 * _share(told, count)
    if is_past and not series.prose:
        told = (draft.record.anchor.text for draft in drafts)
        yield "told in sentences", -2.5 * _share((_ends_as_sentence(text) for text in told), count)
    # No post is dated in the future.
    if all(_is_announced(draft, speech.today) for draft in drafts) and not series.prose:
        yield "announced under a title", 0.5 * _share(map(_is_titled_apart, drafts), count)
    elif (count > 1 or is_past) and not any(draft.record.mention.time for draft in drafts):
        teasers = (any(len(line.text) > _TEASER for line in draft.record.lines) for draft in drafts)
        yield "teasers", -1 * _share(teasers, count)


def _tells_placing(draft: Draft, speech: Speech) -> bool:
    return any(
        speech.sections.tells_placing(line.text[:300])
        or (line.level and speech.cue[line.text] < 0 and not speech.sections.is_news(line.text))
        for line in draft.record.lines[:8]
    )


def _has_score(draft: Draft) -> bool:
    return any(
        _SCORE.fullmatch(line.text) for line in draft.record.lines[:8] if not line.dates and not line.role
    )


def _tells_birth(draft: Draft, speech: Speech) -> bool:
    lines = (line for line in draft.record.lines[:8] if line.dates and line.dates[0].role is DateRole.OTHER)
    return not draft.named_kind and any(speech.sections.is_litters(line.text[:40]) for line in lines)


def _has_byline(draft: Draft, speech: Speech) -> bool:
    """As "Posted by Kim at 21:04"."""
    texts = (line.text for line in draft.record.lines[:12] if len(line.text) < _TEASER and not line.dates)
    return any(text.count(" ") > 1 and speech.role[text.partition(" ")[0]] is Role.POSTED for text in texts)


def _is_announced(draft: Draft, today: date) -> bool:
    """To come, and not merely by a guess at its year."""
    mention = draft.record.mention
    is_plain = mention.first.year or mention.first.weekday is not None or mention.time
    return bool(is_plain) and draft.listing.last_day > today


def _is_bare_link(draft: Draft) -> bool:
    title = draft.title
    is_link = title and title.ink.link and not title.ink.level and len(draft.record.lines) < 3
    return bool(is_link) and not (draft.record.mention.time or draft.record.mention.last)


def _ends_as_sentence(text: str) -> bool:
    return text[-1] == "." and text[-4:-1].isalpha() and text.count(" ") > 4


def _is_titled_apart(draft: Draft) -> bool:
    title = draft.title
    return bool(title and title.ink.level and not draft.record.anchor.level and not draft.is_borrowed)


def _announces_later(draft: Draft) -> bool:
    day, record = draft.listing.last_day, draft.record
    return any(
        mention.role is DateRole.EVENT
        and (when := resolve(mention, day))
        and day_of(when.start) > day + _SOON
        for line in record.lines
        if line is not record.anchor
        for mention in line.dates[:1]
    )


def _is_sentence(title: str) -> bool:
    words = title.count(" ") + 1
    return (
        words > 14 or (words > 5 and title[-1] in ".?") or (words > 0 and title[:1].islower() and words > 3)
    )
