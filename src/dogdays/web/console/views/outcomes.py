"""What can be shown only once, since it is not stored: unsent mail, and the report of a removal."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dogdays.events.public import PublicEvent
from dogdays.web.operators.mail import Answer

_MOST_LISTED = 500


def outcome(
    request: HttpRequest,
    onward: str,
    *,
    answers: Sequence[Answer] = (),
    still_listed: Sequence[PublicEvent] | None = None,
) -> HttpResponse:
    """Goes straight on where there is nothing to show."""
    unsent = [answer for answer in answers if answer.text and not answer.sent]
    if not unsent and still_listed is None:
        return redirect(onward)
    events = sorted(still_listed or (), key=lambda event: event.first_day, reverse=True)[:_MOST_LISTED]
    context = {
        "onward": onward,
        "unsent": unsent,
        "removal": still_listed is not None,
        "events": events[::-1],
        "total": len(still_listed or ()),
    }
    return render(request, "console/outcome.html", context)
