"""What the sources of one site share during its night."""

from dataclasses import dataclass, field
from datetime import date

from dogdays.fetching.fetcher import Visit
from dogdays.fetching.outcome import Response
from dogdays.sync.tools import Tools

_LARGEST_REMEMBERED = 2_000_000


@dataclass(slots=True)
class SiteVisit:
    tools: Tools
    today: date  # in the site's time zone
    deadline: float  # monotonic
    # The fetcher remembers a site's robots.txt and pause for as long as a visit to it lives.
    _visits: list[Visit] = field(default_factory=list)
    _looked_up: dict[str, Response] = field(default_factory=dict)

    def visit(self, source_id: int | None, hold: str | None) -> Visit:
        self._visits.append(self.tools.fetcher.visit(source_id, deadline=self.deadline, hold=hold))
        return self._visits[-1]

    async def look_up(self, visit: Visit, url: str) -> Response:
        """Terms, home page or tdmrep.json: asked for once, however many sources need it."""
        if known := self._looked_up.get(url):
            return known
        response = await visit.get(url, lookup=True)
        if len(response.body) <= _LARGEST_REMEMBERED:
            self._looked_up[url] = response
        return response
