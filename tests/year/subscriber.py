"""Somebody who follows the calendar by mail, and holds each mail against what has changed."""

import re
from collections import Counter

from django.core import mail

from dogdays.web.alerts import following, sending
from dogdays.web.alerts.models import FollowRequest
from tests.year.checks import Fault, told

_ITEM = re.compile(r"^(\S[^:\n]*): .*\n(?:  .*\n)*?  \S+/events/(\w+)/$", re.MULTILINE)
_OF_STATUS = {"cancelled": "Cancelled", "postponed": "Postponed", "full": "Full"}
_NEW, _REMINDER = "New for your search", "Deadline soon"
_KEPT_DAYS = 7  # an event that was over for longer is new if it comes back
_COMPARED = {*_OF_STATUS.values(), _NEW, "On again", "No longer full", "Date changed"}
_COMPARED |= {"No longer listed", "Listed again"}


def _news(before, event):
    status = event.status.value
    if before is None:
        return {_NEW} if event.listed and status != "cancelled" else set()
    news = set()
    if event.status is not before.status:
        news.add(_OF_STATUS.get(status, "No longer full" if before.status.value == "full" else "On again"))
    if status != "cancelled" and (before.first_day, before.last_day) != (event.first_day, event.last_day):
        news.add("Date changed")
    if status != "cancelled" and before.listed != event.listed:
        news.add("Listed again" if event.listed else "No longer listed")
    return news


class Subscriber:
    def __init__(self, calendar, now):
        self.mails = 0
        self._calendar = calendar
        self._heard = {
            id_: event
            for id_, event in calendar.events.items()
            if event.listed and event.last_day >= now.date()
        }
        self._reminded = set()
        request = FollowRequest(
            filters="routine=1", openings=True, at=now, email="kim@hunde.example", locale="en"
        )
        following.confirm(request, now)

    def _received(self, now):
        mail.outbox = []
        sending.send_due(now)
        self.mails += len(mail.outbox)
        items = [item for letter in mail.outbox for item in _ITEM.findall(letter.body)]
        return Counter((id_, reason) for reasons, id_ in items for reason in reasons.split(", "))

    def faults(self, now):
        today, events, received = now.date(), self._calendar.events, self._received(now)
        if today.weekday() == 0 and (again := self._received(now)):
            yield Fault("alert repeated", today, str(again))
        for id_ in self._heard.keys() - events.keys():  # merged or purged
            gone, successor = self._heard.pop(id_), self._calendar.successors.get(id_)
            if successor in events:
                self._heard.setdefault(successor, gone)
        due = Counter()
        for id_, event in events.items():
            if event.last_day < today:
                if (today - event.last_day).days > _KEPT_DAYS and event.status.value != "postponed":
                    self._heard.pop(id_, None)
                continue
            if (before := self._heard.get(id_)) is not event:
                news = _news(before, event)
                due.update((id_, reason) for reason in news)
                if before or news:
                    self._heard[id_] = event
            due.update(self._reminder(event, today))
        compared = Counter({item: n for item, n in received.items() if item[1] in (*_COMPARED, _REMINDER)})
        for kind, items in (("alert missed", due - compared), ("alert too many", compared - due)):
            for id_, reason in items:
                yield Fault(kind, (id_, reason), f"{reason}: {told(events[id_]) if id_ in events else id_}")

    def _reminder(self, event, today):
        """Once for each deadline, from three days before."""
        if event.closes and event.listed and event.status.value in ("scheduled", "postponed"):
            deadline = (self._calendar.keys.get(event.id), event.id, str(event.closes)[:10])
            if 0 <= event.closes.toordinal() - today.toordinal() <= 3 and deadline not in self._reminded:
                self._reminded.add(deadline)
                yield event.id, _REMINDER
