"""An event as visitors see it, derived from the listings of one or more sources."""

import re
from datetime import date, datetime
from enum import StrEnum
from urllib.parse import quote

from msgspec import Struct, json, structs

from dogdays.events.listing import ROUTINE_KINDS, Kind, Moment, Place, Status, day_of, deadlines_until
from dogdays.events.programme import NO_PROGRAMME, Programme
from dogdays.events.stored import parse_moment

_NOT_IN_URIS = re.compile(r"[^A-Za-z0-9%:/?#\[\]@!$&'()*+,;=._~-]+")


def _as_uri(link: str) -> str:
    return _NOT_IN_URIS.sub(lambda found: quote(found[0]), link.strip())


class News(StrEnum):
    """What an entry of an event's history reports."""

    NEW = "new"
    MOVED = "moved"  # to another day or time
    RELOCATED = "relocated"
    OPENING = "opening"
    DEADLINE = "deadline"
    CANCELLED = "cancelled"
    POSTPONED = "postponed"
    FULL = "full"
    REINSTATED = "reinstated"
    UNLISTED = "unlisted"
    RELISTED = "relisted"


class Credit(Struct, frozen=True, gc=False, array_like=True):
    """A source of an event."""

    source_id: int
    name: str
    url: str  # the source's public link
    page: str | None = None  # the event's own page there, or else the one that lists it

    def __post_init__(self) -> None:
        """A stored link may hold spaces, at which mail and calendar programs would end it."""
        if _NOT_IN_URIS.search(self.url):
            structs.force_setattr(self, "url", _as_uri(self.url))
        if self.page and _NOT_IN_URIS.search(self.page):
            structs.force_setattr(self, "page", _as_uri(self.page))

    @property
    def link(self) -> str:
        return self.page or self.url


class PublicEvent(Struct, frozen=True, gc=False, array_like=True):
    """This is a stored format: fields may only be added, at the end."""

    id: str
    title: str
    start: Moment
    end: Moment | None
    kinds: tuple[Kind, ...]
    place: Place
    organiser: str | None
    opens: Moment | None
    closes: Moment | None
    status: Status
    sources: tuple[Credit, ...]  # the most direct first
    added_at: datetime
    changed_at: datetime  # of any field
    news_at: datetime  # of the latest entry in its history
    news: News = News.NEW
    sequence: int = 0  # rises with every change
    repeats: bool = False
    listed: bool = True  # False: its sources no longer list it, which is not "cancelled"
    status_by: str | None = None  # the source that says cancelled, postponed or full
    closes_by: str | None = None  # the source that gives the deadline
    early_deadlines: tuple[Moment, ...] = ()  # those before `closes`, in order
    programme: Programme = NO_PROGRAMME
    town_inferred: bool = False  # it is the club's town; no source says where the event is
    club: str | None = None  # its organiser's key in the register of clubs
    routine: bool | None = None  # a club's own business, such as a work day; None: its kinds decide
    moved_from: Moment | None = None  # its start before it last moved
    relocated_from: Place | None = None  # where it was before it last changed town
    # Every day and town that it has moved from, since a subscription to any of them keeps it.
    former_days: tuple[date, ...] = ()
    former_places: tuple[Place, ...] = ()

    @property
    def is_routine(self) -> bool:
        kinds = self.kinds
        if self.routine is not None or not kinds:
            return bool(self.routine)
        return kinds[0] in ROUTINE_KINDS or (self.repeats and Kind.TRAINING in kinds)

    @property
    def deadlines(self) -> tuple[Moment, ...]:
        return deadlines_until(self.closes, self.early_deadlines)

    @property
    def first_day(self) -> date:
        return day_of(self.start)

    @property
    def last_day(self) -> date:
        return day_of(self.end or self.start)


decode_event = json.Decoder(PublicEvent, dec_hook=parse_moment).decode


def encode_event(event: PublicEvent) -> str:
    return json.encode(event).decode()
