"""What the decision table says of an address, from what is stored. Makes no request."""

from datetime import UTC, datetime

from msgspec import Struct

from dogdays.config import Config
from dogdays.fetching.guard import is_public
from dogdays.permission.address import address_of
from dogdays.permission.decision import Decision, Row, decide, decide_before_robots
from dogdays.permission.robots import Robots
from dogdays.permission.scope import normal_address
from dogdays.sources import ledger
from dogdays.sources.models import Request, RobotsFile, Site, Source

_RECENT_REQUESTS = 15


class Explanation(Struct, frozen=True):
    address: str
    decision: Decision | None  # None: robots.txt decides, and has not been read yet
    robots_read_at: datetime | None
    site: Site | None
    source: Source | None
    requests: list[Request]  # the site's latest, newest first


def explain(text: str, config: Config) -> Explanation:
    address = address_of(normal_address(text))
    url, standing = address.url, ledger.standing_of(address.url)
    source = Source.objects.filter(url=url).first()
    requests = list(Request.objects.filter(site=address.site).order_by("-pk")[:_RECENT_REQUESTS])
    try:
        public = is_public(address.host.strip("[]"), config.networks)
    except ValueError:  # a name, which only a sync resolves
        public = not requests or requests[0].row != Row.NOT_PUBLIC
    decision: Decision | None = decide_before_robots(url, standing, public=public)
    read_at = None
    if stored := RobotsFile.objects.filter(origin=address.origin).first():
        robots = Robots.parse(stored.status, stored.text, config.agent)
        decision = decide(url, standing, robots, public=public, held=bool(source and source.hold_cause))
        read_at = datetime.fromtimestamp(stored.fetched_at, UTC)
    elif decision and decision.allowed:
        decision = None
    return Explanation(
        url, decision, read_at, Site.objects.filter(name=address.site).first(), source, requests
    )
