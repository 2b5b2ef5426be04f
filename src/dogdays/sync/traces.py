"""What a purged scope has left outside its own sources: in those that were led into it, and in the logs."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import F, Q
from msgspec import json
from msgspec.structs import replace

from dogdays.catalogue.removal import RemovalResult, refresh_sources, remove_listings
from dogdays.permission.scope import Scope, site_of
from dogdays.sources import holds
from dogdays.sources.models import ClearedClause, Page, Preview, Request, RobotsFile, Source
from dogdays.sync.coverage import CoveredSource
from dogdays.sync.reports import drop_orphans
from dogdays.sync.routes import read_in
from dogdays.sync.walk.memory import recalled
from dogdays.sync.walk.model import Summary

_OUTDATED = "outdated"  # no reader's digest
_NO_READING = {"settled": "", "doubtful_listings": "", "doubtful_layouts": [], "reason": "", "problems": []}


def forget_pages(source_ids: Collection[int]) -> None:
    sources = Source.objects.filter(pk__in=source_ids)
    # A hold that another site's terms caused would, without the memory of that, pass for the source's own.
    holds.release(sources.filter(memory__contains=F("hold_url")))
    Page.objects.filter(source__in=source_ids).delete()
    sources.update(memory="", **_NO_READING)


def forget_wording(source_ids: Collection[int]) -> None:
    """Their pages are read anew. The way to them stays known, so that an objection still finds them."""
    pages = list(Page.objects.filter(source__in=source_ids))
    for page in pages:
        summary = json.decode(page.summary, type=Summary)
        outdated = replace(summary, reader=_OUTDATED, content=replace(summary.content, publisher=None))
        page.summary, page.listings = json.encode(outdated).decode(), ""
    Page.objects.bulk_update(pages, ["summary", "listings"])
    Source.objects.filter(pk__in=source_ids).update(**_NO_READING)


def erase_taken(match: CoveredSource, now: datetime) -> RemovalResult:
    """What a source that stays has taken from the scope, led there by a link, a frame or a script."""
    source_id = match.source.pk
    # Its name follows the pages that it reads.
    if Source.objects.filter(pk=source_id, named=False).update(name=F("link_site")):
        refresh_sources([source_id], now)
    removal = remove_listings([source_id], match.takes, now)
    drop_orphans()
    return removal


def erase_from_memories(scope: Scope, neighbours: Collection[Source]) -> None:
    """Other sources' stored pages, waiting readings and holds, as far as they came from the scope."""
    near = Page.objects.filter(source__reaches__site=scope.site).values_list("source", "summary")
    led_in = {pk for pk, summary in near if read_in(scope, summary)}
    forget_pages({*led_in, *(source.pk for source in neighbours), *_kept_out_by(scope)})


def erase_cleared_clauses(scopes: Sequence[Scope], going: Sequence[Source]) -> None:
    """The sentences go. Their digests stay, so that other sites with the same sentence stay cleared."""
    ids = {source.pk for source in going}
    quoted = [
        clause.pk
        for clause in ClearedClause.objects.exclude(sentence="")
        # Of one whose origin is not on record, nobody can tell that it came from elsewhere.
        if not clause.url or clause.source in ids or any(scope.covers(clause.url) for scope in scopes)
    ]
    ClearedClause.objects.filter(pk__in=quoted).update(sentence="", url="")


def _kept_out_by(scope: Scope) -> list[int]:
    """Releases the sources that quote terms from the scope, and returns them."""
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
    if scope.whole_site or not Source.objects.filter(site__name=scope.site).exists():
        RobotsFile.objects.filter(pk__in=[pk for pk, url in robots if site_of(url) == scope.site]).delete()
