"""The list, and the short one that clubs put on their own sites."""

from functools import partial
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from dogdays.catalogue.search import searching
from dogdays.catalogue.search.selection import first_day
from dogdays.web.calendar import summary, values
from dogdays.web.calendar.browsing import Browsing
from dogdays.web.calendar.entries import Entry
from dogdays.web.middleware import set_policy

PAGE_SIZE = 30
EMBEDDED, MOST_EMBEDDED = 10, 100


def _sections(entries: list[Entry], visit: Browsing) -> list[tuple[str, list[Entry]]]:
    """By month. A course that began months ago must not make the list look out of date."""
    first = first_day(visit.query, visit.now).replace(day=1)
    earlier = _("Began earlier")
    groups = groupby(entries, lambda entry: entry.heading if entry.event.first_day >= first else earlier)
    return [(heading, list(group)) for heading, group in groups]


@require_safe
def event_list(request: HttpRequest) -> HttpResponse:
    visit = Browsing(request, "list")
    after = visit.filters.one("after", values.whole_number) or 0
    with searching(visit.query, visit.now) as find:
        found = find(visit.query)
        counts, page = visit.count(found, find), found.page(PAGE_SIZE, after)
    context: dict[str, object] = {
        "sections": _sections(visit.entries(page.numbers), visit),
        "later": page.after and visit.address({"after": page.after}),
        "start": after and visit.address({}),
    }
    return visit.render(counts, context)


@require_safe
@xframe_options_exempt
def embedded(request: HttpRequest) -> HttpResponse:
    visit = Browsing(request, "list")
    filters = visit.filters
    size = filters.one("limit", partial(values.whole_number, lowest=1, highest=MOST_EMBEDDED))
    theme = filters.one("theme", partial(values.choice, choices=("light", "auto")))
    with searching(visit.query, visit.now) as find:
        page = find(visit.query).page(size or EMBEDDED)
    context = {
        "problems": filters.problems,
        "entries": visit.entries(page.numbers),
        "description": summary.description(filters, visit.conventions),
        "calendar": visit.address({}),
        "theme": theme or "light",
    }
    response = render(request, "calendar/embedded.html", context, status=400 if filters.problems else 200)
    set_policy(response, {"frame-ancestors": "*"})
    return response
