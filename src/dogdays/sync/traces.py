"""What a purged scope has left outside its own sources: in those that were led into it, and in the logs."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import F, Q

from dogdays.catalogue.removal import Removal, refresh_sources, remove_listings
from dogdays.catalogue.store import Reader
from dogdays.events import Listing
from dogdays.permission.scope import Scope
from dogdays.sources import holds
from dogdays.sources.models import Page, Preview, Request, RobotsFile, Source


def forget_pages(source_ids: Collection[int]) -> None:
    sources = Source.objects.filter(pk__in=source_ids)
    # A hold that another site's terms caused would, without the memory of that, pass for the source's own.
    holds.release(sources.filter(memory__contains=F("hold_url")))
    Page.objects.filter(source__in=source_ids).delete()
    sources.update(settled="", memory="", doubtful_listings="", doubtful_layouts=[], reason="", problems=[])


def erase_from_neighbours(scope: Scope, now: datetime) -> Removal:
    """A link, a frame or a redirect may have led other sources into the scope."""
    led_in = list(Source.objects.filter(reaches__site=scope.site).values_list("pk", flat=True))
    removal = _remove_taken(scope, led_in, now) if led_in else Removal(0, [])
    forget_pages([*led_in, *_kept_out_by(scope)])
    return removal


def _remove_taken(scope: Scope, source_ids: list[int], now: datetime) -> Removal:
    from dogdays.reading.privacy import safe_address  # loads the word lists, which few wishes need

    as_stored = Scope.of(safe_address(scope.address))

    def from_scope(listing: Listing) -> bool:
        return bool(listing.page and (scope.covers(listing.page) or as_stored.covers(listing.page)))

    takers = {e.origin.id for e in Reader().entries("source_id", source_ids) if from_scope(e.listing)}
    # Their names follow the pages that they read.
    if Source.objects.filter(pk__in=takers, named=False).update(name=F("link_site")):
        refresh_sources(takers, now)
    return remove_listings(takers, from_scope, now)


def _kept_out_by(scope: Scope) -> list[int]:
    """Releases the sources that quote terms from the scope, and returns them."""
    from dogdays.sync.walk.memory import recalled  # loads discovery, which only a purge needs

    near = Source.objects.filter(Q(memory__contains=scope.site) | Q(hold_url__contains=scope.site))
    quoting, held = [], []
    for pk, memory, hold_url in near.values_list("pk", "memory", "hold_url"):
        if scope.covers(hold_url):
            held.append(pk)
        elif any(terms.hold and scope.covers(terms.hold.url) for terms in recalled(memory).terms.values()):
            quoting.append(pk)
    holds.release(Source.objects.filter(pk__in=held))
    return quoting + held


def erase_from_logs(scope: Scope) -> None:
    """Addresses often spell an event's title."""
    logged = Request.objects.filter(site=scope.site).values_list("url", flat=True).distinct()
    Request.objects.filter(site=scope.site, url__in=[url for url in logged if scope.covers(url)]).delete()
    previews = Preview.objects.filter(url__contains=scope.site).values_list("pk", "url")
    Preview.objects.filter(pk__in=[pk for pk, url in previews if scope.covers(url)]).delete()
    robots = RobotsFile.objects.filter(origin__contains=scope.site).values_list("pk", "origin")
    RobotsFile.objects.filter(pk__in=[pk for pk, origin in robots if scope.covers(origin + "/")]).delete()
