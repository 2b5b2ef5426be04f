"""The one set of filters behind every view, feed and the API, read from the address and written back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from dogdays.catalogue.search import Circle, Entries, Query
from dogdays.events import Kind
from dogdays.web.calendar import labels, values
from dogdays.web.calendar.conventions import home_country
from dogdays.web.calendar.whereabouts import Spot, spots

Value = TypeVar("Value")

DEFAULT_RADIUS = "100"
NAMES = ("q", "kind", "near", "radius", "country", "from", "to", "club", "entries", "hide", "routine")


class Problem(NamedTuple):
    name: str
    value: str
    advice: str

    def __str__(self) -> str:
        text = _("The value “%(value)s” for “%(name)s” does not work.")
        return f"{text % {'name': self.name, 'value': self.value[: values.LONGEST_TEXT]}} {self.advice}"


class Filters:
    """A bad value is noted in `problems` and left out of `query`; the view then answers 400."""

    def __init__(self, request: HttpRequest) -> None:
        self._given = request.GET
        self.problems: list[Problem] = []
        self._good: dict[str, list[str]] = {}

        countries = self.many("country", values.country)
        country = countries[0] if len(countries) == 1 else home_country(request)
        hunch = country == "US" and not countries  # browsers everywhere are set to en-US
        self.spots: list[Spot] = self.one("near", partial(spots, country=country, hunch=hunch)) or []
        km = self.one("radius", values.radius_km) or float(DEFAULT_RADIUS)
        if not self.spots:
            self._good.pop("radius", None)
        first, last = self.one("from", values.day), self.one("to", values.day)
        if first and last and last < first:
            self.problems.append(Problem("to", self._good.pop("to")[0], _("The end lies before the start.")))
            last = None
        self.query = Query(
            kinds=self.many("kind", partial(values.choice, choices=Kind)),
            first=first,
            last=last,
            countries=countries,
            circle=Circle(self.spots[0].latitude, self.spots[0].longitude, km) if self.spots else None,
            club=self.one("club", values.words) or "",
            text=self.one("q", values.words) or "",
            kind_names=labels.kind_names(),
            entries=self.many("entries", partial(values.choice, choices=Entries)),
            hidden=self.many("hide", partial(values.choice, choices=labels.HIDDEN)),
            routine=bool(self.one("routine", values.flag)),
        )

    def _read(self, name: str, texts: Sequence[str], read: Callable[[str], Value]) -> list[Value]:
        found = []
        for text in filter(None, dict.fromkeys(" ".join(text.split()) for text in texts)):
            try:
                found.append(read(text))
            except ValueError as error:
                self.problems.append(Problem(name, text, str(error)))
            else:
                self._good.setdefault(name, []).append(text)
        return found

    def one(self, name: str, read: Callable[[str], Value]) -> Value | None:
        return next(iter(self._read(name, self._given.getlist(name)[-1:], read)), None)

    def each(self, name: str, read: Callable[[str], Value]) -> list[Value]:
        return self._read(name, self._given.getlist(name), read)

    def many(self, name: str, read: Callable[[str], Value]) -> tuple[Value, ...]:
        """From `kind=show&kind=agility` or `kind=show,agility`."""
        texts = [part for text in self._given.getlist(name) for part in text.split(",")]
        return tuple(dict.fromkeys(self._read(name, texts, read)))

    def text(self, name: str) -> str:
        return next(iter(self._good.get(name, [])), "")

    def address(self, path: str, changes: dict[str, object] | None = None) -> str:
        """The path with these filters. A change sets a value or several, or with None takes it away."""
        kept: dict[str, object] = {name: self._good[name] for name in NAMES if self._good.get(name)}
        wanted = {name: value for name, value in (kept | (changes or {})).items() if value is not None}
        query = urlencode(wanted, doseq=True)
        return f"{path}?{query}" if query else path

    def lasting_address(self, path: str, changes: dict[str, object] | None = None) -> str:
        """For programs, which send no language from which to tell one Newport from another."""
        return self.address(path, {"near": self.spots[0].pinned if self.spots else None} | (changes or {}))


def refusal(filters: Filters) -> HttpResponse:
    """The 400 for programs."""
    text = "".join(f"{problem}\n" for problem in filters.problems)
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=400)
