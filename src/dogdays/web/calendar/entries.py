"""An event as a list shows it: date, discipline, place, club, deadline, status and source at a glance."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from dogdays import places
from dogdays.catalogue import queries
from dogdays.catalogue.ids import number_of
from dogdays.catalogue.search import Circle, timing
from dogdays.events import Kind, Moment, Status, day_of
from dogdays.events.public import PublicEvent
from dogdays.publishing.wording import PageOf
from dogdays.web.calendar import labels
from dogdays.web.calendar.conventions import Conventions
from dogdays.web.context import absolute

_COUNTDOWN_DAYS = 14
_STATUS_TONES = {Status.CANCELLED: "error", Status.POSTPONED: "warning", Status.FULL: "warning"}


class Badge(NamedTuple):
    text: str
    tone: str = ""

    @property
    def pressing(self) -> bool:
        """Worth its room even in a day of the month."""
        return self.tone in ("error", "warning", "urgent")


class Entry(Struct):
    event: PublicEvent
    number: int
    url: str
    kind: Kind
    kinds: str
    weekday: str
    day: str
    month: str
    heading: str  # the month it is listed under
    when: str
    clock: str
    place: str
    particulars: str
    distance: str
    badges: list[Badge]


def events_path() -> str:
    """An event's page is this, its id and a slash; reversing each would cost more than its entry."""
    return reverse("calendar:event", args=["-"]).removesuffix("-/")


def page_addresses() -> PageOf:
    """Needs no request afterwards, so a stream may call it."""
    root = absolute(events_path())
    return lambda event: f"{root}{event.id}/"


def _days_until(moment: Moment, event: PublicEvent, now: datetime) -> int:
    zone = moment.tzinfo if isinstance(moment, datetime) else timing.zone_of(event.place.zone)
    return (day_of(moment) - now.astimezone(zone).date()).days


def _countdown(moment: Moment, days: int, conventions: Conventions) -> str:
    if days > _COUNTDOWN_DAYS:
        return _("on %(day)s") % {"day": conventions.short_day(day_of(moment))}
    if days > 1:
        return ngettext("in %(days)s day", "in %(days)s days", days) % {"days": days}
    day = _("tomorrow") if days else _("today")
    if isinstance(moment, datetime):
        return _("%(day)s at %(time)s") % {"day": day, "time": conventions.clock(moment)}
    return day


def deadline_badge(event: PublicEvent, now: datetime, conventions: Conventions) -> Badge | None:
    instant = now.timestamp()
    if event.status in (Status.CANCELLED, Status.FULL) or timing.over_at(event) < instant:
        return None
    if event.opens and (timing.opens_at(event) or 0) > instant:
        when = _countdown(event.opens, _days_until(event.opens, event, now), conventions)
        return Badge(_("Opens %(when)s") % {"when": when}, "info")
    if not event.closes:
        return None
    if (timing.closes_at(event) or 0) < instant:
        return Badge(_("Entries closed"))
    days = _days_until(event.closes, event, now)
    tone = "urgent" if days <= timing.CLOSING_SOON_DAYS else "success"
    return Badge(_("Closes %(when)s") % {"when": _countdown(event.closes, days, conventions)}, tone)


class Presenter:
    def __init__(self, conventions: Conventions, now: datetime, circle: Circle | None = None) -> None:
        self._conventions, self._now, self._circle = conventions, now, circle
        self._kinds = labels.kind_labels(conventions.language)
        self._countries = labels.country_names(conventions.language)
        self._path = events_path()

    def entries(self, events: Sequence[PublicEvent]) -> list[Entry]:
        confirmed = queries.confirmations([event.id for event in events])
        return [self.entry(event, confirmed.get(event.id)) for event in events]

    def entry(self, event: PublicEvent, confirmed: datetime | None) -> Entry:
        conventions, first, last = self._conventions, event.first_day, event.last_day
        kinds = event.kinds or (Kind.OTHER,)
        weekday, day, month = conventions.weekday(first), str(first.day), conventions.short_month(first)
        if last > first:
            day += f"–{last.day}"
            weekday += f"–{conventions.weekday(last)}"
        if (last.year, last.month) > (first.year, first.month):
            month += f"–{conventions.short_month(last)}"
        place = event.place
        country = self._countries.get(place.country or "")
        where = ", ".join(filter(None, [place.town or place.venue or place.region, country]))
        clock = conventions.clock(event.start) if isinstance(event.start, datetime) else ""
        return Entry(
            event=event,
            number=number_of(event.id),
            url=f"{self._path}{event.id}/",
            kind=kinds[0],
            kinds=" · ".join(self._kinds[kind] for kind in kinds),
            weekday=weekday,
            day=day,
            month=month,
            heading=conventions.month(first),
            when=conventions.days(first, last),
            clock=clock,
            place=where,
            particulars=" · ".join(filter(None, [where, event.organiser, clock])),
            distance=self._distance(event),
            badges=self._badges(event, confirmed),
        )

    def _distance(self, event: PublicEvent) -> str:
        circle, place = self._circle, event.place
        if circle is None or place.latitude is None or place.longitude is None:
            return ""
        km = places.distance_km(circle.latitude, circle.longitude, place.latitude, place.longitude)
        return self._conventions.distance(km)

    def _badges(self, event: PublicEvent, confirmed: datetime | None) -> list[Badge]:
        badges = []
        if event.status in _STATUS_TONES:
            badges.append(Badge(str(labels.STATUSES[event.status]), _STATUS_TONES[event.status]))
        if not event.listed:
            badges.append(Badge(_("No longer listed"), "warning"))
        elif deadline := deadline_badge(event, self._now, self._conventions):
            badges.append(deadline)
        if confirmed and confirmed < self._now - queries.STALE_AFTER and event.last_day >= self._now.date():
            badges.append(
                Badge(_("Last confirmed %(day)s") % {"day": self._conventions.day(confirmed.date())})
            )
        return badges
