"""What one source says of one event."""

from abc import ABCMeta
from collections.abc import Iterable
from datetime import date, datetime, time
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING

from msgspec import Struct

from dogdays.events.programme import NO_PROGRAMME, Programme

# A day, or a time with its offset, local at the venue. Times are naive only inside `reading`.
if TYPE_CHECKING:
    Moment = date | datetime
else:
    # msgspec cannot decode that union, but asks `stored.parse_moment` for a class that it does not know.
    Moment = ABCMeta("Moment", (), {})
    Moment.register(date)


def day_of(moment: Moment) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def deadline_order(moment: Moment) -> tuple[date, time]:
    """A deadline with no time lasts through its day."""
    return day_of(moment), moment.time() if isinstance(moment, datetime) else time.max


def in_order(deadlines: Iterable[Moment]) -> tuple[Moment, ...]:
    """One for each day: the earliest given for it, so one with a time beats the bare day."""
    latest_first = sorted(deadlines, key=deadline_order, reverse=True)
    return tuple(reversed({day_of(moment): moment for moment in latest_first}.values()))


def deadlines_until(closes: Moment | None, early: Iterable[Moment]) -> tuple[Moment, ...]:
    """`closes` has the last word, since staff or a more direct source may have brought it forward."""
    return (*[moment for moment in early if day_of(moment) < day_of(closes)], closes) if closes else ()


class Kind(StrEnum):
    SHOW = "show"
    AGILITY = "agility"
    OBEDIENCE = "obedience"
    RALLY = "rally"
    IGP = "igp"
    COMPANION = "companion"
    TRACKING = "tracking"
    SCENT = "scent"
    MANTRAILING = "mantrailing"
    RESCUE = "rescue"
    HERDING = "herding"
    HUNTING = "hunting"
    COURSING = "coursing"
    FLYBALL = "flyball"
    HOOPERS = "hoopers"
    DANCE = "dance"
    DISC = "disc"
    PULLING = "pulling"
    RING = "ring"
    THS = "ths"
    WATER = "water"
    BREEDING = "breeding"
    SEMINAR = "seminar"
    TRAINING = "training"
    MEETING = "meeting"
    FAIR = "fair"  # and family days
    OTHER = "other"


ROUTINE_KINDS = frozenset({Kind.MEETING, Kind.TRAINING})
MOST_YEARS_AHEAD = 10  # any later year is mistyped, as 2072 for 2027


class Status(StrEnum):
    SCHEDULED = "scheduled"
    CANCELLED = "cancelled"
    POSTPONED = "postponed"
    FULL = "full"


class Basis(IntEnum):
    """What a field rests on. Where listings of one event differ, the lowest wins."""

    STATED = 0
    DEFAULT = 1  # the source's default, set by staff or its operator
    GUESS = 2  # from a general word such as "trial", or from what the page as a whole is about
    CLUB = 3  # taken from the register of clubs


class Place(Struct, frozen=True, gc=False, omit_defaults=True):
    venue: str | None = None
    town: str | None = None
    postcode: str | None = None
    region: str | None = None
    country: str | None = None  # ISO 3166-1 alpha-2
    latitude: float | None = None
    longitude: float | None = None
    zone: str | None = None  # IANA name


class Personal(Struct, frozen=True, gc=False, omit_defaults=True):
    """Unfiltered wording, kept beside the filtered one so that withdrawing consent is a deletion."""

    title: str | None = None
    venue: str | None = None
    organiser: str | None = None


class AsRead(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a listing said before the register of clubs added to it, so that this can be taken back."""

    place: Place | None = None  # None: unchanged
    kinds: tuple[Kind, ...] | None = None  # None: unchanged
    kinds_basis: Basis = Basis.STATED
    no_breeds: bool = False
    town_basis: Basis = Basis.STATED


class Listing(Struct, frozen=True, gc=False, omit_defaults=True):
    """There is no field for a description, so none can be stored."""

    title: str
    start: Moment
    end: Moment | None = None  # the last day, inclusive
    kinds: tuple[Kind, ...] = ()  # the main one first
    place: Place = Place()
    organiser: str | None = None
    opens: Moment | None = None
    closes: Moment | None = None
    status: Status = Status.SCHEDULED
    url: str | None = None  # the event's own page, http or https
    uid: str | None = None  # a digest of the source's own id, which may hold a name; one per occurrence
    repeats: bool = False  # one occurrence of a series
    personal: Personal | None = None
    page: str | None = None  # where it was read, if not at the source's own address; for purges, never shown
    kinds_basis: Basis = Basis.STATED
    town_basis: Basis = Basis.STATED
    organiser_basis: Basis = Basis.STATED
    shown_on: str | None = None  # the page for visitors that lists it, if not the source's link
    year_guessed: bool = False  # no date, heading or weekday gives the year; `catalogue.years` settles it
    early_deadlines: tuple[Moment, ...] = ()  # those before `closes`, in order
    programme: Programme = NO_PROGRAMME
    club: str | None = None  # its organiser's key in the register of clubs
    routine: bool | None = None  # a club's own business, such as a work day; None: its kinds decide
    read_at: int | None = None  # Unix time; set if facts come from a page that was last read before tonight
    as_read: AsRead | None = None
    club_name: str | None = None  # the register's name for its organiser, where the source spells another
    off_topic: bool = False  # not about dogs, so it makes no public event

    @property
    def deadlines(self) -> tuple[Moment, ...]:
        return deadlines_until(self.closes, self.early_deadlines)

    @property
    def first_day(self) -> date:
        return day_of(self.start)

    @property
    def last_day(self) -> date:
        return day_of(self.end or self.start)
