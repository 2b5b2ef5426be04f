"""What the list, the month and the map have in common: the filters, their counts and the frame."""

from calendar import SUNDAY
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from dogdays.catalogue import queries
from dogdays.catalogue.search import Entries, Selection
from dogdays.web.calendar import summary
from dogdays.web.calendar.conventions import conventions_of
from dogdays.web.calendar.entries import Entry, Presenter
from dogdays.web.calendar.facets import Counts, form_options
from dogdays.web.calendar.filters import NAMES, Filters
from dogdays.web.context import path_of


class Link(NamedTuple):
    label: str
    url: str
    note: str = ""


class Browsing:
    """One request for one view."""

    def __init__(self, request: HttpRequest, view: str) -> None:
        self._request, self._view = request, view
        self.filters, self.conventions, self.now = Filters(request), conventions_of(request), timezone.now()
        self.query = self.filters.query
        self.kept: dict[str, object] = {}  # the view's own values that outlive a change of filters
        self._path = path_of(f"calendar:{view}")
        self._wider: list[Link] = []

    def address(self, changes: dict[str, object]) -> str:
        return self.filters.address(self._path, self.kept | changes)

    def entries(self, numbers: Sequence[int]) -> list[Entry]:
        return Presenter(self.conventions, self.now, self.query.circle).entries(queries.events(numbers))

    def count(self, found: Selection, find: summary.Find) -> Counts:
        if not found:
            steps = summary.wider(self.filters, find, self.conventions)
            number = self.conventions.number
            self._wider = [
                Link(step.label, self.address(step.address), number(total)) for step, total in steps
            ]
        return Counts.of(found)

    def _shortcuts(self) -> list[Link]:
        today = self.now.date()
        sunday = today + timedelta(days=SUNDAY - today.weekday())
        shortcuts = []
        if not (self.query.first or self.query.last or self.kept):
            weekend: dict[str, object] = {"from": max(sunday - timedelta(days=1), today), "to": sunday}
            shortcuts.append(Link(_("This weekend"), self.address(weekend)))
        if not self.query.entries:
            shortcuts.append(Link(_("Closing within a week"), self.address({"entries": Entries.CLOSING})))
        return shortcuts

    def _undated(self, counts: Counts) -> Link | None:
        """Events that a filter on entries leaves out only because nobody gave their deadline."""
        entries, unknown = self.query.entries, counts.entries[Entries.UNKNOWN]
        if not entries or Entries.UNKNOWN in entries or not unknown:
            return None
        return Link(self.conventions.number(unknown), self.address({"entries": (*entries, Entries.UNKNOWN)}))

    def render(self, counts: Counts, context: dict[str, object]) -> HttpResponse:
        filters, conventions = self.filters, self.conventions
        chips = [Link(chip.label, self.address(chip.address)) for chip in summary.chips(filters, conventions)]
        views = {"list": _("List"), "month": _("Month"), "map": _("Map")}
        shared = {
            "view": self._view,
            "path": self._path,
            "kept": self.kept,
            "heading": summary.heading(filters),
            "description": summary.description(filters, conventions),
            "views": [
                Link(label, filters.address(path_of(f"calendar:{view}")), view)
                for view, label in views.items()
            ],
            "subscribe": filters.address(path_of("calendar:subscribe")),
            "atom": filters.lasting_address(path_of("calendar:atom")),
            "given": {name: self._request.GET.get(name, "") for name in NAMES},
            "problems": filters.problems,
            "bad": {problem.name: True for problem in filters.problems},
            "options": form_options(filters, counts, conventions),
            "counts": counts,
            "total": conventions.number(counts.total),
            "unplaced": conventions.number(counts.unplaced),
            "chips": chips,
            "shortcuts": [] if chips else self._shortcuts(),
            "wider": self._wider,
            "undated": self._undated(counts),
            "spot": filters.spots[0] if filters.spots else None,
            "namesakes": [
                Link(spot.name, self.address({"near": spot.pinned}), spot.area) for spot in filters.spots[1:]
            ],
        }
        status = 400 if filters.problems else 200
        return render(self._request, f"calendar/{self._view}.html", shared | context, status=status)
