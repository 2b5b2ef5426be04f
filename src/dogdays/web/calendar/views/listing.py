"""The list, and the short one that clubs put on their own sites."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from dogdays.catalogue.search import searching
from dogdays.web.calendar import summary, values
from dogdays.web.calendar.browsing import Browsing
from dogdays.web.middleware import set_policy

PAGE_SIZE = 30
EMBEDDED, MOST_EMBEDDED = 10, 100


@require_safe
def event_list(request: HttpRequest) -> HttpResponse:
    visit = Browsing(request, "list")
    after = visit.filters.one("after", values.whole_number) or 0
    with searching(visit.query, visit.now) as find:
        found = find(visit.query)
        counts, page = visit.count(found, find), found.page(PAGE_SIZE, after)
    context: dict[str, object] = {
        "entries": visit.entries(page.numbers),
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
