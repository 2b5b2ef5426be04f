"""A request's way from the form to the inbox."""

from datetime import datetime

from django.utils.translation import gettext as _

from dogdays.catalogue.store import writing
from dogdays.web.operators import effects, mail, rates
from dogdays.web.operators.links import CONFIRMATION
from dogdays.web.operators.models import OperatorRequest, State, Topic
from dogdays.web.operators.wording import TITLES


def submit(request: OperatorRequest, now: datetime) -> None:
    """Saves it and asks for confirmation. If no mail can go out, staff get it at once, unconfirmed."""
    request.created_at, request.state = now, State.OPEN  # so that a crash while sending loses nothing
    request.save()
    if mail.configured() and rates.may_mail(request.email, now) and _ask_to_confirm(request):
        untouched = OperatorRequest.objects.filter(pk=request.pk, state=State.OPEN, confirmed_at=None)
        untouched.update(state=State.WAITING)
        request.refresh_from_db()


def _ask_to_confirm(request: OperatorRequest) -> bool:
    """Repeats nothing that was typed, so the form cannot carry a message to a stranger."""
    lead = _("This address was given in a form on our page for calendar operators. Please confirm it here:")
    end = _("The link works for %(days)s days. If it was not you, do nothing, and the request will lapse.")
    return mail.write(
        request.email,
        _("Please confirm: %(topic)s") % {"topic": TITLES[Topic(request.topic)]},
        lead,
        CONFIRMATION.address(request.key, request.language),
        end % {"days": CONFIRMATION.life.days},
        automatic=True,
    ).sent


def confirm(request: OperatorRequest, now: datetime) -> None:
    """Puts it before staff; an objection pauses its pages at once. A second time changes nothing."""
    with writing():
        fresh = OperatorRequest.objects.filter(pk=request.pk, confirmed_at=None, decided_at=None)
        first = fresh.update(confirmed_at=now, state=State.OPEN)
        request.refresh_from_db()
        if first:
            rates.MAILS_A_MAILBOX.reset(rates.mailbox_of(request.email))
            if request.topic == Topic.OBJECTION:
                effects.pause(request, "", now)
